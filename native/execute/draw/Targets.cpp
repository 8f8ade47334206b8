// The output merger. It does not blend.

#include "execute/draw/Targets.h"

using namespace llvm;

namespace dxstep::exec {

Targets::Targets(Pipeline &P)
    : Colors(P.targets()), Test(P.Draw->DepthTest), Depths(&Own) {
  const Extent &Size = Colors.front()->Texture;
  Width = Size.Width;
  Height = Size.Height;
  Samples = Size.SampleCount;
  for (Buffer *B : Colors) {
    fill(B->Data.front().Bytes, 0);
    fill(B->Data.front().Marks, 0);
  }
  const size_t Count = indexOf(0, 0, Samples);
  if (P.Draw->DepthBuffer.empty()) {
    Own.resize(Count * 4);
  } else {
    Depths = &Colors.back()->Data.front();
    Colors.pop_back();
  }
  if (Test != Comparison::Greater && Test != Comparison::GreaterEqual)
    for (size_t Index = 0; Index < Count; ++Index)
      Depths->write(Index * 4, 4, floatCell(1));
}

/// NaN becomes 0.
static float clampDepth(Cell Z) {
  const auto Value = static_cast<float>(toDouble(Z.Bits, 32));
  return Value > 0 ? std::min(Value, 1.0F) : 0;
}

bool Targets::passes(size_t Index, Cell Z) const {
  const float New = clampDepth(Z);
  const auto Old = bit_cast<float>(Block::word(Depths->Bytes, Index * 4));
  return to_underlying(Test) & (New < Old ? 1 : New == Old ? 2 : 4);
}

void Targets::writeDepth(size_t Index, Cell Z) {
  Depths->write(Index * 4, 4, floatCell(clampDepth(Z), Z.Marks));
}

void Targets::write(Buffer &To, size_t Index, unsigned Channel, Cell Value) {
  const unsigned Size = To.Type.Size;
  if (Size != 4)
    Value.Bits = To.Type.convert(Value.Bits, 32, Size * 8);
  To.Data.front().write((Index * To.Channels + Channel) * Size, Size, Value);
}

} // namespace dxstep::exec
