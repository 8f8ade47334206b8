// Rewrites the reads of one member; CBufferAccess.h has an example.

#include "upgrade/CBufferAccess.h"
#include "upgrade/CBufferAddress.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::upgrade;

/// A cbuffer holds 4096 rows, so no sound read is longer.
static constexpr uint64_t MaxReadBytes = 4096 * RowBytes;

namespace {

/// Emits reads at unpadded offsets. Each returns null where it cannot.
struct Reader {
  GlobalVariable &Member;
  const Shape &Whole;
  Shapes &Known;
  IRBuilder<> Builder;

  Value *pointer(Type *T, const Offset &At);
  Value *load(Type *T, const Offset &At);
  bool copy(MemTransferInst &Copy, const Offset &At);

private:
  Value *loadComponent(Type *T, const Offset &At);
  Value *loadAggregate(Type *T, const Offset &At);
  Value *loadPieces(Type *T, const Offset &At);
  uint64_t sizeOf(Type *T) const { return Known.Old.getTypeStoreSize(T); }
};

} // namespace

static Offset advance(Offset At, uint64_t Bytes) {
  At.Constant += int64_t(Bytes);
  return At;
}

/// A pointer for a \p T that lies within one scalar or vector.
Value *Reader::pointer(Type *T, const Offset &At) {
  std::optional<Address> A = Address::find(Whole, At, Known.Old);
  if (!A || !A->Within.Terms.empty() || T->isAggregateType() ||
      A->Within.Constant + sizeOf(T) > A->Leaf->Size)
    return nullptr;
  return A->emit(Builder, &Member, A->Within.Constant);
}

/// A vector's component, at a variable index.
Value *Reader::loadComponent(Type *T, const Offset &At) {
  std::optional<Address> A = Address::find(Whole, At, Known.Old);
  if (!A || !A->Leaf->Flat->isVectorTy() || A->Leaf->Flat->getScalarType() != T)
    return nullptr;
  auto Size = int64_t(sizeOf(T));
  if (A->Within.Constant != 0 || A->Within.Terms.size() != 1 ||
      A->Within.Terms[0].Scale != Size)
    return nullptr;
  Value *Vector =
      Builder.CreateAlignedLoad(A->Leaf->Flat, A->emit(Builder, &Member, 0),
                                Known.Old.getABITypeAlign(T));
  return Builder.CreateExtractElement(Vector, A->Within.Terms[0].Index);
}

Value *Reader::loadAggregate(Type *T, const Offset &At) {
  auto *Struct = dyn_cast<StructType>(Known.flatten(T));
  uint64_t Count = Struct ? Struct->getNumElements() : T->getArrayNumElements();
  if (Count > MaxReadBytes)
    return nullptr;
  Value *Result = PoisonValue::get(T);
  for (unsigned Index : seq<unsigned>(Count)) {
    Type *Part = ExtractValueInst::getIndexedType(T, Index);
    uint64_t Bytes =
        Struct ? Known.Old.getStructLayout(Struct)->getElementOffset(Index)
               : Known.Old.getTypeAllocSize(Known.flatten(Part)) * Index;
    Value *V = load(Part, advance(At, Bytes));
    if (!V)
      return nullptr;
    Result = Builder.CreateInsertValue(Result, V, Index);
  }
  return Result;
}

/// The optimizer reads neighbouring elements as one vector or wide integer.
Value *Reader::loadPieces(Type *T, const Offset &At) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T)) {
    Type *Scalar = Vector->getElementType();
    Value *Result = PoisonValue::get(T);
    for (unsigned Index : seq(Vector->getNumElements())) {
      Value *V = load(Scalar, advance(At, Index * sizeOf(Scalar)));
      if (!V)
        return nullptr;
      Result = Builder.CreateInsertElement(Result, V, Builder.getInt32(Index));
    }
    return Result;
  }

  Type *Bits = Builder.getIntNTy(T->getPrimitiveSizeInBits());
  Value *Result = nullptr;
  for (uint64_t Done = 0; Done < sizeOf(T);) {
    Offset Here = advance(At, Done);
    std::optional<Address> A = Address::find(Whole, Here, Known.Old);
    uint64_t Size = A ? sizeOf(A->Leaf->Flat->getScalarType()) : 0;
    Type *Piece = Builder.getIntNTy(std::max<uint64_t>(Size, 1) * 8);
    Value *Pointer = A ? pointer(Piece, Here) : nullptr;
    if (!Pointer)
      return nullptr;
    Value *V =
        Builder.CreateZExtOrTrunc(Builder.CreateLoad(Piece, Pointer), Bits);
    Result =
        Result ? Builder.CreateOr(Result, Builder.CreateShl(V, Done * 8)) : V;
    Done += Size;
  }
  return Builder.CreateBitCast(Result, T);
}

Value *Reader::load(Type *T, const Offset &At) {
  if (T->isScalableTy() || sizeOf(T) > MaxReadBytes)
    return nullptr;
  if (T->isAggregateType())
    return loadAggregate(T, At);
  if (!T->isIntOrIntVectorTy() && !T->isFPOrFPVectorTy())
    return nullptr;
  if (Value *Pointer = pointer(T, At))
    return Builder.CreateAlignedLoad(
        T, Pointer, Known.Old.getABITypeAlign(T->getScalarType()));
  if (Value *Component = loadComponent(T, At))
    return Component;
  return loadPieces(T, At);
}

