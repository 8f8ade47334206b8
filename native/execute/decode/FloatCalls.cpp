// Functions of floats, one element at a time.

#include "execute/decode/Arithmetic.h"
#include "execute/decode/Calls.h"
#include "llvm/ADT/APFloat.h"

using namespace llvm;
using namespace dxstep::exec;
namespace ID = llvm::Intrinsic;

template <double (*Fn)(double)> static double unary(double X, double, double) {
  return Fn(X);
}

static double clampFloat(double X, double Low, double High) {
  return std::fmin(std::fmax(X, Low), High);
}

static constexpr std::pair<ID::ID, FloatFn> Functions[] = {
    {ID::acos, unary<std::acos>},
    {ID::asin, unary<std::asin>},
    {ID::atan, unary<std::atan>},
    {ID::ceil, unary<std::ceil>},
    {ID::cos, unary<std::cos>},
    {ID::cosh, unary<std::cosh>},
    {ID::exp, unary<std::exp>},
    {ID::exp2, unary<std::exp2>},
    {ID::floor, unary<std::floor>},
    {ID::log, unary<std::log>},
    {ID::log10, unary<std::log10>},
    {ID::log2, unary<std::log2>},
    {ID::nearbyint, unary<std::rint>},
    {ID::rint, unary<std::rint>},
    {ID::round, unary<std::round>},
    {ID::roundeven, unary<std::rint>},
    {ID::sin, unary<std::sin>},
    {ID::sinh, unary<std::sinh>},
    {ID::sqrt, unary<std::sqrt>},
    {ID::tan, unary<std::tan>},
    {ID::tanh, unary<std::tanh>},
    {ID::trunc, unary<std::trunc>},
    {ID::canonicalize, [](double X, double, double) { return X; }},
    {ID::exp10, [](double X, double, double) { return std::pow(10, X); }},
    {ID::atan2, [](double Y, double X, double) { return std::atan2(Y, X); }},
    {ID::pow, [](double X, double Y, double) { return std::pow(X, Y); }},
    {ID::copysign,
     [](double X, double Y, double) { return std::copysign(X, Y); }},
    {ID::maximum,
     [](double X, double Y, double) {
       return std::isunordered(X, Y) ? X + Y : std::fmax(X, Y);
     }},
    {ID::minimum,
     [](double X, double Y, double) {
       return std::isunordered(X, Y) ? X + Y : std::fmin(X, Y);
     }},
    {ID::fma, [](double X, double Y, double Z) { return std::fma(X, Y, Z); }},
    {ID::fmuladd, [](double X, double Y, double Z) { return X * Y + Z; }},
    {ID::dx_degrees,
     [](double X, double, double) { return X * 180 / numbers::pi; }},
    {ID::dx_radians,
     [](double X, double, double) { return X * numbers::pi / 180; }},
    {ID::dx_frac, [](double X, double, double) { return X - std::floor(X); }},
    {ID::dx_lerp, [](double X, double Y, double S) { return X + S * (Y - X); }},
    {ID::dx_nclamp, clampFloat},
    {ID::dx_rsqrt, [](double X, double, double) { return 1 / std::sqrt(X); }},
    {ID::dx_saturate,
     [](double X, double, double) { return clampFloat(X, 0, 1); }},
    {ID::dx_step,
     [](double Edge, double X, double) { return X < Edge ? 0.0 : 1.0; }},
};

static FloatFn functionOf(ID::ID Which) {
  if (is_contained({ID::maxnum, ID::maximumnum}, Which))
    return floatExtreme(/*Max=*/true);
  if (is_contained({ID::minnum, ID::minimumnum}, Which))
    return floatExtreme(/*Max=*/false);
  for (auto [Known, Fn] : Functions)
    if (Known == Which)
      return Fn;
  return nullptr;
}

static std::optional<uint64_t> classesTested(const Builtin &B) {
  if (B.Code == Op::IsFinite)
    return fcFinite;
  if (B.Code == Op::IsNormal)
    return fcNormal;
  if (B.ID == ID::dx_isinf)
    return fcInf;
  if (B.ID == ID::dx_isnan)
    return fcNan;
  if (B.ID == ID::is_fpclass)
    return B.number(1);
  return std::nullopt;
}

