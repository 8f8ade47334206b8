// The offset of an access to an array of vertices says which vertex, element,
// row and column it is:
//
//   v[i].uv[j].y     loadInput(ID of uv, row j, column 1, vertex i)

#include "extensions/signatures/Accesses.h"
#include "dxil/Placeholders.h"
#include "extensions/payloads/Accesses.h"
#include "support/ReportError.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include <numeric>

using namespace llvm;
using dxil::ElementType;

namespace dxstep {

static Type *carrier(IRBuilderBase &B, ElementType Element) {
  switch (Element) {
  case ElementType::F16:
    return B.getHalfTy();
  case ElementType::F32:
    return B.getFloatTy();
  case ElementType::I16:
  case ElementType::U16:
    return B.getInt16Ty();
  default:
    return B.getInt32Ty();
  }
}

/// Clang keeps a value of minimum precision in 32 bits. DXIL moves it in 16.
static Value *convert(IRBuilderBase &B, Value *V, Type *To,
                      ElementType Element) {
  Type *Like = To->isIntegerTy()
                   ? B.getIntNTy(V->getType()->getScalarSizeInBits())
               : V->getType()->getScalarSizeInBits() == 16 ? B.getHalfTy()
                                                           : B.getFloatTy();
  V = B.CreateBitCast(V, Like);
  return To->isIntegerTy() ? B.CreateIntCast(V, To, Element == ElementType::I16)
                           : B.CreateFPCast(V, To);
}

/// LLVM has intrinsics for the plainest two accesses.
static CallInst *emit(IRBuilderBase &B, opcodes::Opcode Access, Type *Ty,
                      Site At, Value *Stored) {
  SmallVector<Value *> Operands = {B.getInt32(At.ID), At.Row,
                                   B.getInt8(At.Column)};
  if (At.Vertex ||
      (Access != opcodes::LoadInput && Access != opcodes::StoreOutput)) {
    append_range(Operands, make_filter_range(ArrayRef{Stored, At.Vertex},
                                             not_equal_to(nullptr)));
    return createPlaceholder(B, Access, Ty, Operands);
  }
  Operands.insert(Operands.begin(), B.getInt32(Access));
  Operands.push_back(PoisonValue::get(B.getInt32Ty()));
  if (Stored)
    Operands.push_back(Stored);
  CallInst *Call = B.CreateCall(
      Intrinsic::getOrInsertDeclaration(
          B.GetInsertBlock()->getModule(),
          Stored ? Intrinsic::dx_store_output : Intrinsic::dx_load_input, Ty),
      Operands);
  // The element and the column must stay constants.
  Call->setCannotMerge();
  // So that the optimizer removes the load of an input that is not used.
  if (!Stored)
    Call->setDoesNotAccessMemory();
  return Call;
}

Value *emitLoad(IRBuilderBase &B, opcodes::Opcode Access,
                const Signature &Elements, Site At, Type *Ty) {
  const ElementType Element = Elements[At.ID].Type;
  return convert(B, emit(B, Access, carrier(B, Element), At, nullptr), Ty,
                 Element);
}

void emitStore(IRBuilderBase &B, opcodes::Opcode Access,
               const Signature &Elements, Site At, Value *Stored) {
  const ElementType Element = Elements[At.ID].Type;
  Type *Ty = carrier(B, Element);
  emit(B, Access, Ty, At, convert(B, Stored, Ty, Element));
}

bool bindsAny(ArrayRef<WrappedEntry> Entries,
              ArrayRef<opcodes::Opcode> Accesses) {
  for (const WrappedEntry &Entry : Entries)
    for (const WrappedPhase &Phase : Entry.Phases)
      for (const BoundParameter &Bound : Phase.Bound)
        if (is_contained(Accesses, Bound.Access))
          return true;
  return false;
}

/// The wrapper's call of the user's function, or of a copy that is its own.
static CallInst *findWrappedCall(Function &Phase, StringRef Symbol) {
  for (Instruction &I : instructions(Phase))
    if (auto *Outer = dyn_cast<CallInst>(&I))
      for (Instruction &Inner : instructions(*Outer->getCalledFunction()))
        if (auto *Call = dyn_cast<CallInst>(&Inner);
            Call &&
            Call->getCalledOperand()->getName().split('.').first == Symbol)
          return Call;
  return nullptr;
}

/// Erases a variable of the wrapper, and any that it is copied to or from.
static void eraseVariable(AllocaInst &Variable) {
  SmallVector<WeakVH> Others;
  for (User *U : to_vector(Variable.users()))
    if (auto *Copy = dyn_cast<MemTransferInst>(U)) {
      Others.append({Copy->getSource(), Copy->getDest()});
      Copy->eraseFromParent();
    } else if (isa<LifetimeIntrinsic>(U)) {
      cast<Instruction>(U)->eraseFromParent();
    }
  if (Variable.use_empty())
    Variable.eraseFromParent();
  for (Value *Other : Others)
    if (auto *Local = dyn_cast_or_null<AllocaInst>(Other))
      eraseVariable(*Local);
}

static std::pair<Argument *, Type *> detach(Function &Phase,
                                            const BoundParameter &Bound) {
  CallInst &Call = *findWrappedCall(Phase, Bound.Symbol);
  if (ValueToValueMapTy Copied; !Call.getCalledFunction()->hasOneUse())
    Call.setCalledFunction(CloneFunction(Call.getCalledFunction(), Copied));
  Function &Callee = *Call.getCalledFunction();
  const unsigned Index = Call.arg_size() - Bound.FromEnd;
  auto &Variable =
      *cast<AllocaInst>(Call.getArgOperand(Index)->stripPointerCasts());
  Type *Ty = Variable.getAllocatedType();

  LLVMContext &Context = Call.getContext();
  Call.setAttributes(
      Call.getAttributes().removeParamAttributes(Context, Index));
  Callee.setAttributes(
      Callee.getAttributes().removeParamAttributes(Context, Index));
  Call.setArgOperand(Index, PoisonValue::get(Variable.getType()));
  eraseVariable(Variable);
  return {Callee.getArg(Index), Ty};
}

SmallVector<BoundArgument> detachArguments(Module &M,
                                           ArrayRef<WrappedEntry> Entries,
                                           ArrayRef<opcodes::Opcode> Accesses) {
  SmallVector<BoundArgument> Found;
  for (const WrappedEntry &Entry : Entries)
    for (const WrappedPhase &Phase : Entry.Phases)
      for (const BoundParameter &Bound : Phase.Bound)
        if (is_contained(Accesses, Bound.Access)) {
          Function *Wrapper = M.getFunction(Phase.Name);
          auto [Root, Ty] = detach(*Wrapper, Bound);
          Found.push_back({Wrapper, &Entry.Packed, &Bound, Root, Ty});
        }
  return Found;
}

/// The components that an access may be to, each with the condition under which
/// it is. That is null if there is only one.
static SmallVector<std::pair<Site, Value *>> locate(IRBuilderBase &B,
                                                    const BoundArgument &Array,
                                                    const Signature &Elements,
                                                    OffsetSum At) {
  const DataLayout &DL = Array.Entry->getDataLayout();
  Value *Vertex =
      takeIndex(B, At, DL.getTypeAllocSize(Array.Ty) / Array.Bound->Count);
  auto SizeOf = [&](const PlacedElement &P) {
    return P.ScalarSize * Elements[P.ID].rows() * Elements[P.ID].Columns;
  };
  ArrayRef<PlacedElement> Candidates = Array.Bound->Elements;
  const uint64_t Start = At.Fixed.getZExtValue();
  const PlacedElement *First = find_if(Candidates, [&](const PlacedElement &P) {
    return Start - P.Offset < SizeOf(P);
  });
  if (First == Candidates.end())
    return {};

  uint64_t Step = 0, Longest = 0;
  for (const APInt &Stride : make_second_range(At.Strides)) {
    Step = std::gcd(Step, Stride.getZExtValue());
    Longest = std::max(Longest, Stride.getZExtValue());
  }
  if (Longest < SizeOf(*First)) {
    const uint64_t RowSize = First->ScalarSize * Elements[First->ID].Columns;
    if (Step % RowSize == 0) {
      At.Fixed -= First->Offset;
      Value *Row = takeIndex(B, At, RowSize);
      const unsigned Column = At.Fixed.getZExtValue() / First->ScalarSize;
      return {{{First->ID, Row, Column, Vertex}, nullptr}};
    }
    Candidates = *First;
  }

  // DXIL lets only the vertex and the row vary.
  Value *Offset = takeIndex(B, At, 1);
  SmallVector<std::pair<Site, Value *>> Sites;
  for (const PlacedElement &P : Candidates)
    for (unsigned I : seq(Elements[P.ID].rows() * Elements[P.ID].Columns))
      if (const uint64_t Here = P.Offset + (I * P.ScalarSize);
          Here >= Start && (Here - Start) % Step == 0 &&
          P.ScalarSize == First->ScalarSize)
        Sites.push_back({{P.ID, B.getInt32(I / Elements[P.ID].Columns),
                          I % Elements[P.ID].Columns, Vertex},
                         B.CreateICmpEQ(Offset, B.getInt32(Here))});
  return Sites;
}

void replaceLoads(const BoundArgument &Array, const Signature &Elements) {
  for (LoadInst *Load : exposeLoads(*Array.Root, *Array.Ty))
    replaceLoad(*Load, [&](IRBuilderBase &B, OffsetSum At, Type *Scalar) {
      Value *Result = PoisonValue::get(Scalar);
      for (auto [Where, When] : locate(B, Array, Elements, std::move(At))) {
        Value *One = emitLoad(B, Array.Bound->Access, Elements, Where, Scalar);
        Result =
            isa<PoisonValue>(Result) ? One : B.CreateSelect(When, One, Result);
      }
      return Result;
    });
  eraseAddresses(*Array.Root);
}

void forEachStore(const BoundArgument &Array,
                  function_ref<void(StoreInst &)> Replace) {
  SmallVector<WeakVH> Others;
  SmallVector<WeakTrackingVH> Stored;
  for (Use *U : exposeAccesses(*Array.Root, *Array.Ty)) {
    auto *Store = dyn_cast<StoreInst>(U->getUser());
    if (Store && U->getOperandNo() == StoreInst::getPointerOperandIndex()) {
      Stored.push_back(Store->getValueOperand());
      Replace(*Store);
    } else {
      Others.push_back(U->getUser());
    }
  }
  // Clang writes part of a vector by reading all of it first.
  append_range(Stored, map_range(Others, [](Value *V) { return V; }));
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Stored);
  if (const auto *Left = find_if(Others, [](Value *V) { return V != nullptr; });
      Left != Others.end())
    reportError(*cast<Instruction>(*Left),
                "the outputs of a mesh shader can only be written, not read");
  eraseAddresses(*Array.Root);
}

void replaceStores(const BoundArgument &Array, const Signature &Elements) {
  forEachStore(Array, [&](StoreInst &Store) {
    replaceStore(Store, [&](IRBuilderBase &B, OffsetSum At, Value *Scalar) {
      for (auto [Where, When] : locate(B, Array, Elements, std::move(At))) {
        if (When)
          B.SetInsertPoint(
              SplitBlockAndInsertIfThen(When, &Store, /*Unreachable=*/false));
        emitStore(B, Array.Bound->Access, Elements, Where, Scalar);
      }
    });
  });
}

} // namespace dxstep
