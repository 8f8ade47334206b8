// What opening a pass log needs from the engine.

#include "upgrade/LoadIR.h"
#include "pipeline/PassNotes.h"
#include "support/Command.h"
#include "support/LineDiff.h"
#include "support/Printed.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace dxstep;

/// The edits for each of the "pairs" of lists of lines.
static CommandResult diffEachCommand(const json::Object &Request, Host &) {
  std::vector<std::vector<std::vector<std::string>>> Pairs;
  json::Path::Root Root("pairs");
  const json::Value *Given = Request.get("pairs");
  if (!Given || !fromJSON(*Given, Pairs, Root) ||
      any_of(Pairs, [](const auto &Pair) { return Pair.size() != 2; }))
    return createStringError("the request needs pairs of lists of lines");

  json::Array Diffs;
  for (const auto &Pair : Pairs) {
    auto Before = to_vector_of<HashedLine>(Pair[0]);
    auto After = to_vector_of<HashedLine>(Pair[1]);
    Diffs.push_back(json::Array(diffLines(Before, After)));
  }
  return Diffs;
}

/// The fields of a step that follow from the name of each of the "passes".
static CommandResult passNotesCommand(const json::Object &Request, Host &) {
  json::Object Notes;
  for (const std::string &Pass : getStrings(Request, "passes"))
    if (PassNote Note = describePass(Pass); !Note.Description.empty())
      Notes[Pass] = json::Object{{"description", Note.Description},
                                 {"resource", Note.Resource}};
  return Notes;
}

/// Writes the file "dump" again as "readable", if it had to be upgraded, or
/// refers to declarations and metadata that the log did not show.
static CommandResult readDumpCommand(const json::Object &, Host &H) {
  std::string Text = H.readFile("dump").value_or("");
  auto &AllowIncomplete = *static_cast<cl::opt<bool> *>(
      cl::getRegisteredOptions().lookup("allow-incomplete-ir"));
  for (bool Incomplete : {false, true}) {
    AllowIncomplete = Incomplete;
    LLVMContext Context;
    std::optional<LoadedIR> Loaded =
        expectedToOptional(loadIR(MemoryBufferRef(Text, "dump"), Context, {}));
    if (!Loaded)
      continue;
    if (Incomplete || !Loaded->UpgradeNote.empty())
      H.writeFile("readable", printed(*Loaded->M));
    break;
  }
  return nullptr;
}

static const RegisterCommand DiffEach("diffEach", diffEachCommand);
static const RegisterCommand PassNotes("passNotes", passNotesCommand);
static const RegisterCommand ReadDump("readDump", readDumpCommand);
