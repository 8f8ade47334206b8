// An amplification shader passes the address of its payload, and each mesh
// shader that it launches asks for that address.
//
// HLSL has no references, so Clang copies the argument of DispatchMesh. The
// threads fill a groupshared payload together, and so that copy is undone.

#include "extensions/payloads/Payloads.h"
#include "dxil/AddressSpaces.h"
#include "dxil/Placeholders.h"
#include "extensions/payloads/Accesses.h"
#include "extensions/signatures/Accesses.h"
#include "extensions/stages/mesh/Mesh.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

static Function *findDispatch(Module &M) {
  return M.getFunction("dxstep.mesh.dispatch");
}

bool hasMeshPayloads(Module &M, ArrayRef<WrappedEntry> Entries) {
  return findDispatch(M) || bindsAny(Entries, opcodes::GetMeshPayload);
}

static void receive(const BoundArgument &Payload) {
  Type *Stored = payloadType(*Payload.Ty);
  StageState State = readPendingState(*Payload.Entry);
  State.PayloadSize = Payload.Entry->getDataLayout().getTypeAllocSize(Stored);
  Payload.Entry->setMetadata(PendingState,
                             writeStageState(Stored->getContext(), State));

  exposeLoads(*Payload.Root, *Payload.Ty);
  IRBuilder<> B(&Payload.Root->getParent()->front().front());
  CallInst *Address = createPlaceholder(B, opcodes::GetMeshPayload, Stored, {});
  Address->setCannotDuplicate();
  Address->takeName(Payload.Root);
  Payload.Root->replaceAllUsesWith(Address);
  hidePayload(*Address, *Payload.Ty);
}

/// The groupshared memory that \p Temporary is a copy of, or else itself.
static Value *undoCopy(Value *Temporary) {
  for (User *U : Temporary->users()) {
    auto *Copy = dyn_cast<MemCpyInst>(U);
    Value *Source = Copy ? Copy->getRawSource() : Temporary;
    const auto *Global = Copy
                             ? dyn_cast<GlobalVariable>(
                                   offsetOf(Source, Copy->getDataLayout()).Base)
                             : nullptr;
    if (Global && Global->getAddressSpace() == GroupSharedSpace) {
      Copy->eraseFromParent();
      return Source;
    }
  }
  return Temporary;
}

/// Gives the variable that holds the payload.
static Value *send(CallInst &Call) {
  constexpr unsigned Payload = 3;
  Type &Ty = *variableType(Call.getArgOperand(Payload));
  SmallVector<Value *> Operands(Call.args());
  Value *Address = Operands[Payload] = undoCopy(Operands[Payload]);
  Value *Variable = offsetOf(Address, Call.getDataLayout()).Base;
  IRBuilder<> B(&Call);
  Operands[Payload] = B.CreateAddrSpaceCast(Address, Variable->getType());
  CallInst *New =
      createPlaceholder(B, opcodes::DispatchMesh, payloadType(Ty), Operands);
  New->setCannotDuplicate();
  passPayload(*New, Payload + 1, Ty);
  Call.eraseFromParent();
  return Variable;
}

void replaceMeshPayloads(Module &M, ArrayRef<WrappedEntry> Entries) {
  for (const BoundArgument &Payload :
       detachArguments(M, Entries, opcodes::GetMeshPayload))
    receive(Payload);
  Function *Dispatch = findDispatch(M);
  if (!Dispatch)
    return;
  SmallSetVector<Value *, 1> Variables;
  for (User *Call : make_early_inc_range(Dispatch->users()))
    Variables.insert(send(*cast<CallInst>(Call)));
  Dispatch->eraseFromParent();
  for (Value *Variable : Variables)
    hidePayload(*Variable, *variableType(Variable));
}

} // namespace dxstep
