#include "extensions/stages/Stages.h"
#include "extensions/signatures/Accesses.h"
#include "extensions/signatures/Plan.h"
#include "extensions/stages/geometry/Geometry.h"
#include "extensions/stages/mesh/Mesh.h"
#include "extensions/stages/tessellation/Tessellation.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace llvm;

namespace dxstep {

bool planStage(EntryPlan &Plan) {
  switch (Plan.State.Stage) {
  case Triple::Geometry:
    return planGeometry(Plan);
  case Triple::Hull:
    return planHull(Plan);
  case Triple::Domain:
    return planDomain(Plan);
  case Triple::Mesh:
    return planMesh(Plan);
  case Triple::Amplification:
    return planAmplification(Plan);
  default:
    return planMoves(Plan);
  }
}

namespace {

class StageHooks : public Hooks {
  void adjustCompiler(clang::CompilerInstance &Compiler) override {
    // They rest on Clang's own header.
    if (!Compiler.getLangOpts().IncludeDefaultHeader)
      return;
    for (const char *Prelude : {"Streams", "Patches", "Mesh"})
      Compiler.getPreprocessorOpts().Includes.push_back(
          (Twine("/clang/dxstep/") + Prelude + ".hlsl").str());
  }
};

} // namespace

std::unique_ptr<Hooks> createStageHooks() {
  return std::make_unique<StageHooks>();
}

constexpr opcodes::Opcode VertexLoads[] = {opcodes::LoadInput,
                                           opcodes::LoadOutputControlPoint};

bool readsVertices(ArrayRef<WrappedEntry> Entries) {
  return bindsAny(Entries, VertexLoads);
}

void replaceVertexLoads(Module &M, ArrayRef<WrappedEntry> Entries) {
  for (const BoundArgument &Array : detachArguments(M, Entries, VertexLoads))
    replaceLoads(Array, Array.Bound->Access == opcodes::LoadInput
                            ? Array.Packed->Inputs
                            : Array.Packed->Outputs);
}

} // namespace dxstep
