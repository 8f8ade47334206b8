// Operators, comparisons, casts, and the parts of vectors and aggregates.

#include "execute/decode/Arithmetic.h"
#include "execute/decode/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxstep::exec;

using Word = uint64_t;

uint64_t dxstep::exec::elementCount(const Type *Ty) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  return Ty->isStructTy() ? Ty->getStructNumElements()
                          : Ty->getArrayNumElements();
}

Slots dxstep::exec::repack(Decoder &D, const Slots &Value, const Leaves &From,
                           const Leaves &To) {
  Slots Out;
  size_t Next = 0;
  unsigned Used = 0;
  for (const Leaf &Piece : To) {
    Slot Sum = D.constant(0);
    for (unsigned Filled = 0; Filled < Piece.Width && Next < From.size();) {
      unsigned Take = std::min(From[Next].Width - Used, Piece.Width - Filled);
      if (Filled == 0 && Take == From[Next].Width)
        Sum = Value[Next];
      else
        Sum = D.map(
            [=](Word Low, Word Part) {
              return Low | (Part >> Used & lowBits(Take)) << Filled;
            },
            Sum, Value[Next]);
      Filled += Take;
      Used = (Used + Take) % From[Next].Width;
      Next += Used == 0;
    }
    Out.push_back(Sum);
  }
  return Out;
}

static bool wraps(unsigned Opcode, const APInt &A, const APInt &B,
                  bool Signed) {
  bool Overflow = false;
  if (Opcode == Instruction::Add)
    (void)(Signed ? A.sadd_ov(B, Overflow) : A.uadd_ov(B, Overflow));
  else if (Opcode == Instruction::Sub)
    (void)(Signed ? A.ssub_ov(B, Overflow) : A.usub_ov(B, Overflow));
  else if (Opcode == Instruction::Mul)
    (void)(Signed ? A.smul_ov(B, Overflow) : A.umul_ov(B, Overflow));
  else
    (void)(Signed ? A.sshl_ov(B, Overflow) : A.ushl_ov(B, Overflow));
  return Overflow;
}

static Slot emitOperator(Decoder &D, const Instruction &I, Slot A, Slot B) {
  unsigned Opcode = I.getOpcode();
  unsigned Width = I.getType()->getScalarSizeInBits();
  if (FloatFn Fn = floatOperator(Opcode))
    return emitFloat(D, Fn, Width, {A, B});
  IntegerFn Fn = integerOperator(Opcode);

  if (Opcode == Instruction::And || Opcode == Instruction::Or) {
    // A sure operand that decides the result hides the doubts of the other.
    Word Decisive = Opcode == Instruction::And ? 0 : lowBits(Width);
    return D.perThread(
        [=](Machine &, Thread &, Cell X, Cell Y) {
          bool Sure = (X.Bits == Decisive && !X.Marks) ||
                      (Y.Bits == Decisive && !Y.Marks);
          return Cell(Decisive ? X.Bits | Y.Bits : X.Bits & Y.Bits,
                      Sure ? 0 : X.Marks | Y.Marks);
        },
        A, B);
  }
  if (!isa<OverflowingBinaryOperator>(I) || !I.hasPoisonGeneratingFlags())
    return emitInteger(D, Fn, Width, A, B);
  return D.map(
      [=, NSW = I.hasNoSignedWrap(), NUW = I.hasNoUnsignedWrap()](Word X,
                                                                  Word Y) {
        Cell Result = Fn(X, Y, Width);
        Result.Bits &= lowBits(Width);
        APInt Left(Width, X), Right(Width, Y);
        if ((NSW && wraps(Opcode, Left, Right, /*Signed=*/true)) ||
            (NUW && wraps(Opcode, Left, Right, /*Signed=*/false)))
          Result.Marks |= Undefined;
        return Result;
      },
      A, B);
}

static Slot emitCompare(Decoder &D, const CmpInst &I, Slot A, Slot B) {
  unsigned Width = I.getOperand(0)->getType()->getScalarSizeInBits();
  CmpInst::Predicate Predicate = I.getPredicate();
  if (isa<FCmpInst>(I))
    return D.map(
        [=, Beyond = nonFiniteMark(D)](Word L, Word R) {
          Cell Left = flushed(L, Width), Right = flushed(R, Width);
          double X = toDouble(Left.Bits, Width),
                 Y = toDouble(Right.Bits, Width);
          // The bits of a predicate: equal, greater, less and unordered.
          unsigned Relation = X == Y ? 1 : X > Y ? 2 : X < Y ? 4 : 8;
          return Cell((Predicate & Relation) != 0,
                      Left.Marks | Right.Marks |
                          (std::isfinite(X + Y) ? 0 : Beyond));
        },
        A, B);
  auto Holds = [&](int Left) {
    return ICmpInst::compare(APInt(8, Left), APInt(8, 1), Predicate);
  };
  // Flipping the sign bits makes a signed comparison an unsigned one.
  Word Sign = I.isSigned() && Width ? Word{1} << (Width - 1) : 0;
  return D.map(
      [Sign, Less = Holds(0), Equal = Holds(1), Greater = Holds(2)](Word X,
                                                                    Word Y) {
        return Word{X == Y ? Equal : (X ^ Sign) < (Y ^ Sign) ? Less : Greater};
      },
      A, B);
}

