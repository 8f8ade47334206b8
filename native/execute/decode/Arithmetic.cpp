// Where LLVM gives poison, these give D3D's value and mark it as undefined.

#include "execute/decode/Arithmetic.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxstep::exec;

using Word = uint64_t;

static Cell divide(Word A, Word B, unsigned Width, bool Signed, bool Rest) {
  if (B == 0)
    return {~Word{0}, Undefined};
  if (!Signed)
    return Rest ? A % B : A / B;
  int64_t X = SignExtend64(A, Width);
  int64_t Y = SignExtend64(B, Width);
  if (Y == -1 && X == minIntN(Width))
    return {Rest ? 0 : A, Undefined};
  return Rest ? X % Y : X / Y;
}

static Cell shifted(Word Result, Word Count, unsigned Width) {
  return {Result, Count < Width ? 0U : Undefined};
}

IntegerFn dxstep::exec::integerOperator(unsigned Opcode) {
  switch (Opcode) {
  case Instruction::Add:
    return [](Word A, Word B, unsigned) { return Cell(A + B); };
  case Instruction::Sub:
    return [](Word A, Word B, unsigned) { return Cell(A - B); };
  case Instruction::Mul:
    return [](Word A, Word B, unsigned) { return Cell(A * B); };
  case Instruction::And:
    return [](Word A, Word B, unsigned) { return Cell(A & B); };
  case Instruction::Or:
    return [](Word A, Word B, unsigned) { return Cell(A | B); };
  case Instruction::Xor:
    return [](Word A, Word B, unsigned) { return Cell(A ^ B); };
  case Instruction::UDiv:
    return [](Word A, Word B, unsigned W) {
      return divide(A, B, W, false, false);
    };
  case Instruction::SDiv:
    return
        [](Word A, Word B, unsigned W) { return divide(A, B, W, true, false); };
  case Instruction::URem:
    return
        [](Word A, Word B, unsigned W) { return divide(A, B, W, false, true); };
  case Instruction::SRem:
    return
        [](Word A, Word B, unsigned W) { return divide(A, B, W, true, true); };
  case Instruction::Shl:
    return [](Word A, Word B, unsigned W) { return shifted(A << B % W, B, W); };
  case Instruction::LShr:
    return [](Word A, Word B, unsigned W) { return shifted(A >> B % W, B, W); };
  case Instruction::AShr:
    return [](Word A, Word B, unsigned W) {
      return shifted(SignExtend64(A, W) >> B % W, B, W);
    };
  default:
    return nullptr;
  }
}

static double add(double A, double B, double) { return A + B; }
static double subtract(double A, double B, double) { return A - B; }
static double multiply(double A, double B, double) { return A * B; }

FloatFn dxstep::exec::floatOperator(unsigned Opcode) {
  switch (Opcode) {
  case Instruction::FAdd:
    return add;
  case Instruction::FSub:
    return subtract;
  case Instruction::FMul:
    return multiply;
  case Instruction::FDiv:
    return [](double A, double B, double) { return A / B; };
  case Instruction::FRem:
    return [](double A, double B, double) { return std::fmod(A, B); };
  default:
    return nullptr;
  }
}

template <bool Max, bool Signed>
static Cell extreme(Word A, Word B, unsigned Width) {
  bool Less = Signed ? SignExtend64(A, Width) < SignExtend64(B, Width) : A < B;
  return Less == Max ? B : A;
}

IntegerFn dxstep::exec::integerExtreme(bool Max, bool Signed) {
  if (Max)
    return Signed ? extreme<true, true> : extreme<true, false>;
  return Signed ? extreme<false, true> : extreme<false, false>;
}

FloatFn dxstep::exec::floatExtreme(bool Max) {
  if (Max)
    return [](double A, double B, double) { return std::fmax(A, B); };
  return [](double A, double B, double) { return std::fmin(A, B); };
}

Slot dxstep::exec::emitInteger(Decoder &D, IntegerFn Fn, unsigned Width, Slot A,
                               Slot B) {
  return D.map(
      [Fn, Width, Mask = lowBits(Width)](Word X, Word Y) {
        Cell Result = Fn(X, Y, Width);
        Result.Bits &= Mask;
        return Result;
      },
      A, B);
}

static FastMathFlags currentFlags(const Decoder &D) {
  const auto *Op = dyn_cast<FPMathOperator>(D.Current);
  return Op ? Op->getFastMathFlags() : FastMathFlags();
}

uint8_t dxstep::exec::nonFiniteMark(const Decoder &D) {
  FastMathFlags Flags = currentFlags(D);
  return Flags.noNaNs() || Flags.noInfs() ? NonFinite : 0;
}

/// Moves an inexact result by one place. The first two ways of rounding move
/// all results alike, and the others each at random.
static Word roundOtherwise(Word Bits, double Exact, unsigned Width, Slot Site,
                           uint32_t Way) {
  double Rounded = toDouble(Bits, Width);
  bool Inexact = Width == 64 ? Exact != std::trunc(Exact) : Rounded != Exact;
  if (!Inexact || !std::isfinite(Rounded) || Rounded == 0)
    return Bits;
  Word Mixed = ((Bits + Site) * (2 * Way + 1) + Way) * 0x9E3779B97F4A7C15;
  return (Way <= 2 ? Way == 1 : Mixed >> 63) ? Bits + 1 : Bits - 1;
}

