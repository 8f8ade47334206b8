// LLVM's back end fills only whole local arrays, copies only where it can guess
// the type of the destination, and never expands memmove. Here the type of the
// variable or of the buffer's element says which scalars lie in the bytes.

#include "extensions/handles/Handles.h"
#include "extensions/memory/Variables.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

namespace {

struct Piece {
  Type *Ty;
  int64_t Offset;
};

} // namespace

/// Adds the parts of a \p Ty at \p Offset that lie in the first \p Length
/// bytes. Fails if one of them is no number, or is cut in two.
static bool addPieces(Type *Ty, int64_t Offset, int64_t Length,
                      const DataLayout &DL, SmallVectorImpl<Piece> &Pieces) {
  auto SizeOf = [&](Type *Of) -> int64_t {
    return static_cast<int64_t>(DL.getTypeAllocSize(Of).getFixedValue());
  };
  auto Add = [&](Type *Part, int64_t At) {
    return addPieces(Part, Offset + At, Length, DL, Pieces);
  };
  auto AddElements = [&](Type *Element, uint64_t Count) {
    return all_of(seq(static_cast<int64_t>(Count)),
                  [&](int64_t I) { return Add(Element, I * SizeOf(Element)); });
  };
  int64_t End = Offset + SizeOf(Ty);
  if (End <= 0 || Offset >= Length)
    return true;
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return all_of(seq(Struct->getNumElements()), [&](unsigned I) {
      uint64_t At = DL.getStructLayout(Struct)->getElementOffset(I);
      return Add(Struct->getElementType(I), static_cast<int64_t>(At));
    });
  if (Ty->isArrayTy())
    return AddElements(Ty->getArrayElementType(), Ty->getArrayNumElements());
  // DXIL's loads and stores move four components at most.
  bool Fits = Offset >= 0 && End <= Length;
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (Vector && (!Fits || Vector->getNumElements() > 4))
    return AddElements(Vector->getElementType(), Vector->getNumElements());
  Pieces.push_back({Ty, Offset});
  return Fits && (Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy());
}

/// The type of the object that \p Pointer points into, and the offset in it
/// with every variable index at 0. A byte-address buffer holds i8.
static Piece objectOf(Value *Pointer, const DataLayout &DL) {
  const OffsetSum Sum(Pointer, DL);
  Type *Ty = variableType(Sum.Base);
  if (IntrinsicInst *Call = asElementPointer(Sum.Base))
    if (auto *Raw =
            dyn_cast<dxil::RawBufferExtType>(Call->getOperand(0)->getType()))
      Ty = Raw->getTypeParameter(0);
  return {Ty, Sum.Fixed.getSExtValue()};
}

/// HLSL has no bytes.
static bool isPadding(const Piece &P) { return P.Ty->isIntegerTy(8); }

/// Adds the words that \p Pieces leave out of \p Length bytes.
static void addPadding(SmallVector<Piece> &Pieces, int64_t Length,
                       const DataLayout &DL, LLVMContext &Context) {
  int64_t At = 0;
  auto FillTo = [&](int64_t End) {
    for (int64_t Size = 0; At < End; At += Size) {
      Size = At % 4 == 0 && End - At >= 4 ? 4 : 2;
      Pieces.push_back({Type::getIntNTy(Context, Size * 8), At});
    }
  };
  for (const Piece &P : std::exchange(Pieces, {})) {
    FillTo(P.Offset);
    Pieces.push_back(P);
    At = P.Offset +
         static_cast<int64_t>(DL.getTypeStoreSize(P.Ty).getFixedValue());
  }
  FillTo(Length);
}

static SmallVector<Piece> piecesOf(MemIntrinsic &Call) {
  const DataLayout &DL = Call.getDataLayout();
  auto Length = static_cast<int64_t>(Call.getLengthInBytes()->getZExtValue());
  SmallVector<Value *> Ends = {Call.getRawDest()};
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call))
    Ends.push_back(Copy->getRawSource());

  SmallVector<Piece> Pieces;
  bool OnlyBytes = true;
  for (Value *Pointer : Ends) {
    auto [Ty, Offset] = objectOf(Pointer, DL);
    // SROA gives a piece of a struct the type of as many bytes.
    if (Ty && (Ty->isArrayTy() ? Ty->getArrayElementType() : Ty)
                  ->isIntegerTy(/*BitWidth=*/8))
      continue;
    OnlyBytes = false;
    if (Ty && Offset >= 0 &&
        std::cmp_less_equal(Offset + Length,
                            DL.getTypeAllocSize(Ty).getFixedValue()) &&
        addPieces(Ty, -Offset, Length, DL, Pieces)) {
      // A constant spells its padding out in bytes. Only in a buffer can it be
      // seen.
      if (!all_of(Pieces, isPadding))
        erase_if(Pieces, isPadding);
      if (all_of(Ends, [](Value *End) {
            return asElementPointer(stripOffsets(End));
          }))
        addPadding(Pieces, Length, DL, Call.getContext());
      return Pieces;
    }
    Pieces.clear();
  }
  int64_t Size = Length % 4 == 0 ? 4 : 2;
  for (int64_t Offset = 0; OnlyBytes && Offset < Length; Offset += Size)
    Pieces.push_back({Type::getIntNTy(Call.getContext(), Size * 8), Offset});
  return Pieces;
}

