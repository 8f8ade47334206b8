#include "support/Command.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace dxstep;

using Command = CommandResult (*)(StringRef, Host &);

static StringMap<Command> &commands() {
  static StringMap<Command> Commands;
  return Commands;
}

void dxstep::addCommand(StringLiteral Name, Command Run) {
  commands()[Name] = Run;
}

CommandResult dxstep::runCommand(StringRef Name, StringRef Request, Host &H) {
  if (Command Run = commands().lookup(Name))
    return Run(Request, H);
  return createStringError("the engine has no command '" + Name + "'");
}
