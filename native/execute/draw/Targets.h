// The render targets and the depth buffer of a draw.

#ifndef DXSTEP_EXECUTE_DRAW_TARGETS_H
#define DXSTEP_EXECUTE_DRAW_TARGETS_H

#include "execute/inputs/Pipeline.h"

namespace dxstep::exec {

class Targets {
public:
  uint32_t Width, Height, Samples;
  std::vector<Buffer *> Colors;

  /// Clears them. \p P must have at least one.
  explicit Targets(Pipeline &P);

  /// The place of one sample in each of them.
  size_t indexOf(uint32_t X, uint32_t Y, unsigned Sample) const {
    return (size_t{Sample} * Height + Y) * Width + X;
  }
  bool passes(size_t Index, Cell Z) const;
  void writeDepth(size_t Index, Cell Z);
  /// \p Value has 32 bits.
  static void write(Buffer &To, size_t Index, unsigned Channel, Cell Value);

private:
  Comparison Test;
  Block *Depths;
  /// For inputs that name no depth buffer.
  Block Own;
};

} // namespace dxstep::exec

#endif