bool Reader::copy(MemTransferInst &Copy, const Offset &At) {
  auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
  if (!Length || Length->getValue().ugt(MaxReadBytes))
    return false;
  uint64_t End = Length->getZExtValue();
  if (End != 0 && !Address::find(Whole, At, Known.Old))
    return false;

  for (uint64_t Done = 0; Done < End;) {
    Offset Here = advance(At, Done);
    std::optional<Address> A = Address::find(Whole, Here, Known.Old);
    // The old layout's own padding has nothing to copy.
    if (!A) {
      ++Done;
      continue;
    }
    Type *T = A->Leaf->Flat;
    if (A->Within.Constant != 0 || Done + sizeOf(T) > End)
      T = T->getScalarType();
    Value *V = Done + sizeOf(T) <= End ? load(T, Here) : nullptr;
    if (!V)
      return false;
    Value *To = Copy.getRawDest();
    if (Done != 0)
      To = Builder.CreateInBoundsPtrAdd(To, Builder.getInt32(Done));
    Builder.CreateAlignedStore(
        V, To, commonAlignment(Copy.getDestAlign().valueOrOne(), Done));
    Done += std::max<uint64_t>(sizeOf(T),
                               Known.Old.getTypeAllocSize(T->getScalarType()));
  }
  return true;
}

/// The one type that is loaded through a phi or select of pointers, if nothing
/// else is done with it.
static Type *getLoadedType(Instruction &Merge) {
  SmallSetVector<Instruction *, 4> Merges;
  Merges.insert(&Merge);
  Type *Loaded = nullptr;
  for (size_t Next = 0; Next < Merges.size(); ++Next)
    for (User *U : Merges[Next]->users()) {
      if (isa<PHINode, SelectInst>(U))
        Merges.insert(cast<Instruction>(U));
      else if (!isa<LoadInst>(U) || (Loaded && Loaded != U->getType()))
        return nullptr;
      else
        Loaded = U->getType();
    }
  return Loaded && !Loaded->isScalableTy() ? Loaded : nullptr;
}

/// Rewrites one use of a pointer to the unpadded offset \p At.
static bool upgradeUse(Use &U, const Offset &At, Reader &Read) {
  auto *I = cast<Instruction>(U.getUser());
  Read.Builder.SetInsertPoint(I);
  if (auto *Load = dyn_cast<LoadInst>(I)) {
    Type *T = Load->getType();
    if (Value *Pointer = T->isScalableTy() ? nullptr : Read.pointer(T, At)) {
      U = Pointer;
      Load->setAlignment(
          std::min(Load->getAlign(),
                   Read.Known.Old.getABITypeAlign(T->getScalarType())));
      return true;
    }
    Value *V = Read.load(T, At);
    if (!V)
      return false;
    if (isa<Instruction>(V))
      V->takeName(Load);
    Load->replaceAllUsesWith(V);
    Load->eraseFromParent();
    return true;
  }

  if (auto *Copy = dyn_cast<MemTransferInst>(I)) {
    if (&U != &Copy->getRawSourceUse() || !Read.copy(*Copy, At))
      return false;
    Copy->eraseFromParent();
    return true;
  }

  Type *T = isa<PHINode, SelectInst>(I) ? getLoadedType(*I) : nullptr;
  auto *Phi = dyn_cast<PHINode>(I);
  if (Phi)
    Read.Builder.SetInsertPoint(Phi->getIncomingBlock(U)->getTerminator());
  Value *Pointer = T ? Read.pointer(T, At) : nullptr;
  if (Pointer && Phi)
    Phi->setIncomingValueForBlock(Phi->getIncomingBlock(U), Pointer);
  else if (Pointer)
    U = Pointer;
  return Pointer != nullptr;
}

Error upgrade::upgradeAccesses(GlobalVariable &Member, const Shape &S,
                               Shapes &Known, Places &Where) {
  // A scalar or vector has no padding inside.
  if (S.isLeaf())
    return Error::success();
  auto Refuse = [&](const Value &At) {
    return Where.error(&At, "cannot upgrade this use of the cbuffer member '" +
                                Member.getName() +
                                "': only a load or a copy from known fields "
                                "can be moved to the padded offsets");
  };

  // All uses are found first, since the new ones start from the member too.
  convertUsersOfConstantsToInstructions(&Member);
  SmallVector<std::pair<Value *, Offset>> Pointers{{&Member, {}}};
  SmallVector<std::tuple<WeakVH, unsigned, size_t>> Uses;
  for (size_t Next = 0; Next < Pointers.size(); ++Next)
    for (Use &U : Pointers[Next].first->uses()) {
      // A constant that is left is a list such as @llvm.used.
      if (!isa<Instruction>(U.getUser()))
        continue;
      auto *GEP = dyn_cast<GEPOperator>(U.getUser());
      if (!GEP) {
        Uses.emplace_back(U.getUser(), U.getOperandNo(), Next);
        continue;
      }
      Offset At = Pointers[Next].second;
      if (!At.add(*GEP, Known))
        return Refuse(*GEP);
      Pointers.emplace_back(GEP, std::move(At));
    }

  Reader Read{Member, S, Known, IRBuilder<>(Member.getContext())};
  for (auto &[I, Operand, Index] : Uses) {
    if (!I)
      continue;
    Use &U = cast<User>(I)->getOperandUse(Operand);
    // A phi's entries for one block change together.
    if (U == Pointers[Index].first &&
        !upgradeUse(U, Pointers[Index].second, Read))
      return Refuse(*I);
  }

  SmallVector<WeakTrackingVH> Dead;
  for (const auto &[Pointer, At] : drop_begin(Pointers))
    Dead.emplace_back(Pointer);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
  return Error::success();
}
