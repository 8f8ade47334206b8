#include "pipeline/Optimizer.h"
#include "frontend/Frontend.h"
#include "pipeline/Unused.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace dxstep;

namespace {

/// Reports the passes of one pipeline through LLVM's instrumentation.
class Watcher {
public:
  Watcher(Module &M, Session &S) : M(M), S(S), HasResult(definesRoot(M)) {}

  /// Calls \p RunPipeline. If the user's IR is to take over in the middle, the
  /// rest is skipped, and it is called again to do the passes not yet done.
  void run(function_ref<void()> RunPipeline);

  void attach(PassInstrumentationCallbacks &Callbacks);

private:
  Step describe(StringRef Class, const Any &IR);
  bool shouldRun(StringRef Class, const Any &IR);
  void before(StringRef Class, const Any &IR);
  void after(StringRef Class, const PreservedAnalyses &Preserved);
  bool takeDone(const Step &Pass);

  Module &M;
  Session &S;
  /// A module of nothing but helpers, as many tests are, is there for their
  /// sake.
  bool HasResult;
  /// LLVM asks whether to run a pass only if it can do without it.
  bool WasAsked = false;
  PassInstrumentationCallbacks *Names = nullptr;
  /// The functions that the current pass is confined to.
  SmallSetVector<const Function *, 4> Scope;
  bool InStep = false;
  bool Interrupted = false;
  bool Resumed = false;
  /// How often each pass has run on each unit before the interruption.
  StringMap<unsigned> Done;
};

} // namespace

/// Pass managers and their like only run other passes.
static bool isPlumbing(StringRef Class) {
  return isSpecialPass(Class,
                       {"PassManager", "PassAdaptor", "ConditionalWrapper",
                        "AnalysisManagerProxy", "DevirtSCCRepeatedPass",
                        "ModuleInlinerWrapperPass", "RequireAnalysisPass",
                        "InvalidateAnalysisPass", "RepeatedPass"}) ||
         Class.starts_with("Extra");
}

Step Watcher::describe(StringRef Class, const Any &IR) {
  StringRef Name = Names->getPassNameForClassName(Class);
  Step Result{.Pass = (Name.empty() ? Class : Name).str()};
  Result.In = Name.contains("dx") ? Stage::Backend : Stage::Optimizer;
  Scope.clear();
  if (const auto *F = any_cast<const Function *>(&IR)) {
    Scope.insert(*F);
  } else if (const auto *L = any_cast<const Loop *>(&IR)) {
    Scope.insert((*L)->getHeader()->getParent());
    Result.Loop = (*L)->getName();
  }
  if (!Scope.empty())
    Result.Unit = Scope.front()->getName();
  if (const auto *C = any_cast<const LazyCallGraph::SCC *>(&IR)) {
    Result.Unit =
        join(map_range(**C, [](auto &N) { return N.getName(); }), ",");
    // Such a pass may change the callers too.
    for (const LazyCallGraph::Node &N : **C) {
      Scope.insert(&N.getFunction());
      for (const User *U : N.getFunction().users())
        if (const auto *Call = dyn_cast<Instruction>(U))
          Scope.insert(Call->getFunction());
    }
  }
  return Result;
}

bool Watcher::takeDone(const Step &Pass) {
  if (!Resumed)
    return false;
  unsigned &Count = Done[Pass.Pass + "@" + Pass.Unit];
  return Count > 0 && Count--;
}

bool Watcher::shouldRun(StringRef Class, const Any &IR) {
  if (isPlumbing(Class))
    return true;
  Step Pass = describe(Class, IR);
  WasAsked = !Interrupted && !S.Edit.isTurnedOff(Pass.Pass) && !takeDone(Pass);
  return WasAsked;
}

void Watcher::before(StringRef Class, const Any &IR) {
  if (Interrupted || isPlumbing(Class))
    return;
  const bool Required = !std::exchange(WasAsked, false);
  Step Pass = describe(Class, IR);
  // A required pass cannot be skipped, but it is not shown twice.
  if (takeDone(Pass))
    return;
  if (!Resumed)
    ++Done[Pass.Pass + "@" + Pass.Unit];
  InStep = true;
  const bool Unused = HasResult && !Scope.empty() &&
                      all_of(Scope, [](auto *F) { return isUnused(*F); });
  S.Run.beginStep(std::move(Pass), {.Required = Required, .Unused = Unused});
}

void Watcher::after(StringRef Class, const PreservedAnalyses &Preserved) {
  if (isPlumbing(Class) || !std::exchange(InStep, false))
    return;
  S.Run.endScopedStep(M, Scope.getArrayRef(), !Preserved.areAllPreserved());
  if (!S.Edit.isDue())
    return;
  if (S.Edit.differsFrom(M))
    Interrupted = true;
  else
    S.Edit.apply(M, Stage::Optimizer);
}

void Watcher::attach(PassInstrumentationCallbacks &Callbacks) {
  if (!S.Observed)
    return;
  Names = &Callbacks;
  Callbacks.registerShouldRunOptionalPassCallback(
      [this](StringRef Class, const Any &IR) { return shouldRun(Class, IR); });
  Callbacks.registerBeforeNonSkippedPassCallback(
      [this](StringRef Class, const Any &IR) { before(Class, IR); });
  Callbacks.registerAfterPassCallback(
      [this](StringRef Class, const Any &, const PreservedAnalyses &Preserved) {
        after(Class, Preserved);
      });
  Callbacks.registerAfterPassInvalidatedCallback(
      [this](StringRef Class, const PreservedAnalyses &) {
        after(Class, PreservedAnalyses::none());
      });
}

void Watcher::run(function_ref<void()> RunPipeline) {
  RunPipeline();
  if (!Interrupted)
    return;
  S.Edit.apply(M, Stage::Optimizer);
  Interrupted = false;
  Resumed = true;
  RunPipeline();
}

void dxstep::runClangOptimizer(Module &M, Frontend &Clang, Session &S) {
  Watcher Watch(M, S);
  Watch.run([&] {
    Clang.optimize(M, [&](PassBuilder &Builder) {
      Watch.attach(*Builder.getPassInstrumentationCallbacks());
    });
  });
}

void dxstep::runPasses(Module &M, ArrayRef<std::string> Passes, Session &S) {
  Watcher Watch(M, S);
  Watch.run([&] {
    LoopAnalysisManager LAM;
    FunctionAnalysisManager FAM;
    CGSCCAnalysisManager CGAM;
    ModuleAnalysisManager MAM;
    PassInstrumentationCallbacks Callbacks;
    Watch.attach(Callbacks);
    PassBuilder Builder(S.Target.get(), PipelineTuningOptions(), std::nullopt,
                        &Callbacks);
    Builder.registerModuleAnalyses(MAM);
    Builder.registerCGSCCAnalyses(CGAM);
    Builder.registerFunctionAnalyses(FAM);
    Builder.registerLoopAnalyses(LAM);
    Builder.crossRegisterProxies(LAM, FAM, CGAM, MAM);

    // Parsed one by one, passes of any kind can follow each other.
    ModulePassManager Manager;
    for (StringRef Pass : Passes)
      if (Error E = Builder.parsePassPipeline(Manager, Pass))
        reportFatalUsageError(std::move(E));
    Manager.run(M, MAM);
  });
}

Error dxstep::checkPass(StringRef Pass, TargetMachine &Target) {
  ModulePassManager Unused;
  return PassBuilder(&Target).parsePassPipeline(Unused, Pass);
}
