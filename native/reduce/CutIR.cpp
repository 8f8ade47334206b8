// Candidates from llvm-reduce's own delta passes.

#include "llvm-reduce/DeltaPass.h"
#include "llvm-reduce/deltas/ReduceAliases.h"
#include "llvm-reduce/deltas/ReduceArguments.h"
#include "llvm-reduce/deltas/ReduceAttributes.h"
#include "llvm-reduce/deltas/ReduceBasicBlocks.h"
#include "llvm-reduce/deltas/ReduceFunctionBodies.h"
#include "llvm-reduce/deltas/ReduceFunctions.h"
#include "llvm-reduce/deltas/ReduceGlobalObjects.h"
#include "llvm-reduce/deltas/ReduceGlobalValues.h"
#include "llvm-reduce/deltas/ReduceGlobalVarInitializers.h"
#include "llvm-reduce/deltas/ReduceGlobalVars.h"
#include "llvm-reduce/deltas/ReduceInstructionFlags.h"
#include "llvm-reduce/deltas/ReduceInstructions.h"
#include "llvm-reduce/deltas/ReduceMetadata.h"
#include "llvm-reduce/deltas/ReduceOperandBundles.h"
#include "llvm-reduce/deltas/ReduceOperands.h"
#include "llvm-reduce/deltas/ReduceOperandsSkip.h"
#include "llvm-reduce/deltas/ReduceSpecialGlobals.h"
#include "llvm-reduce/deltas/ReduceUsingSimplifyCFG.h"
#include "llvm-reduce/deltas/SimplifyInstructions.h"
#include "llvm-reduce/deltas/StripDebugInfo.h"
#include "reduce/Reducer.h"
#include "support/Printed.h"
#include "upgrade/LoadIR.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::reduce;

/// The delta passes expect this of llvm-reduce's main file.
// NOLINTNEXTLINE(misc-use-internal-linkage)
cl::OptionCategory LLVMReduceOptions("llvm-reduce options");

/// Those that only take away. The others give a shader arguments or a result,
/// which no entry point may have, or trade one instruction for another.
static constexpr std::pair<StringLiteral, void (*)(Oracle &, ReducerWorkItem &)>
    IRPasses[] = {
        {"strip-debug-info", stripDebugInfoDeltaPass},
        {"functions", reduceFunctionsDeltaPass},
        {"function-bodies", reduceFunctionBodiesDeltaPass},
        {"special-globals", reduceSpecialGlobalsDeltaPass},
        {"aliases", reduceAliasesDeltaPass},
        {"simplify-conditionals-true", reduceConditionalsTrueDeltaPass},
        {"simplify-conditionals-false", reduceConditionalsFalseDeltaPass},
        {"unreachable-basic-blocks", reduceUnreachableBasicBlocksDeltaPass},
        {"basic-blocks", reduceBasicBlocksDeltaPass},
        {"instructions", reduceInstructionsDeltaPass},
        {"simplify-cfg", reduceUsingSimplifyCFGDeltaPass},
        {"global-variables", reduceGlobalsDeltaPass},
        {"global-initializers", reduceGlobalsInitializersDeltaPass},
        {"global-values", reduceGlobalValuesDeltaPass},
        {"global-objects", reduceGlobalObjectsDeltaPass},
        {"metadata", reduceMetadataDeltaPass},
        {"named-metadata", reduceNamedMetadataDeltaPass},
        {"arguments", reduceArgumentsDeltaPass},
        {"simplify-instructions", simplifyInstructionsDeltaPass},
        {"operands-zero", reduceOperandsZeroDeltaPass},
        {"operands-skip", reduceOperandsSkipDeltaPass},
        {"operand-bundles", reduceOperandBundesDeltaPass},
        {"attributes", reduceAttributesDeltaPass},
        {"instruction-flags", reduceInstructionFlagsDeltaPass},
};

std::vector<StringRef> reduce::listIRPasses() {
  auto Names = make_first_range(IRPasses);
  return {Names.begin(), Names.end()};
}

Candidate reduce::cutIR(const std::string &Text, const Cut &C) {
  const auto *Pass =
      find_if(IRPasses, [&](const auto &P) { return P.first == C.Pass; });
  LLVMContext Context;
  std::optional<LoadedIR> Loaded =
      expectedToOptional(loadIR(MemoryBufferRef(Text, "reduced"), Context,
                                {.Upgrade = UpgradeMode::Never}));
  if (Pass == std::end(IRPasses) || !Loaded)
    return {};

  ReducerWorkItem Item;
  Item.M = std::move(Loaded->M);
  SmallVector<Chunk, 2> Kept;
  if (C.From > 0)
    Kept.push_back({0, int(C.From) - 1});
  Kept.push_back({int(C.From + C.Count), INT_MAX});
  Oracle Keep(Kept);
  Pass->second(Keep, Item);

  Candidate Result{unsigned(Keep.count()), std::nullopt};
  // A reader has no use for the two lines that name the file.
  Item.M->setModuleIdentifier("");
  Item.M->setSourceFileName("");
  if (C.Count != 0 && !verifyModule(*Item.M))
    Result.Text = printed(*Item.M);
  return Result;
}
