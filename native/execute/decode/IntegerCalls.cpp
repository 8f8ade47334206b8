// Functions of integers, one element at a time.

#include "execute/decode/Arithmetic.h"
#include "execute/decode/Calls.h"

using namespace llvm;
using namespace dxstep::exec;
namespace ID = llvm::Intrinsic;

using Word = uint64_t;
using Int = const APInt &;
/// The result is cut or zero-extended to the call's type.
using Function3 = APInt (*)(Int A, Int B, Int C);

static APInt count(int64_t N) { return APInt(64, N, /*isSigned=*/true); }

/// DXIL counts from the top, and gives -1 if no bit is set.
static APInt firstBitHigh(Int A) {
  return count(A.isZero() ? -1 : int64_t{A.countl_zero()});
}

template <bool Signed> static APInt extractField(Int Width, Int Offset, Int A) {
  unsigned Bits = A.getBitWidth();
  unsigned First = Offset.urem(Bits);
  unsigned Count = std::min<unsigned>(Width.urem(Bits), Bits - First);
  if (Count == 0)
    return count(0);
  APInt Field = A.extractBits(Count, First);
  return Signed ? Field.sext(Bits) : Field;
}

template <bool Signed> static APInt addPackedProducts(Int Sum, Int A, Int B) {
  APInt Result = Sum;
  for (unsigned Bit = 0; Bit + 8 <= A.getBitWidth(); Bit += 8) {
    APInt X = A.extractBits(8, Bit), Y = B.extractBits(8, Bit);
    Result += Signed ? X.getSExtValue() * Y.getSExtValue()
                     : X.getZExtValue() * Y.getZExtValue();
  }
  return Result;
}

/// A byte of 0 in the reference is masked out.
static APInt addDifferences(Int Reference, Int Source, Int Sum) {
  APInt Result = Sum;
  for (unsigned Bit = 0; Bit + 8 <= Sum.getBitWidth(); Bit += 8)
    if (const APInt Byte = Reference.extractBits(8, Bit); !Byte.isZero())
      Result = Result.uadd_sat(APIntOps::abdu(Byte, Source.extractBits(8, Bit))
                                   .zext(Sum.getBitWidth()));
  return Result;
}

static APInt multiplyAdd(Int A, Int B, Int C) { return A * B + C; }

static constexpr std::pair<ID::ID, Function3> Functions[] = {
    {ID::abs, [](Int A, Int, Int) { return A.abs(); }},
    {ID::bitreverse, [](Int A, Int, Int) { return A.reverseBits(); }},
    {ID::bswap, [](Int A, Int, Int) { return A.byteSwap(); }},
    {ID::ctlz, [](Int A, Int, Int) { return count(A.countl_zero()); }},
    {ID::cttz, [](Int A, Int, Int) { return count(A.countr_zero()); }},
    {ID::ctpop, [](Int A, Int, Int) { return count(A.popcount()); }},
    {ID::fshl, [](Int A, Int B, Int C) { return APIntOps::fshl(A, B, C); }},
    {ID::fshr, [](Int A, Int B, Int C) { return APIntOps::fshr(A, B, C); }},
    {ID::sadd_sat, [](Int A, Int B, Int) { return A.sadd_sat(B); }},
    {ID::ssub_sat, [](Int A, Int B, Int) { return A.ssub_sat(B); }},
    {ID::uadd_sat, [](Int A, Int B, Int) { return A.uadd_sat(B); }},
    {ID::usub_sat, [](Int A, Int B, Int) { return A.usub_sat(B); }},
    {ID::scmp, [](Int A, Int B, Int) { return count(A.sgt(B) - A.slt(B)); }},
    {ID::ucmp, [](Int A, Int B, Int) { return count(A.ugt(B) - A.ult(B)); }},
    {ID::dx_imad, multiplyAdd},
    {ID::dx_umad, multiplyAdd},
    {ID::dx_sclamp,
     [](Int A, Int Low, Int High) {
       return APIntOps::smin(APIntOps::smax(A, Low), High);
     }},
    {ID::dx_uclamp,
     [](Int A, Int Low, Int High) {
       return APIntOps::umin(APIntOps::umax(A, Low), High);
     }},
    {ID::dx_sign, [](Int A, Int, Int) { return count(A.sgt(0) - A.slt(0)); }},
    {ID::dx_firstbitlow,
     [](Int A, Int, Int) {
       return count(A.isZero() ? -1 : int64_t{A.countr_zero()});
     }},
    {ID::dx_firstbituhigh, [](Int A, Int, Int) { return firstBitHigh(A); }},
    {ID::dx_firstbitshigh,
     [](Int A, Int, Int) { return firstBitHigh(A.isNegative() ? ~A : A); }},
    {ID::dx_dot4add_i8packed, addPackedProducts<true>},
    {ID::dx_dot4add_u8packed, addPackedProducts<false>},
};