static Word integerToFloat(Word A, unsigned From, unsigned To, bool Signed) {
  int64_t Value = SignExtend64(A, From);
  // By way of a double, 64 bits would be rounded twice.
  if (To == 32)
    return bit_cast<uint32_t>(Signed ? static_cast<float>(Value)
                                     : static_cast<float>(A));
  return fromDouble(
      Signed ? static_cast<double>(Value) : static_cast<double>(A), To);
}

static Slots decodeCast(Decoder &D, const CastInst &I) {
  unsigned From = I.getSrcTy()->getScalarSizeInBits();
  unsigned To = I.getDestTy()->getScalarSizeInBits();
  unsigned Opcode = I.getOpcode();
  Slots Value = D.get(I.getOperand(0));
  if (isa<PtrToIntInst, PtrToAddrInst, IntToPtrInst>(I))
    return D.unsupported("'" + Twine(I.getOpcodeName()) + "'");
  if (isa<ZExtInst, AddrSpaceCastInst>(I))
    return Value;
  return D.each({Value}, [&](ArrayRef<Slot> X) {
    if (Opcode == Instruction::Trunc)
      return D.map([To](Word A) { return A & lowBits(To); }, X[0]);
    if (Opcode == Instruction::SExt)
      return D.map([=](Word A) { return SignExtend64(A, From) & lowBits(To); },
                   X[0]);
    if (isa<FPToSIInst, FPToUIInst>(I))
      return emitFloatToInteger(D, X[0], From, To, isa<FPToSIInst>(I),
                                Undefined);
    if (isa<FPExtInst, FPTruncInst>(I))
      return emitFloatCast(D, X[0], From, To);
    return D.map(
        [=](Word A) {
          return integerToFloat(A, From, To, Opcode == Instruction::SIToFP);
        },
        X[0]);
  });
}

static std::optional<APInt> computeWide(const Instruction &I, const APInt &A,
                                        const APInt &B) {
  unsigned Width = I.getType()->getIntegerBitWidth();
  switch (I.getOpcode()) {
  case Instruction::Add:
    return A + B;
  case Instruction::Sub:
    return A - B;
  case Instruction::Mul:
    return A * B;
  case Instruction::And:
    return A & B;
  case Instruction::Or:
    return A | B;
  case Instruction::Xor:
    return A ^ B;
  case Instruction::Shl:
    return A.shl(B);
  case Instruction::LShr:
    return A.lshr(B);
  case Instruction::AShr:
    return A.ashr(B);
  case Instruction::SExt:
    return A.sext(Width);
  case Instruction::ZExt:
  case Instruction::Trunc:
    return A.zextOrTrunc(Width);
  case Instruction::ICmp:
    return APInt(1, ICmpInst::compare(A, B, cast<CmpInst>(I).getPredicate()));
  default:
    return std::nullopt;
  }
}

/// Integers of more than 64 bits, which the optimizer makes of small structs.
static Slots decodeWide(Decoder &D, const Instruction &I) {
  Type *Ty = I.getOperand(0)->getType();
  unsigned Width = Ty->getScalarSizeInBits();
  if (!Ty->isIntegerTy() || !I.getType()->isIntegerTy() ||
      !computeWide(I, APInt(Width, 0), APInt(Width, 0)))
    return D.unsupported("'" + Twine(I.getOpcodeName()) + "' on this type");
  Slots Left = D.get(I.getOperand(0));
  Slots Right = D.get(I.getOperand(I.getNumOperands() - 1));
  Slots Out = D.fresh(D.leaves(I.getType()).size());
  D.emit([=, &I](Wave &W) {
    for (unsigned Lane : W.Active) {
      uint8_t Marks = 0;
      auto Gather = [&](const Slots &Parts) {
        return APInt(Width, map_to_vector(Parts, [&](Slot S) {
                       Marks |= W[S][Lane].Marks;
                       return W[S][Lane].Bits;
                     }));
      };
      APInt Result =
          computeWide(I, Gather(Left), Gather(Right)).value_or(APInt());
      for (auto [Index, S] : enumerate(Out))
        W[S][Lane] = {Result.getRawData()[Index], Marks};
    }
  });
  return Out;
}

