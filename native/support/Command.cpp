#include "support/Command.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace dxstep;

static StringMap<Command> &commands() {
  static StringMap<Command> Commands;
  return Commands;
}

RegisterCommand::RegisterCommand(StringLiteral Name, Command Run) {
  commands()[Name] = Run;
}

CommandResult dxstep::runCommand(StringRef Name, StringRef Request, Host &H) {
  Expected<json::Value> Parsed = json::parse(Request);
  if (!Parsed)
    return Parsed.takeError();
  if (!Parsed->getAsObject())
    return createStringError("the request must be an object");
  if (Command Run = commands().lookup(Name))
    return Run(*Parsed->getAsObject(), H);
  return createStringError("the engine has no command '" + Name + "'");
}

json::Value dxstep::jsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::vector<std::string> dxstep::getStrings(const json::Object &Request,
                                            StringRef Key) {
  std::vector<std::string> Strings;
  if (const json::Array *Items = Request.getArray(Key))
    for (const json::Value &Item : *Items)
      Strings.emplace_back(Item.getAsString().value_or(""));
  return Strings;
}
