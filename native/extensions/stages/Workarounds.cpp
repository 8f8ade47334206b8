// Steps round faults of the back end, each of which refuses valid input.
//
// DXILOpBuilder keeps an operation's stage mask in 16 bits, and the bit of the
// vertex stage lies above them. The geometry stage allows the same operations:
//
//   target triple = "dxilv1.0-unknown-shadermodel6.0-vertex"
//   target triple = "dxilv1.0-unknown-shadermodel6.0-geometry"
//
// It also denies barriers to mesh and amplification shaders, which so pose as
// compute shaders.
//
// The printer has no "Dim" for a sampler, and prints "NA" for a cbuffer's.

#include "extensions/stages/Workarounds.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"

using namespace llvm;

namespace dxstep {

namespace {

class DescribeSamplers : public ModulePass {
public:
  static inline char ID = 0;
  DescribeSamplers() : ModulePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<DXILResourceTypeWrapperPass>();
    Usage.addRequired<DXILResourceWrapperPass>();
    Usage.setPreservesAll();
  }

  bool runOnModule(Module &) override {
    DXILResourceTypeMap &Types =
        getAnalysis<DXILResourceTypeWrapperPass>().getResourceTypeMap();
    for (const dxil::ResourceInfo &Sampler :
         getAnalysis<DXILResourceWrapperPass>().getResourceMap().samplers())
      Types[Sampler.getHandleTy()] = dxil::ResourceTypeInfo(
          Sampler.getHandleTy(), dxil::ResourceClass::Sampler,
          dxil::ResourceKind::CBuffer);
    return false;
  }
};

} // namespace

bool hasSamplers(const Module &M) {
  return any_of(M, [](const Function &F) {
    return isa<dxil::SamplerExtType>(F.getReturnType());
  });
}

std::unique_ptr<Pass> createSamplerDescriber() {
  return std::make_unique<DescribeSamplers>();
}

Triple::EnvironmentType loweringStage(const Module &M) {
  const Triple::EnvironmentType Stage = M.getTargetTriple().getEnvironment();
  if (Stage == Triple::Mesh || Stage == Triple::Amplification)
    return Triple::Compute;
  return Stage == Triple::Vertex ? Triple::Geometry : Stage;
}

bool borrowsStage(const Module &M) {
  return loweringStage(M) != M.getTargetTriple().getEnvironment();
}

Triple::EnvironmentType exchangeStage(Module &M,
                                      Triple::EnvironmentType Stage) {
  Triple Changed = M.getTargetTriple();
  const Triple::EnvironmentType Old = Changed.getEnvironment();
  Changed.setEnvironment(Stage);
  M.setTargetTriple(Changed);
  return Old;
}

} // namespace dxstep
