// Half-precision values, which the host has no type for.

#include "execute/Cell.h"
#include "llvm/ADT/APFloat.h"

using namespace llvm;

double dxstep::exec::halfToDouble(uint64_t Bits) {
  return APFloat(APFloat::IEEEhalf(), APInt(16, Bits & 0xFFFF))
      .convertToDouble();
}

static uint64_t toHalf(double Value, RoundingMode Mode) {
  APFloat Half(Value);
  bool Inexact = false;
  Half.convert(APFloat::IEEEhalf(), Mode, &Inexact);
  return Half.bitcastToAPInt().getZExtValue();
}

uint64_t dxstep::exec::doubleToHalf(double Value) {
  return toHalf(Value, APFloat::rmNearestTiesToEven);
}

uint64_t dxstep::exec::truncateToHalf(double Value) {
  return std::isnan(Value) ? 0x7E00 : toHalf(Value, APFloat::rmTowardZero);
}
