// LLVM has intrinsics for inputs and outputs, but refuses to lower them:
//
//   call float @llvm.dx.load.input.f32(i32 4, i32 1, i32 0, i8 2, i32 poison)
//   call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 2, i32 undef)
//
// The operands are the opcode, the element's ID, a row and a column.

#include "extensions/signatures/Lowering.h"
#include "dxil/Metadata.h"
#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "dxil/SystemValues.h"
#include "extensions/signatures/Accesses.h"
#include "extensions/signatures/Wrapper.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

static unsigned constantOperand(const CallInst &Call, unsigned Index) {
  return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
}

/// A domain shader's wrapper reads the patch's constants, and the wrapper of a
/// patch constant function writes them.
static void replacePlaceholder(CallInst &Call, const WrappedEntry &Entry,
                               bool IsEntry) {
  const StringRef Callee = Call.getCalledOperand()->getName();
  const bool IsLoad = Callee.contains(LoadPlaceholder);
  if (!IsLoad && !Callee.contains(StorePlaceholder))
    return;
  IRBuilder<> B(&Call);
  SmallVector<OperandBundleDef, 1> Token;
  Call.getOperandBundlesAsDefs(Token);
  B.setDefaultOperandBundles(Token);
  const Site At{constantOperand(Call, 0), Call.getArgOperand(1),
                constantOperand(Call, 2)};
  const Signatures &S = Entry.Packed;
  if (IsLoad && Entry.State.Stage == Triple::Domain)
    Call.replaceAllUsesWith(emitLoad(B, opcodes::LoadPatchConstant,
                                     S.PatchConstants, At, Call.getType()));
  else if (IsLoad)
    Call.replaceAllUsesWith(
        emitLoad(B, opcodes::LoadInput, S.Inputs, At, Call.getType()));
  else
    emitStore(B, IsEntry ? opcodes::StoreOutput : opcodes::StorePatchConstant,
              IsEntry ? S.Outputs : S.PatchConstants, At,
              Call.getArgOperand(3));
  Call.eraseFromParent();
}

