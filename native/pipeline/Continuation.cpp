#include "pipeline/Continuation.h"
#include "upgrade/LoadIR.h"
#include "support/Printed.h"

using namespace llvm;
using namespace dxstep;

static void moveContents(Module &From, Module &To) {
  To.setTargetTriple(From.getTargetTriple());
  To.setDataLayout(From.getDataLayout());
  for (GlobalVariable &Global : make_early_inc_range(From.globals())) {
    From.removeGlobalVariable(&Global);
    To.insertGlobalVariable(&Global);
  }
  for (GlobalAlias &Alias : make_early_inc_range(From.aliases())) {
    From.removeAlias(&Alias);
    To.insertAlias(&Alias);
  }
  To.getFunctionList().splice(To.end(), From.getFunctionList());
  for (NamedMDNode &List : make_early_inc_range(From.named_metadata())) {
    NamedMDNode *Copy = To.getOrInsertNamedMetadata(List.getName());
    for (MDNode *Node : List.operands())
      Copy->addOperand(Node);
    List.eraseFromParent();
  }
}

bool Continuation::differsFrom(const Module &M) const {
  std::string Text = cleanText(H.readFile(Opts.ContinueWith).value_or(""));
  return StringRef(Text).trim() != StringRef(printed(M)).trim();
}

bool Continuation::apply(Module &M, Stage In) {
  if (!isDue())
    return false;
  Pending = false;
  Run.beginStep({.Pass = "dxstep-edit",
                 .In = In,
                 .From = Origin::Dxstep,
                 .Description = "Replaces the IR with " + Opts.ContinueWith +
                                ". The remaining passes run on that."});
  std::optional<std::string> Bytes = H.readFile(Opts.ContinueWith);
  if (!Bytes)
    Run.report({.Message = "cannot read '" + Opts.ContinueWith + "'"});
  if (!Bytes || !differsFrom(M)) {
    Run.endStep(M);
    return false;
  }

  // The parser would number a struct whose name is taken.
  for (StructType *Struct : M.getIdentifiedStructTypes())
    Struct->setName("");
  std::string Text = cleanText(*Bytes);
  Expected<LoadedIR> Edited = loadIR(
      MemoryBufferRef(Text, Opts.ContinueWith), M.getContext(),
      {.Upgrade = UpgradeMode::Never,
       .ChooseTriple = [&](StringRef) { return M.getTargetTriple().str(); },
       .TrackLines = TrackLines});
  if (!Edited) {
    Run.report(Edited.takeError());
    Run.stop();
  }
  Replaced = std::make_unique<Module>("replaced", M.getContext());
  moveContents(M, *Replaced);
  moveContents(*Edited->M, M);
  Run.endStep(M);
  return true;
}

void Continuation::checkReached() {
  if (Pending)
    Run.report({.Message = "cannot continue with " + Opts.ContinueWith +
                           ": the run has no step " + Opts.ContinueAfter});
}
