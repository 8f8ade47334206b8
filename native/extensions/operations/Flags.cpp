// Sets the shader flags that LLVM's analysis has no rule for, such as
// TypedUAVLoadAdditionalFormats for a load from an RWTexture2D<float4>. Once
// the code is finished, also takes back those that it does not need.

#include "dxil/Flags.h"
#include "DXILShaderFlags.h"
#include "dxil/FlagCauses.h"
#include "dxil/Metadata.h"
#include "extensions/operations/Passes.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace dxstep {

static FlagMasks recordedFlags(const Module &M) {
  const auto Entries = readEntryRecords(M);
  return FlagMasks::fromModule(Entries.empty() ? 0 : Entries.front().flags());
}

static FlagMasks withImpliedFlags(const Module &M) {
  FlagMasks Masks = recordedFlags(M);
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      for (const ImpliedFlag &Needed : impliedFlags(I))
        Masks.add(Needed.ID);
  return Masks;
}

std::vector<std::pair<Flag, const Instruction *>>
findWrongFlags(const Module &M) {
  std::vector<std::pair<Flag, const Instruction *>> Wrong;
  const auto Entries = readEntryRecords(M);
  if (Entries.empty() || !Entries.front().function())
    return Wrong;
  const FlagMasks Recorded = recordedFlags(M);
  const ResourceTable Resources(M);
  const std::vector<Cause> Causes = applyDXCRules(M, Resources, Recorded);
  for (const FlagInfo &Info : allFlags()) {
    auto Why = find_if(Causes, [&](const Cause &C) { return C.Of == Info.ID; });
    const bool IsNeeded = Why != Causes.end();
    // No trace is left of -res-may-alias.
    if (Info.ModuleBit < 0 || IsNeeded == Recorded.has(Info.ID) ||
        (IsNeeded && Info.ID == Flag::ResMayNotAlias))
      continue;
    const Instruction *At = IsNeeded ? Why->I : nullptr;
    if (IsNeeded && !At && Why->R && !Why->R->Creations.empty())
      At = Why->R->Creations.front();
    Wrong.emplace_back(Info.ID, At);
  }
  return Wrong;
}

static FlagMasks withoutWrongFlags(const Module &M) {
  FlagMasks Wrong;
  for (const auto &Each : findWrongFlags(M))
    Wrong.add(Each.first);
  return {recordedFlags(M).Module ^ Wrong.Module};
}

namespace {

class FlagsPass : public ModulePass {
public:
  static char ID;
  explicit FlagsPass(FlagMasks (*Choose)(const Module &))
      : ModulePass(ID), Choose(Choose) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<dxil::ShaderFlagsAnalysisWrapper>();
    Usage.setPreservesAll();
  }

  bool runOnModule(Module &M) override {
    const FlagMasks Old = recordedFlags(M);
    const FlagMasks New = FlagMasks::fromModule(Choose(M).Module);
    if (New == Old)
      return false;
    // The container's writer reads the analysis, which has no setter.
    auto &Target = const_cast<dxil::ComputedShaderFlags &>(
        getAnalysis<dxil::ShaderFlagsAnalysisWrapper>()
            .getShaderFlags()
            .getCombinedFlags());
#define SHADER_FEATURE_FLAG(FeatureBit, Bit, Name, Text)                       \
  if (New.has(Flag::Name) != Old.has(Flag::Name))                              \
    Target.Name = New.has(Flag::Name);
#include "llvm/BinaryFormat/DXContainerConstants.def"
    if (auto Entries = readEntryRecords(M); !Entries.empty())
      Entries.front().setFlags(New.Module);
    return true;
  }

private:
  FlagMasks (*Choose)(const Module &);
};

char FlagsPass::ID = 0;

} // namespace

std::unique_ptr<Pass> createFlagsPass() {
  return std::make_unique<FlagsPass>(withImpliedFlags);
}

std::unique_ptr<Pass> createFlagSettler() {
  return std::make_unique<FlagsPass>(withoutWrongFlags);
}

} // namespace dxstep
