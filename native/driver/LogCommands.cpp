// What opening a pass log needs from the engine.

#include "api/DiffEachCommand.h"
#include "api/PassNotesCommand.h"
#include "api/ReadDumpCommand.h"
#include "pipeline/PassNotes.h"
#include "support/Command.h"
#include "support/LineDiff.h"
#include "support/Printed.h"
#include "upgrade/DXCText.h"
#include "upgrade/LoadIR.h"

using namespace llvm;
using namespace dxstep;

static Expected<api::DiffEachCommand::Reply>
diffEachCommand(const api::DiffEachRequest &Request, Host &) {
  api::DiffEachCommand::Reply Diffs;
  for (const auto &[Before, After] : Request.Pairs) {
    std::vector<api::Edit> &Edits = Diffs.emplace_back();
    for (const Edit &E : diffLines(to_vector_of<HashedLine>(Before),
                                   to_vector_of<HashedLine>(After)))
      Edits.push_back({.At = E.At,
                       .Remove = E.Remove,
                       .Insert = {E.Insert.begin(), E.Insert.end()}});
  }
  return Diffs;
}

static Expected<api::PassNotesCommand::Reply>
passNotesCommand(const api::PassNotesRequest &Request, Host &) {
  api::PassNotesCommand::Reply Notes;
  for (const std::string &Pass : Request.Passes)
    if (PassNote Note = describePass(Pass); !Note.Description.empty())
      Notes[Pass] = {.Description = Note.Description.str(),
                     .Resource = Note.Resource};
  return Notes;
}

/// Writes the file "dump" again as "readable", if it had to be upgraded, or
/// refers to declarations and metadata that the log did not show.
static Expected<std::nullptr_t> readDumpCommand(const api::Empty &, Host &H) {
  std::string Text = H.readFile("dump").value_or("");
  // Snapshot reads it as it is, and so keeps its lines.
  if (isDXCText(Text))
    return nullptr;
  for (bool Incomplete : {false, true}) {
    allowIncompleteIR(Incomplete);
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

static const RegisterCommand<api::DiffEachCommand, diffEachCommand> DiffEach;
static const RegisterCommand<api::PassNotesCommand, passNotesCommand> PassNotes;
static const RegisterCommand<api::ReadDumpCommand, readDumpCommand> ReadDump;
