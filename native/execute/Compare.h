// Tells a wrong result from one that two correct versions of a shader may give.

#ifndef DXSTEP_EXECUTE_COMPARE_H
#define DXSTEP_EXECUTE_COMPARE_H

#include "execute/Run.h"

namespace dxstep::exec {

struct Difference {
  enum Cause : uint8_t { Wrong, Rounding, UndefinedValue, Race };
  Cause Why = Wrong;
  std::string Buffer;
  /// Counted in scalars; absent for the buffer's counter.
  std::optional<size_t> Element;
  std::string Before, After;
  /// For a pixel or a vertex, the scalar in words.
  std::string Where;
  std::optional<std::array<uint32_t, 2>> Pixel;
};

/// The first difference that nothing excuses or, failing that, the first of
/// all.
llvm::Expected<std::optional<Difference>>
compare(llvm::ArrayRef<Shading> Before, llvm::ArrayRef<Shading> After,
        const Pipeline &Inputs);

} // namespace dxstep::exec

#endif
