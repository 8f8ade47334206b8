// Tells a wrong result from one that two correct versions of a shader may give.

#ifndef DXSTEP_EXECUTE_COMPARE_H
#define DXSTEP_EXECUTE_COMPARE_H

#include "execute/machine/Machine.h"

namespace dxstep::exec {

struct Difference {
  enum Cause : uint8_t { Wrong, Rounding, UndefinedValue, Race };
  Cause Why = Wrong;
  std::string Buffer;
  /// Counted in scalars; absent for the buffer's counter.
  std::optional<size_t> Element;
  std::string Before, After;
};

/// The first difference that nothing excuses or, failing that, the first of
/// all.
llvm::Expected<std::optional<Difference>> compare(const Program &Before,
                                                  const Program &After,
                                                  const Pipeline &Inputs,
                                                  const Settings &Asked);

} // namespace dxstep::exec

#endif
