// Half-precision values, which the host has no type for.

#include "execute/Cell.h"
#include "llvm/ADT/APFloat.h"

using namespace llvm;

double dxstep::exec::halfToDouble(uint64_t Bits) {
  return APFloat(APFloat::IEEEhalf(), APInt(16, Bits & 0xFFFF))
      .convertToDouble();
}

uint64_t dxstep::exec::doubleToHalf(double Value) {
  APFloat Half(Value);
  bool Inexact = false;
  Half.convert(APFloat::IEEEhalf(), APFloat::rmNearestTiesToEven, &Inexact);
  return Half.bitcastToAPInt().getZExtValue();
}
