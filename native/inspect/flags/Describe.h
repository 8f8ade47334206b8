// The flags of a step as the tables give them.

#ifndef DXSTEP_INSPECT_FLAGS_DESCRIBE_H
#define DXSTEP_INSPECT_FLAGS_DESCRIBE_H

#include "api/Flags.h"
#include "inspect/StepView.h"

namespace dxstep {

struct FlagsReport {
  api::Flags Flags;
  /// The steps whose located twins would give a cause its source line.
  llvm::SmallVector<int64_t, 2> WantedSources;
};

/// \p Unlowered is an earlier step, if LLVM's analysis cannot run on \p Now.
/// \p Features is the container's SFI0 part, if there is one.
FlagsReport describeFlags(const StepView &Now, const StepView *Unlowered,
                          const DeclarationIndex &Declared,
                          std::optional<uint64_t> Features);

} // namespace dxstep

#endif
