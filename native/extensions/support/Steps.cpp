// Makes steps that are marked as dxstep's own, and places them in a run.

#include "extensions/support/Steps.h"
#include "support/Observer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace dxstep {

namespace {

class LambdaPass : public ModulePass {
public:
  static char ID;

  LambdaPass(StringRef Name, std::function<void(Module &)> Body, Analyses After)
      : ModulePass(ID), Name(Name), Body(std::move(Body)), After(After) {}

  StringRef getPassName() const override { return Name; }

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    if (After == Analyses::Keep)
      Usage.setPreservesAll();
  }

  bool runOnModule(Module &M) override {
    Body(M);
    return true;
  }

private:
  std::string Name;
  std::function<void(Module &)> Body;
  Analyses After;
};

char LambdaPass::ID = 0;

} // namespace

Step ownStep(StringRef Name, Stage In, StringRef Description) {
  Step S;
  S.Pass = Name;
  S.In = In;
  S.From = Origin::Dxstep;
  S.Description = Description;
  return S;
}

void runStep(Module &M, Observer &Watcher, StringRef Name,
             StringRef Description, function_ref<void()> Body) {
  Watcher.beginStep(ownStep(Name, Stage::Frontend, Description));
  Body();
  Watcher.endStep(M);
}

BackendPass createPass(StringRef Name, StringRef Description,
                       std::function<void(Module &)> Body, Analyses After) {
  return {ownStep(Name, Stage::Backend, Description),
          std::make_unique<LambdaPass>(Name, std::move(Body), After)};
}

PassList::iterator findPass(PassList &Passes, StringRef Name) {
  return find_if(Passes,
                 [&](const BackendPass &P) { return P.Info.Pass == Name; });
}

void insertBefore(PassList &Passes, StringRef Anchor, BackendPass New) {
  if (auto It = findPass(Passes, Anchor); It != Passes.end())
    Passes.insert(It, std::move(New));
}

void insertAfter(PassList &Passes, StringRef Anchor, BackendPass New) {
  if (auto It = findPass(Passes, Anchor); It != Passes.end())
    Passes.insert(std::next(It), std::move(New));
}

} // namespace dxstep
