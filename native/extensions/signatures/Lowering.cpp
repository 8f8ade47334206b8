// LLVM has intrinsics for inputs and outputs, but refuses to lower them:
//
//   call float @llvm.dx.load.input.f32(i32 4, i32 1, i32 0, i8 2, i32 poison)
//   call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 2, i32 undef)
//
// The operands are the opcode, the element's ID, a row and a column.

#include "extensions/signatures/Lowering.h"
#include "dxil/Metadata.h"
#include "dxil/Placeholders.h"
#include "dxil/SystemValues.h"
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

static void replacePlaceholder(CallInst &Call, bool IsLoad) {
  IRBuilder<> Builder(&Call);
  SmallVector<Value *> Operands = {
      Builder.getInt32(IsLoad ? opcodes::LoadInput : opcodes::StoreOutput),
      Call.getArgOperand(0), Call.getArgOperand(1),
      Builder.getInt8(constantOperand(Call, 2)),
      PoisonValue::get(Builder.getInt32Ty())};
  if (!IsLoad)
    Operands.push_back(Call.getArgOperand(3));
  Function *Callee = Intrinsic::getOrInsertDeclaration(
      Call.getModule(),
      IsLoad ? Intrinsic::dx_load_input : Intrinsic::dx_store_output,
      IsLoad ? Call.getType() : Operands.back()->getType());
  SmallVector<OperandBundleDef, 1> Convergence;
  Call.getOperandBundlesAsDefs(Convergence);
  CallInst *New = Builder.CreateCall(Callee, Operands, Convergence);
  // The element and the column must stay constants.
  New->setCannotMerge();
  // So that the optimizer removes the load of an input that is not used.
  if (IsLoad)
    New->setDoesNotAccessMemory();
  Call.replaceAllUsesWith(New);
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

/// The wrapper moves an element of minimum precision in 32 bits, as Clang
/// stores it. DXIL moves it in 16.
static void narrowAccess(CallInst &Call, const Signatures &S) {
  const bool IsLoad = Call.getIntrinsicID() == Intrinsic::dx_load_input;
  if (!IsLoad && Call.getIntrinsicID() != Intrinsic::dx_store_output)
    return;
  using enum dxil::ElementType;
  const dxil::ElementType Element =
      (IsLoad ? S.Inputs : S.Outputs)[constantOperand(Call, 1)].Type;
  Use &Stored = Call.getArgOperandUse(Call.arg_size() - 1);
  Type *Wide = IsLoad ? Call.getType() : Stored->getType();
  if (!is_contained({F16, I16, U16}, Element) ||
      Wide->getScalarSizeInBits() == 16)
    return;
  IRBuilder<> B(&Call);
  auto Convert = [&](Value *V, Type *To) {
    return Element == F16 ? B.CreateFPCast(V, To)
                          : B.CreateIntCast(V, To, Element == I16);
  };
  Type *Narrow = Element == F16 ? B.getHalfTy() : B.getInt16Ty();
  if (!IsLoad)
    Stored.set(Convert(Stored, Narrow));
  auto *New = cast<CallInst>(B.Insert(Call.clone()));
  New->setCalledFunction(Intrinsic::getOrInsertDeclaration(
      Call.getModule(), Call.getIntrinsicID(), Narrow));
  if (IsLoad) {
    New->mutateType(Narrow);
    Call.replaceAllUsesWith(Convert(New, Wide));
  }
  Call.eraseFromParent();
}

static void finishWrapper(Function &Wrapper, const Signatures &S) {
  hideWrapped(Wrapper);
  for (Instruction &I : make_early_inc_range(instructions(Wrapper)))
    if (auto *Call = dyn_cast<CallInst>(&I))
      narrowAccess(*Call, S);
}

void recordSignatures(Module &M, ArrayRef<WrappedEntry> Entries) {
  for (Function &F : make_early_inc_range(M)) {
    bool IsLoad = F.getName().contains(LoadPlaceholder);
    if (IsLoad || F.getName().contains(StorePlaceholder)) {
      for (User *Call : make_early_inc_range(F.users()))
        replacePlaceholder(*cast<CallInst>(Call), IsLoad);
      F.eraseFromParent();
    } else if (F.getName().ends_with(SystemValuePlaceholder)) {
      F.setName(SystemValuePlaceholder);
      F.setDoesNotAccessMemory();
      F.setWillReturn();
    }
  }

  for (const WrappedEntry &Entry : Entries) {
    Function &F = *M.getFunction(Entry.Name);
    F.setMetadata(PendingSignatures,
                  writeSignatures(M.getContext(), Entry.Packed));
    if (Entry.EarlyDepthStencil)
      F.addFnAttr(EarlyDepthStencilAttribute);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        finishWrapper(*Call->getCalledFunction(), Entry.Packed);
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
  SmallVector<Value *> Operands(Call.args());
  if (Call.getIntrinsicID() == Intrinsic::dx_load_input) {
    Operands.back() = UndefValue::get(Operands.back()->getType());
    replaceWithOperation(Call, Call.getType(), Operands);
    return true;
  }
  if (Call.getIntrinsicID() == Intrinsic::dx_store_output) {
    // The shader never wrote this component.
    if (isa<UndefValue>(Operands.back()))
      return true;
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
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I); Call && lowerCall(*Call))
        Call->eraseFromParent();
  }
}

void listSignatures(Module &M) {
  for (EntryRecord Entry : readEntryRecords(M))
    if (Function *F = Entry.function()) {
      Entry.setSignatures(F->getMetadata(PendingSignatures));
      F->setMetadata(PendingSignatures, nullptr);
    }
}

} // namespace dxstep