/// Where the member at \p Path begins among the leaves of \p Ty.
static size_t firstLeaf(Decoder &D, Type *Ty, ArrayRef<unsigned> Path) {
  size_t First = 0;
  for (unsigned Index : Path) {
    if (Ty->isArrayTy())
      First += Index * D.leaves(Ty->getArrayElementType()).size();
    else
      for (Type *Earlier : Ty->subtypes().take_front(Index))
        First += D.leaves(Earlier).size();
    Ty = ExtractValueInst::getIndexedType(Ty, Index);
  }
  return First;
}

static Slots decodeElement(Decoder &D, const Instruction &I) {
  Slots Vector = D.get(I.getOperand(0));
  const Value *Index = I.getOperand(I.getNumOperands() - 1);
  const auto *Known = dyn_cast<ConstantInt>(Index);
  bool Fixed = Known && Known->getValue().ult(Vector.size());
  Slot At = D.one(Index);
  if (isa<ExtractElementInst>(I)) {
    if (Fixed)
      return {Vector[Known->getZExtValue()]};
    Slot Out = D.fresh(1).front();
    Vector.push_back(D.undefined());
    D.emit([=](Wave &W) {
      for (unsigned Lane : W.Active) {
        Cell Which = W[At][Lane];
        W[Out][Lane] =
            W[Vector[std::min<Word>(Which.Bits, Vector.size() - 1)]][Lane];
        W[Out][Lane].Marks |= Which.Marks;
      }
    });
    return {Out};
  }
  Slot New = D.one(I.getOperand(1));
  if (Fixed) {
    Vector[Known->getZExtValue()] = New;
    return Vector;
  }
  for (auto [Position, Old] : enumerate(Vector)) {
    Slot Here = D.map(
        [Position, Size = Vector.size()](Word Which) {
          return Cell(Which == Position, Which < Size ? 0 : Undefined);
        },
        At);
    Old = emitSelect(D, Here, New, Old);
  }
  return Vector;
}

Slots dxstep::exec::decodeValueInstruction(Decoder &D, const Instruction &I) {
  Type *Ty = I.getType();
  auto Operand = [&](unsigned N) { return D.get(I.getOperand(N)); };
  if (isa<FreezeInst>(I))
    return Operand(0);
  if (isa<BitCastInst>(I))
    return repack(D, Operand(0), D.leaves(I.getOperand(0)->getType()),
                  D.leaves(Ty));
  if (isa<SelectInst>(I))
    return D.each({Operand(0), Operand(1), Operand(2)}, [&](ArrayRef<Slot> X) {
      return emitSelect(D, X[0], X[1], X[2]);
    });
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
    return Slots(ArrayRef<Slot>(Operand(0))
                     .slice(firstLeaf(D, I.getOperand(0)->getType(),
                                      Extract->getIndices()),
                            D.leaves(Ty).size()));
  if (const auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    Slots Whole = Operand(0);
    llvm::copy(Operand(1),
               Whole.begin() + firstLeaf(D, Ty, Insert->getIndices()));
    return Whole;
  }
  if (!isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, ExtractElementInst,
           InsertElementInst, ShuffleVectorInst>(I))
    return D.unsupported("'" + Twine(I.getOpcodeName()) + "'");
  if (!isNative(Ty) || !isNative(I.getOperand(0)->getType()))
    return decodeWide(D, I);

  if (isa<ExtractElementInst, InsertElementInst>(I))
    return decodeElement(D, I);
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    Slots Both = Operand(0);
    Both.append(Operand(1));
    return map_to_vector<4>(Shuffle->getShuffleMask(), [&](int From) {
      return From < 0 ? D.undefined() : Both[From];
    });
  }
  if (const auto *Cast = dyn_cast<CastInst>(&I))
    return decodeCast(D, *Cast);
  if (isa<UnaryOperator>(I))
    return D.each({Operand(0)}, [&](ArrayRef<Slot> X) {
      Word Sign = Word{1} << (Ty->getScalarSizeInBits() - 1);
      return D.map([Sign](Word A) { return A ^ Sign; }, X[0]);
    });
  return D.each({Operand(0), Operand(1)}, [&](ArrayRef<Slot> X) {
    const auto *Compare = dyn_cast<CmpInst>(&I);
    return Compare ? emitCompare(D, *Compare, X[0], X[1])
                   : emitOperator(D, I, X[0], X[1]);
  });
}
