// opt: runs passes on IR. Passes named as options (-dxil-op-lower) run in the
// legacy pass manager, and those of -passes= in the new one.

#include "driver/tools/Modules.h"
#include "support/Printed.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/LegacyPassNameParser.h"
#include "llvm/IR/Verifier.h"
#include "llvm/InitializePasses.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"

using namespace llvm;
using namespace dxstep;

namespace {

struct OptOptions : ModuleOptions {
  cl::list<const PassInfo *, bool, PassNameParser> LegacyPasses{
      cl::desc("Legacy passes")};
  cl::opt<std::string> Pipeline{"passes"};
  cl::alias ShortPipeline{"p", cl::aliasopt(Pipeline)};
  cl::opt<std::string> Level{"O", cl::Prefix};
  cl::opt<std::string> AliasAnalyses{"aa-pipeline", cl::init("default")};
  cl::opt<bool> Text{"S"};
  cl::opt<bool> Force{"f"};
  cl::opt<bool> NoOutput{"disable-output"};
  cl::opt<bool> VerifyEach{"verify-each"};
  cl::opt<bool> StripDebug{"strip-debug"};
  cl::opt<bool> LogPasses{"debug-pass-manager"};
};

} // namespace

/// opt still takes passes as options only if one of them is part of a back end.
static bool isBackendPass(const PassInfo *Info) {
  StringRef Name = Info->getPassArgument();
  return Name.starts_with("dxil-") || Name == "scalarizer";
}

static Error runLegacyPasses(Module &M, TargetMachine *TM,
                             const OptOptions &Options) {
  if (Options.Pipeline.getNumOccurrences() || !Options.Level.empty() ||
      none_of(Options.LegacyPasses, isBackendPass))
    return createStringError(
        "these passes cannot be named as options: list them in -passes=");

  legacy::PassManager PM;
  PM.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
  PM.add(new RuntimeLibraryInfoWrapper(M.getTargetTriple()));
  PM.add(createTargetTransformInfoWrapperPass(TM ? TM->getTargetIRAnalysis()
                                                 : TargetIRAnalysis()));
  if (TM)
    PM.add(TM->createPassConfig(PM));
  for (const PassInfo *Info : Options.LegacyPasses) {
    PM.add(Info->createPass());
    if (Options.VerifyEach)
      PM.add(createVerifierPass());
  }
  if (!Options.NoVerify)
    PM.add(createVerifierPass());
  PM.run(M);
  return Error::success();
}

static Error runPipeline(Module &M, TargetMachine *TM,
                         const OptOptions &Options) {
  std::string Pipeline = Options.Pipeline;
  if (!Options.Level.empty()) {
    if (!Pipeline.empty())
      return createStringError("give -O or -passes=, and not both");
    Pipeline = "default<O" + Options.Level + ">";
  }

  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassInstrumentationCallbacks Callbacks;
  StandardInstrumentations Instrumentations(M.getContext(), Options.LogPasses,
                                            Options.VerifyEach);
  Instrumentations.registerCallbacks(Callbacks, &MAM);
  PassBuilder PB(TM, PipelineTuningOptions(), std::nullopt, &Callbacks);

  AAManager AA;
  if (Error E = PB.parseAAPipeline(AA, Options.AliasAnalyses))
    return E;
  FAM.registerPass([&] { return std::move(AA); });
  PB.registerModuleAnalyses(MAM);
  PB.registerCGSCCAnalyses(CGAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerLoopAnalyses(LAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);

  ModulePassManager MPM;
  if (!Pipeline.empty())
    if (Error E = PB.parsePassPipeline(MPM, Pipeline))
      return E;
  if (!Options.NoVerify)
    MPM.addPass(VerifierPass());
  MPM.run(M, MAM);
  return Error::success();
}

ToolResult dxstep::runOpt(const ToolCall &Call) {
  initializeVerifierLegacyPassPass(*PassRegistry::getPassRegistry());
  OptOptions Options;
  if (Error E = Call.parseOptions())
    return E;
  if (PrintPipelinePasses.getNumOccurrences())
    return Call.unsupportedOption("-print-pipeline-passes");
  Expected<OwnedModule> Input = readModule(Call, Options);
  if (!Input)
    return Input.takeError();
  Module &M = *Input->M;
  if (Options.StripDebug)
    StripDebugInfo(M);

  // Without a triple there is no target, and so none of its passes.
  std::unique_ptr<TargetMachine> TM;
  if (!is_contained({"", "unknown"}, M.getTargetTriple().getArchName()))
    if (Error E = createToolTarget(M.getTargetTriple(), CodeGenOptLevel::None)
                      .moveInto(TM))
      return E;
  auto *Run = Options.LegacyPasses.empty() ? runPipeline : runLegacyPasses;
  if (Error E = Run(M, TM.get(), Options))
    return E;
  if (Options.NoOutput)
    return finishModule(Call, M, "-", "");

  StringRef Path = Options.Output;
  return finishModule(Call, M, Path.empty() ? "-" : Path,
                      Options.Text ? printed(M) : toBitcode(M));
}
