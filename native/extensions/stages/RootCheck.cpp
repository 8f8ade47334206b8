// LLVM's check of a shader against its root signature has two faults. It takes
// an unbounded range for its first register alone, and it crashes on the stage
// of an amplification shader. So it is shown a range that ends at the last
// register, and a mesh shader. The same exchange undoes itself afterwards.

#include "DXILRootSignature.h"
#include "extensions/stages/Workarounds.h"
#include "llvm/Analysis/DXILMetadataAnalysis.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace dxstep {

template <typename T> static void exchange(T &Value, T A, T B) {
  Value = Value == A ? B : Value == B ? A : Value;
}

static void exchangeRanges(mcdxbc::RootSignatureDesc &Root) {
  constexpr uint32_t Unbounded = UINT32_MAX;
  for (mcdxbc::DescriptorTable &Table : Root.ParametersContainer.Tables)
    for (mcdxbc::DescriptorRange &Range : Table.Ranges)
      // From register 0, the count wraps round, and so does LLVM's sum.
      exchange(Range.NumDescriptors, Unbounded,
               std::min(0 - Range.BaseShaderRegister, Unbounded - 1));
}

static void exchangeStages(mcdxbc::RootSignatureDesc &Root) {
  using enum dxbc::ShaderVisibility;
  for (auto &Parameter : Root.ParametersContainer.ParametersInfo)
    exchange(Parameter.Visibility, Mesh, Amplification);
  for (auto &Sampler : Root.StaticSamplers)
    exchange(Sampler.ShaderVisibility, Mesh, Amplification);
  constexpr uint32_t Denials =
      to_underlying(dxbc::RootFlags::DenyMeshShaderRootAccess) |
      to_underlying(dxbc::RootFlags::DenyAmplificationShaderRootAccess);
  if (has_single_bit(Root.Flags & Denials))
    Root.Flags ^= Denials;
}

namespace {

class RootExchange : public ModulePass {
public:
  static inline char ID = 0;
  RootExchange() : ModulePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<DXILMetadataAnalysisWrapperPass>();
    Usage.addRequired<dxil::RootSignatureAnalysisWrapper>();
    Usage.setPreservesAll();
  }

  bool runOnModule(Module &M) override {
    const bool Amplifies =
        M.getTargetTriple().getEnvironment() == Triple::Amplification;
    if (Amplifies)
      exchange(getAnalysis<DXILMetadataAnalysisWrapperPass>()
                   .getModuleMetadata()
                   .ShaderProfile,
               Triple::Mesh, Triple::Amplification);
    for (const Function &F : M)
      if (mcdxbc::RootSignatureDesc *Root =
              getAnalysis<dxil::RootSignatureAnalysisWrapper>()
                  .getRSInfo()
                  .getDescForFunction(&F)) {
        exchangeRanges(*Root);
        if (Amplifies)
          exchangeStages(*Root);
      }
    return false;
  }
};

} // namespace

bool checksRootSignature(const Module &M) {
  return M.getTargetTriple().getEnvironment() != Triple::Library &&
         M.getNamedMetadata("dx.rootsignatures");
}

std::unique_ptr<Pass> createRootExchange() {
  return std::make_unique<RootExchange>();
}

} // namespace dxstep