static FPClassTest classify(uint64_t Bits, unsigned Width) {
  const fltSemantics &Kind = Width == 16   ? APFloat::IEEEhalf()
                             : Width == 32 ? APFloat::IEEEsingle()
                                           : APFloat::IEEEdouble();
  return APFloat(Kind, APInt(Width, Bits)).classify();
}

Decoded dxstep::exec::decodeFloatCall(const Builtin &B) {
  Decoder &D = B.D;
  unsigned Width = B.leaf(0).Width;
  auto Each = [&](auto Fn) {
    return D.each({B.all(0)},
                  [&](ArrayRef<Slot> X) { return D.map(Fn, X[0]); });
  };
  if (B.Code >= Op::BitcastI16toF16 && B.Code <= Op::BitcastF64toI64)
    return B.all(0);
  if (B.Code == Op::LegacyDoubleToFloat)
    return Slots{emitFloatCast(D, B.one(0), 64, 32)};
  if (B.Code == Op::LegacyDoubleToSInt32 || B.Code == Op::LegacyDoubleToUInt32)
    return Slots{emitFloatToInteger(
        D, B.one(0), 64, 32, B.Code == Op::LegacyDoubleToSInt32, /*Beyond=*/0)};
  if (B.ID == ID::dx_legacyf16tof32)
    return Each([](uint64_t A) { return fromDouble(halfToDouble(A), 32); });
  if (B.ID == ID::dx_asdouble)
    return D.each({B.all(0), B.all(1)}, [&](ArrayRef<Slot> X) {
      return D.map([](uint64_t Low, uint64_t High) { return High << 32 | Low; },
                   X[0], X[1]);
    });
  if (B.leaf(0).Kind != Leaf::Float)
    return std::nullopt;

  if (FloatFn Fn = functionOf(B.ID)) {
    SmallVector<Slots, 3> Operands;
    for (unsigned N = 0; N < B.Args.size(); ++N)
      Operands.push_back(B.all(N));
    return D.each(Operands, [&](ArrayRef<Slot> X) {
      const Slot Result = emitFloat(D, Fn, Width, X);
      if (B.ID != ID::dx_frac)
        return Result;
      // The fraction of a tiny negative number would round to 1.
      return D.map(
          [One = fromDouble(1, Width)](uint64_t A) { return A - (A == One); },
          Result);
    });
  }
  if (std::optional<uint64_t> Classes = classesTested(B))
    return Each([Width, Wanted = *Classes](uint64_t A) {
      return uint64_t{(classify(A, Width) & Wanted) != 0};
    });
  switch (B.ID) {
  case ID::fabs:
    return Each([Width](uint64_t A) { return A & lowBits(Width - 1); });
  case ID::dx_sign:
    return Each([Width](uint64_t A) {
      double X = toDouble(flushed(A, Width).Bits, Width);
      return X < 0 ? lowBits(32) : uint64_t{X > 0};
    });
  case ID::dx_legacyf32tof16:
    return Each(
        [Width](uint64_t A) { return truncateToHalf(toDouble(A, Width)); });
  case ID::dx_splitdouble: {
    Slots Halves = Each([](uint64_t A) { return A & lowBits(32); });
    Halves.append(Each([](uint64_t A) { return A >> 32; }));
    return Halves;
  }
  case ID::powi:
  case ID::ldexp:
    return D.each({B.all(0), B.all(1)}, [&](ArrayRef<Slot> X) {
      return D.map(
          [Width, Power = B.ID == ID::powi,
           From = B.leaf(1).Width](uint64_t A, uint64_t N) {
            double Base = toDouble(A, Width);
            auto Exponent = static_cast<int>(SignExtend64(N, From));
            return fromDouble(Power ? std::pow(Base, Exponent)
                                    : std::ldexp(Base, Exponent),
                              Width);
          },
          X[0], X[1]);
    });
  case ID::fptosi_sat:
  case ID::fptoui_sat:
    return D.each({B.all(0)}, [&](ArrayRef<Slot> X) {
      return emitFloatToInteger(D, X[0], Width, B.result().Width,
                                B.ID == ID::fptosi_sat, /*Beyond=*/0);
    });
  default:
    return std::nullopt;
  }
}
