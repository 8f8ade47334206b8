// Sets the shader flags that LLVM's analysis has no rule for, such as
// TypedUAVLoadAdditionalFormats for a load from an RWTexture2D<float4>.

#include "dxil/Flags.h"
#include "DXILShaderFlags.h"
#include "dxil/Metadata.h"
#include "extensions/operations/Passes.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace dxstep {

static void addTo(const dxil::ComputedShaderFlags &Known, uint64_t Mask) {
  // The container's writer reads the analysis, which has no setter.
  auto &Target = const_cast<dxil::ComputedShaderFlags &>(Known);
#define SHADER_FEATURE_FLAG(FeatureBit, Bit, Name, Text)                       \
  Target.Name |= (Mask & Target.getMask(Bit)) != 0;
#include "llvm/BinaryFormat/DXContainerConstants.def"
}

namespace {

class FlagsPass : public ModulePass {
public:
  static char ID;
  FlagsPass() : ModulePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<dxil::ShaderFlagsAnalysisWrapper>();
    Usage.setPreservesAll();
  }

  bool runOnModule(Module &M) override {
    FlagMasks Implied;
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        for (const ImpliedFlag &Needed : impliedFlags(I))
          Implied.add(Needed.ID);
    const uint64_t Mask = Implied.Module;
    if (Mask == 0)
      return false;
    addTo(getAnalysis<dxil::ShaderFlagsAnalysisWrapper>()
              .getShaderFlags()
              .getCombinedFlags(),
          Mask);
    if (auto Entries = readEntryRecords(M); !Entries.empty())
      Entries.front().setFlags(Entries.front().flags() | Mask);
    return true;
  }
};

char FlagsPass::ID = 0;

} // namespace

std::unique_ptr<Pass> createFlagsPass() {
  return std::make_unique<FlagsPass>();
}

} // namespace dxstep
