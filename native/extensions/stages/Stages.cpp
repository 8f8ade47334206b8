// Steps round two faults of the back end, each of which refuses valid input.
//
// DXILOpBuilder keeps an operation's stage mask in 16 bits, and the bit of the
// vertex stage lies above them. The geometry stage allows the same operations:
//
//   target triple = "dxilv1.0-unknown-shadermodel6.0-vertex"
//   target triple = "dxilv1.0-unknown-shadermodel6.0-geometry"  ; while
//   lowering
//
// The printer has no "Dim" for a sampler, and prints "NA" for a cbuffer's.

#include "extensions/stages/Stages.h"
#include "extensions/support/Steps.h"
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

class StageRepairs : public Hooks {
public:
  void adjustBackend(PassList &Passes, Module &M, raw_ostream &) override {
    if (M.getTargetTriple().getEnvironment() == Triple::Vertex)
      borrowGeometryStage(Passes, M.getTargetTriple());

    if (any_of(M, returnsSampler))
      insertBefore(Passes, "dxil-pretty-printer",
                   {ownStep("dxstep-list-samplers", Stage::Backend,
                            "Lets LLVM's printer list samplers, on which it "
                            "would crash. The IR stays as it is."),
                    std::make_unique<DescribeSamplers>()});
  }

private:
  static bool returnsSampler(const Function &F) {
    return isa<dxil::SamplerExtType>(F.getReturnType());
  }

  static void borrowGeometryStage(PassList &Passes, const Triple &Vertex) {
    Triple Geometry = Vertex;
    Geometry.setEnvironment(Triple::Geometry);
    insertBefore(
        Passes, "dxil-op-lower",
        createPass("dxstep-borrow-stage",
                   "LLVM refuses every DXIL operation in a vertex shader. A "
                   "geometry shader allows the same ones, so the module poses "
                   "as one for the next pass.",
                   [Geometry](Module &M) { M.setTargetTriple(Geometry); }));
    insertAfter(Passes, "dxil-op-lower",
                createPass("dxstep-restore-stage",
                           "Makes the module a vertex shader again.",
                           [Vertex](Module &M) { M.setTargetTriple(Vertex); }));
  }
};

} // namespace

std::unique_ptr<Hooks> createStageRepairs() {
  return std::make_unique<StageRepairs>();
}

} // namespace dxstep