static Slots apply(const Builtin &B, Function3 Fn, unsigned ResultWidth) {
  unsigned Width = B.leaf(0).Width;
  auto Operand = [&](unsigned N) { return B.all(N < B.Args.size() ? N : 0); };
  return B.D.each({Operand(0), Operand(1), Operand(2)}, [&](ArrayRef<Slot> X) {
    return B.D.map(
        [=](auto... Bits) {
          return Fn(APInt(Width, Bits & lowBits(Width))...).getZExtValue() &
                 lowBits(ResultWidth);
        },
        X[0], X[1], X[2]);
  });
}

static Slots applyPair(const Builtin &B, Function3 First, Function3 Second) {
  Slots Out = apply(B, First, B.leaf(0).Width);
  Out.append(apply(B, Second, B.leaf(0).Width));
  return Out;
}

template <APInt (APInt::*Checked)(Int, bool &) const, bool Flag>
static APInt checked(Int A, Int B, Int) {
  bool Overflow = false;
  APInt Result = (A.*Checked)(B, Overflow);
  return Flag ? count(Overflow) : Result;
}

template <APInt (APInt::*Checked)(Int, bool &) const>
static Slots withOverflow(const Builtin &B) {
  return applyPair(B, checked<Checked, false>, checked<Checked, true>);
}

static Slot emitPack(const Builtin &B) {
  enum Mode : uint8_t { Truncate, ClampUnsigned, ClampSigned };
  Word How = B.number(0);
  Slot Packed = B.D.constant(0);
  for (unsigned I = 0; I < 4; ++I)
    Packed = B.D.map(
        [=, Width = B.leaf(1).Width](Word Lower, Word A) {
          int64_t X = SignExtend64(A, Width);
          if (How != Truncate)
            X = How == ClampSigned ? std::clamp<int64_t>(X, -128, 127)
                                   : std::clamp<int64_t>(X, 0, 255);
          return Lower | (X & 0xFF) << (8 * I);
        },
        Packed, B.one(1 + I));
  return Packed;
}

static Decoded decodeOperation(const Builtin &B) {
  Decoder &D = B.D;
  unsigned Width = B.result().Width;
  switch (B.Code) {
  case Op::Countbits:
    return apply(B, [](Int A, Int, Int) { return count(A.popcount()); }, Width);
  case Op::Msad:
    return apply(B, addDifferences, Width);
  case Op::Ibfe:
    return apply(B, extractField<true>, Width);
  case Op::Ubfe:
    return apply(B, extractField<false>, Width);
  case Op::Bfi:
    return Slots{D.map(
        [Width](Word Count, Word First, Word New, Word Old) {
          Word Mask = ((Word{1} << Count % Width) - 1) << First % Width;
          return ((New << First % Width & Mask) | (Old & ~Mask)) &
                 lowBits(Width);
        },
        B.one(0), B.one(1), B.one(2), B.one(3))};
  case Op::UDiv:
    return applyPair(
        B, [](Int X, Int Y, Int) { return Y.isZero() ? count(-1) : X.udiv(Y); },
        [](Int X, Int Y, Int) { return Y.isZero() ? count(-1) : X.urem(Y); });
  case Op::Pack4x8:
    return Slots{emitPack(B)};
  case Op::Unpack4x8:
    return map_to_vector<4>(seq(4U), [&](unsigned I) {
      return D.map(
          [=, Signed = B.number(0)](Word A) {
            Word Byte = A >> (8 * I) & 0xFF;
            return Signed ? SignExtend64(Byte, 8) & lowBits(Width) : Byte;
          },
          B.one(1));
    });
  default:
    return std::nullopt;
  }
}

Decoded dxstep::exec::decodeIntegerCall(const Builtin &B) {
  if (B.leaf(0).Kind != Leaf::Integer)
    return std::nullopt;
  for (auto [Known, Fn] : Functions)
    if (Known == B.ID)
      return apply(B, Fn, B.result().Width);
  Function3 LowHalf = [](Int X, Int Y, Int) { return X * Y; };
  switch (B.ID) {
  case ID::smax:
  case ID::smin:
  case ID::umax:
  case ID::umin:
    return B.D.each({B.all(0), B.all(1)}, [&](ArrayRef<Slot> X) {
      IntegerFn Fn = integerExtreme(B.ID == ID::smax || B.ID == ID::umax,
                                    B.ID == ID::smax || B.ID == ID::smin);
      return emitInteger(B.D, Fn, B.result().Width, X[0], X[1]);
    });
  case ID::sadd_with_overflow:
    return withOverflow<&APInt::sadd_ov>(B);
  case ID::uadd_with_overflow:
    return withOverflow<&APInt::uadd_ov>(B);
  case ID::ssub_with_overflow:
    return withOverflow<&APInt::ssub_ov>(B);
  case ID::usub_with_overflow:
    return withOverflow<&APInt::usub_ov>(B);
  case ID::smul_with_overflow:
    return withOverflow<&APInt::smul_ov>(B);
  case ID::umul_with_overflow:
    return withOverflow<&APInt::umul_ov>(B);
  case ID::dx_imul:
    return applyPair(
        B, [](Int X, Int Y, Int) { return APIntOps::mulhs(X, Y); }, LowHalf);
  case ID::dx_umul:
    return applyPair(
        B, [](Int X, Int Y, Int) { return APIntOps::mulhu(X, Y); }, LowHalf);
  default:
    return decodeOperation(B);
  }
}