namespace {
struct FloatOperation {
  FloatFn Fn;
  unsigned Width;
  /// The result may be rounded either way.
  bool Loose;
  uint8_t Beyond;
  Slot Out;
  std::array<Slot, 3> In;

  LLVM_ATTRIBUTE_NOINLINE Cell compute(Machine &M, Cell A, Cell B,
                                       Cell C) const;
  /// \p Known is Fn where that is worth inlining, and else null.
  template <FloatFn Known> void run(Wave &W) const;
};
} // namespace

Cell FloatOperation::compute(Machine &M, Cell A, Cell B, Cell C) const {
  for (Cell *Operand : {&A, &B, &C})
    *Operand = flushed(*Operand, Width);
  double X = toDouble(A.Bits, Width);
  double Y = toDouble(B.Bits, Width);
  double Exact = Fn(X, Y, toDouble(C.Bits, Width));
  Cell Result(fromDouble(Exact, Width), A.Marks | B.Marks | C.Marks);
  if (Beyond && !std::isfinite(X + Y + toDouble(Result.Bits, Width)))
    Result.Marks |= Beyond;
  if (M.Asked.Rounding && Loose) {
    Word Other =
        roundOtherwise(Result.Bits, Exact, Width, Out, M.Asked.Rounding);
    M.Result.RoundedOtherwise |= std::exchange(Result.Bits, Other) != Other;
  }
  return flushed(Result, Width);
}

/// A 32-bit float that is normal or zero.
static bool isOrdinary(uint32_t Bits) {
  Bits <<= 1;
  return Bits - 0x01000000 < 0xFE000000 || Bits == 0;
}

template <FloatFn Known> void FloatOperation::run(Wave &W) const {
  Cell *Result = W[Out];
  const Cell *A = W[In[0]], *B = W[In[1]], *C = W[In[2]];
  const bool Plain = Width == 32 && !W.M.Asked.Rounding;
  FloatFn Apply = Known;
  if (!Apply)
    Apply = Fn;
  for (unsigned Lane : W.Active) {
    const uint32_t X = A[Lane].Bits, Y = B[Lane].Bits, Z = C[Lane].Bits;
    if (Plain && isOrdinary(X) && isOrdinary(Y) && isOrdinary(Z)) {
      const auto Bits = bit_cast<uint32_t>(static_cast<float>(
          Apply(bit_cast<float>(X), bit_cast<float>(Y), bit_cast<float>(Z))));
      if (isOrdinary(Bits)) {
        Result[Lane] =
            Cell(Bits, A[Lane].Marks | B[Lane].Marks | C[Lane].Marks);
        continue;
      }
    }
    Result[Lane] = compute(W.M, A[Lane], B[Lane], C[Lane]);
  }
}

Slot dxstep::exec::emitFloat(Decoder &D, FloatFn Fn, unsigned Width,
                             ArrayRef<Slot> Operands) {
  FastMathFlags Flags = currentFlags(D);
  // D3D's functions are approximations, whatever the flags.
  bool Loose = isa<CallInst>(D.Current) || Flags.allowReassoc() ||
               Flags.allowReciprocal() || Flags.allowContract();
  const FloatOperation Op{
      Fn,
      Width,
      Loose,
      nonFiniteMark(D),
      D.fresh(1).front(),
      {Operands.front(), Operands[Operands.size() / 2], Operands.back()}};
  if (Fn == add)
    D.emit([Op](Wave &W) { Op.run<add>(W); });
  else if (Fn == subtract)
    D.emit([Op](Wave &W) { Op.run<subtract>(W); });
  else if (Fn == multiply)
    D.emit([Op](Wave &W) { Op.run<multiply>(W); });
  else
    D.emit([Op](Wave &W) { Op.run<nullptr>(W); });
  return Op.Out;
}

Slot dxstep::exec::emitFloatCast(Decoder &D, Slot Value, unsigned From,
                                 unsigned To) {
  return D.map([=](Word A) { return fromDouble(toDouble(A, From), To); },
               Value);
}

Slot dxstep::exec::emitFloatToInteger(Decoder &D, Slot Value, unsigned From,
                                      unsigned To, bool Signed,
                                      uint8_t Beyond) {
  double Limit = std::ldexp(1.0, static_cast<int>(To - Signed));
  return D.map(
      [=](Word A) -> Cell {
        double X = std::trunc(toDouble(A, From));
        if (std::isnan(X))
          return {0, Beyond};
        if (X >= Limit)
          return {lowBits(To) >> Signed, Beyond};
        if (X < (Signed ? -Limit : 0))
          return {Signed ? Word{1} << (To - 1) : 0, Beyond};
        return (X < 0 ? -static_cast<Word>(-X) : static_cast<Word>(X)) &
               lowBits(To);
      },
      Value);
}

Slot dxstep::exec::emitSelect(Decoder &D, Slot Condition, Slot IfTrue,
                              Slot IfFalse) {
  return D.perThread(
      [](Machine &, Thread &, Cell On, Cell A, Cell B) {
        Cell Chosen = On.Bits ? A : B;
        Chosen.Marks |= On.Marks;
        return Chosen;
      },
      Condition, IfTrue, IfFalse);
}

bool dxstep::exec::isNative(const Type *Ty) {
  const Type *Scalar = Ty->getScalarType();
  if (Scalar->isFloatingPointTy())
    return Scalar->isHalfTy() || Scalar->isFloatTy() || Scalar->isDoubleTy();
  return !Ty->isScalableTy() && Scalar->getScalarSizeInBits() <= 64;
}