/// Does nothing if the types are not known.
static void expand(MemIntrinsic &Call, ArrayRef<Piece> Pieces) {
  if (Pieces.empty())
    return;
  const DataLayout &DL = Call.getDataLayout();
  IRBuilder<> Builder(&Call);
  auto At = [&](Value *Base, int64_t Offset) {
    return Builder.CreateInBoundsPtrAdd(Base, Builder.getInt32(Offset));
  };
  auto Read = [&](const Piece &P) -> Value * {
    if (auto *Copy = dyn_cast<MemTransferInst>(&Call))
      return Builder.CreateLoad(P.Ty, At(Copy->getRawSource(), P.Offset));
    Constant *Bytes = ConstantVector::getSplat(
        ElementCount::getFixed(DL.getTypeStoreSize(P.Ty)),
        cast<Constant>(cast<MemSetInst>(Call).getValue()));
    return ConstantFoldLoadFromConst(Bytes, P.Ty, DL);
  };
  // All is read before anything is written, because the two may overlap.
  for (auto [P, Content] : zip(Pieces, map_to_vector(Pieces, Read)))
    Builder.CreateStore(Content, At(Call.getRawDest(), P.Offset));
  Call.eraseFromParent();
}

bool expandCopy(MemIntrinsic &Call, Type &Ty, int64_t Offset) {
  const std::optional<APInt> Length = Call.getLengthInBytes();
  SmallVector<Piece> Pieces;
  if (!Length || !addPieces(&Ty, -Offset, Length->getSExtValue(),
                            Call.getDataLayout(), Pieces))
    return false;
  erase_if(Pieces, isPadding);
  if (Pieces.empty())
    Call.eraseFromParent();
  else
    expand(Call, Pieces);
  return true;
}

static SmallVector<MemIntrinsic *> copiesIn(Module &M) {
  SmallVector<MemIntrinsic *> Copies;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<MemIntrinsic>(&I);
      auto *Fill = dyn_cast<MemSetInst>(&I);
      if (Call && Call->getLengthInBytes() &&
          (!Fill || isa<ConstantInt>(Fill->getValue())))
        Copies.push_back(Call);
    }
  return Copies;
}

/// The optimizer copies or fills eight bytes as one integer, which would make
/// the shader need 64-bit operations. A true one is aligned to its size.
static SmallVector<StoreInst *> findPairStores(Module &M) {
  auto IsPair = [](Value *V) {
    return isa<LoadInst, StoreInst>(V) &&
           getLoadStoreType(V)->isIntegerTy(64) && getLoadStoreAlignment(V) < 8;
  };
  SmallVector<StoreInst *> Found;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (!isa<StoreInst>(I) || !IsPair(&I))
        continue;
      Value *Source = I.getOperand(0);
      if (isa<ConstantInt>(Source) || (IsPair(Source) && Source->hasOneUse()))
        Found.push_back(cast<StoreInst>(&I));
    }
  return Found;
}

static void splitPair(StoreInst &Store) {
  Value *Source = Store.getValueOperand();
  auto *Load = dyn_cast<LoadInst>(Source);
  for (unsigned Offset : {0U, 4U}) {
    IRBuilder<> B(Load ? cast<Instruction>(Load) : &Store);
    auto Address = [&](Value *Start) {
      return Offset ? B.CreateInBoundsPtrAdd(Start, B.getInt32(Offset)) : Start;
    };
    Value *Word =
        Load ? B.CreateLoad(B.getInt32Ty(), Address(Load->getPointerOperand()))
             : B.CreateTrunc(B.CreateLShr(Source, uint64_t{8} * Offset),
                             B.getInt32Ty());
    B.SetInsertPoint(&Store);
    B.CreateStore(Word, Address(Store.getPointerOperand()));
  }
  Store.eraseFromParent();
  if (Load)
    Load->eraseFromParent();
}

bool hasCopies(Module &M) {
  return !copiesIn(M).empty() || !findPairStores(M).empty();
}

void expandCopies(Module &M) {
  for (StoreInst *Store : findPairStores(M))
    splitPair(*Store);
  for (MemIntrinsic *Call : copiesIn(M)) {
    Function *Callee = Call->getCalledFunction();
    expand(*Call, piecesOf(*Call));
    if (Callee->use_empty())
      Callee->eraseFromParent();
  }
}

} // namespace dxstep
