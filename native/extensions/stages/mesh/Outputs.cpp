// The threads of a group write a mesh together, so each store goes straight to
// the output:
//
//   v[i].uv = ...;     storeVertexOutput(ID of uv, row, column, value, i)
//   tri[i] = ...;      emitIndices(i, x, y, z)

#include "dxil/Placeholders.h"
#include "extensions/payloads/Accesses.h"
#include "extensions/signatures/Accesses.h"
#include "extensions/stages/mesh/Mesh.h"
#include "support/ReportError.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace dxstep {

constexpr opcodes::Opcode Outputs[] = {opcodes::StoreVertexOutput,
                                       opcodes::StorePrimitiveOutput,
                                       opcodes::EmitIndices};

bool hasMeshOutputs(ArrayRef<WrappedEntry> Entries) {
  return bindsAny(Entries, Outputs);
}

static void replaceIndices(const BoundArgument &Array) {
  Type *Corners = Array.Ty->getArrayElementType();
  forEachStore(Array, [&](StoreInst &Store) {
    if (Store.getValueOperand()->getType() != Corners)
      return reportError(Store, "the indices of a primitive must be written "
                                "all at once");
    IRBuilder<> B(&Store);
    const DataLayout &DL = Store.getDataLayout();
    OffsetSum At = offsetOf(Store.getPointerOperand(), DL);
    createPlaceholder(B, opcodes::EmitIndices, nullptr,
                      {takeIndex(B, At, DL.getTypeAllocSize(Corners)),
                       Store.getValueOperand()});
    Store.eraseFromParent();
  });
}

void replaceMeshOutputs(Module &M, ArrayRef<WrappedEntry> Entries) {
  for (const BoundArgument &Array : detachArguments(M, Entries, Outputs))
    if (Array.Bound->Access == opcodes::EmitIndices)
      replaceIndices(Array);
    else
      replaceStores(Array, Array.Bound->Access == opcodes::StoreVertexOutput
                               ? Array.Packed->Outputs
                               : Array.Packed->PatchConstants);
  // DXIL allows one call, so the optimizer may not copy it into two branches.
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (const Operation *Op = matchPlaceholder(I);
          Op && Op->Opcode == opcodes::SetMeshOutputCounts)
        cast<CallInst>(I).setCannotDuplicate();
}

} // namespace dxstep
