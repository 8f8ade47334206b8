#include "pipeline/Continuation.h"
#include "input/IRTokens.h"
#include "input/Places.h"
#include "support/Printed.h"
#include "upgrade/LoadIR.h"

using namespace llvm;
using namespace dxstep;

namespace {

struct Relay : Observer {
  Observer &To;
  function_ref<void()> Ended;

  Relay(Observer &To, function_ref<void()> Ended) : To(To), Ended(Ended) {}

  void beginStep(Step S) override { To.beginStep(std::move(S)); }
  void endStep(const Module &M) override {
    To.endStep(M);
    Ended();
  }
  void report(Diagnostic D) override { To.report(std::move(D)); }
};

} // namespace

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

static bool haveSameTokens(StringRef One, StringRef Other) {
  LLVMContext Context;
  IRTokens A(One, Context), B(Other, Context);
  // A lexer keeps each value until a token has another of that kind.
  for (bool More = true; More;) {
    More = A.next();
    B.next();
    if (A.kind() != B.kind() || A->getStrVal() != B->getStrVal() ||
        A->getUIntVal() != B->getUIntVal() || A->getTyVal() != B->getTyVal() ||
        !APSInt::isSameValue(A->getAPSIntVal(), B->getAPSIntVal()) ||
        !A->getAPFloatVal().bitwiseIsEqual(B->getAPFloatVal()))
      return false;
  }
  return A.kind() == lltok::Eof;
}

bool Continuation::isTurnedOff(StringRef Pass) const {
  return is_contained(Opts.Skip, Pass) &&
         !(Pending && Pass == passOfStep(Opts.ContinueAfter));
}

bool Continuation::differsFrom(const Module &M) {
  if (!Differs) {
    Differs = !haveSameTokens(
        cleanText(H.readFile(Opts.ContinueWith).value_or("")), printed(M));
    if (*Differs)
      Faults = complaintsAbout(M);
  }
  return *Differs;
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
       .TrackLines = TrackLines,
       .CheckIntrinsics = true,
       .CheckPlaceholders = !Extended,
       .Tolerated = Faults});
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

void Continuation::watch(Module &M, function_ref<void(Observer &)> Steps) {
  auto Apply = [&] { apply(M, Stage::Frontend); };
  Relay Watcher(Run, Apply);
  Steps(Watcher);
}

void Continuation::checkReached() {
  if (Pending)
    Run.report({.Message = "cannot continue with " + Opts.ContinueWith +
                           ": the run has no step " + Opts.ContinueAfter});
}