/// Clang does the same to an entry point that it wraps itself.
static void hideWrapped(Function &Wrapper) {
  for (Instruction &I : instructions(Wrapper)) {
    auto *Call = dyn_cast<CallInst>(&I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (Callee && !Callee->isDeclaration() && Callee->hasHiddenVisibility())
      Callee->setLinkage(GlobalValue::InternalLinkage);
  }
}

/// \p Phase is the function that Clang put round one of our wrappers.
static void finishPhase(Function &Phase, const WrappedEntry &Entry) {
  const bool IsEntry = Phase.getName() == Entry.Phases.front().Name;
  if (!IsEntry)
    Phase.removeFnAttr("hlsl.shader");
  for (Instruction &Outer : instructions(Phase)) {
    auto *ToWrapper = dyn_cast<CallInst>(&Outer);
    if (!ToWrapper)
      continue;
    Function &Wrapper = *ToWrapper->getCalledFunction();
    hideWrapped(Wrapper);
    for (Instruction &I : make_early_inc_range(instructions(Wrapper)))
      if (auto *Call = dyn_cast<CallInst>(&I))
        replacePlaceholder(*Call, Entry, IsEntry);
  }
}

void recordSignatures(Module &M, ArrayRef<WrappedEntry> Entries) {
  for (const WrappedEntry &Entry : Entries) {
    for (const WrappedPhase &Phase : Entry.Phases)
      finishPhase(*M.getFunction(Phase.Name), Entry);
    Function &F = *M.getFunction(Entry.Phases.front().Name);
    StageState State = Entry.State;
    if (State.Stage == Triple::Hull)
      State.PatchConstantFunction = M.getFunction(Entry.Phases.back().Name);
    F.setMetadata(PendingSignatures,
                  writeSignatures(M.getContext(), Entry.Packed));
    F.setMetadata(PendingState, writeStageState(M.getContext(), State));
    if (Entry.EarlyDepthStencil)
      F.addFnAttr(EarlyDepthStencilAttribute);
  }

  for (Function &F : make_early_inc_range(M)) {
    if (F.getName().contains(LoadPlaceholder) ||
        F.getName().contains(StorePlaceholder)) {
      F.eraseFromParent();
    } else if (F.getName().ends_with(SystemValuePlaceholder)) {
      F.setName(SystemValuePlaceholder);
      // dxil-finalize-linkage would make a hidden one internal, which is no IR.
      F.setVisibility(GlobalValue::DefaultVisibility);
      F.setDoesNotAccessMemory();
      F.setWillReturn();
    }
  }
}

/// The first of \p Operands is the opcode.
static void replaceWithOperation(CallInst &Call, Type *Overload,
                                 ArrayRef<Value *> Operands) {
  const Operation &Op = *findOperation(constantOperand(Call, 0));
  auto *Signature = FunctionType::get(
      Call.getType(),
      map_to_vector(Operands, [](Value *V) { return V->getType(); }),
      /*isVarArg=*/false);
  std::string Symbol = "dx.op." + overloadedName(Op, Overload);
  auto *Callee = cast<Function>(
      Call.getModule()->getOrInsertFunction(Symbol, Signature).getCallee());
  Callee->setDoesNotThrow();
  if (Op.Memory == Operation::Effect::Pure)
    Callee->setDoesNotAccessMemory();
  CallInst *New = IRBuilder<>(&Call).CreateCall(Callee, Operands);
  New->takeName(&Call);
  Call.replaceAllUsesWith(New);
}

/// False if \p Call is none of ours.
static bool lowerCall(CallInst &Call) {
  // The shader never wrote this component.
  if (const std::optional<SignatureAccess> Access = matchSignatureAccess(Call);
      Access && isa_and_nonnull<UndefValue>(Access->Stored))
    return true;
  SmallVector<Value *> Operands(Call.args());
  if (Call.getIntrinsicID() == Intrinsic::dx_load_input) {
    Operands.back() = UndefValue::get(Operands.back()->getType());
    replaceWithOperation(Call, Call.getType(), Operands);
    return true;
  }
  if (Call.getIntrinsicID() == Intrinsic::dx_store_output) {
    Operands.erase(Operands.end() - 2);
    replaceWithOperation(Call, Operands.back()->getType(), Operands);
    return true;
  }
  const SystemValue *Value = systemValueReadBy(Call);
  if (Value)
    replaceWithOperation(Call, Call.getType(), Operands);
  return Value;
}

void lowerAccesses(Module &M) {
  for (Function &F : M) {
    if (!F.hasFnAttribute("hlsl.shader"))
      continue;
    Expected<Signatures> S = readPendingSignatures(F);
    if (!S)
      return M.getContext().emitError(toString(S.takeError()));
    F.setMetadata(PendingSignatures, writeSignatures(M.getContext(), *S));
  }
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && lowerCall(*Call))
        Call->eraseFromParent();
}

/// Only once all is inlined is it known which payload an entry point sends.
static void measurePayload(const Function &Entry, StageState &State) {
  for (const Instruction &I : instructions(Entry))
    if (operands::opcodeOf(I) == opcodes::DispatchMesh)
      if (const auto &Call = cast<CallInst>(I);
          Type *Payload = Call.getParamByRefType(Call.arg_size() - 1))
        State.PayloadSize = Entry.getDataLayout().getTypeAllocSize(Payload);
}

void listSignatures(Module &M) {
  for (EntryRecord Entry : readEntryRecords(M))
    if (Function *F = Entry.function()) {
      Entry.setSignatures(F->getMetadata(PendingSignatures));
      StageState State = readPendingState(*F);
      measurePayload(*F, State);
      if (const MDNode *Tagged = writeStageState(M.getContext(), State))
        Entry.setProperty(
            static_cast<PropertyTag>(operands::numberAt(Tagged, 0)),
            Tagged->getOperand(1));
      F->setMetadata(PendingSignatures, nullptr);
      F->setMetadata(PendingState, nullptr);
    }
}

} // namespace dxstep
