// The options of DXC that Clang's driver lacks.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_DRIVEROPTIONS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_DRIVEROPTIONS_H

#include <optional>
#include <string>
#include <vector>

namespace dxstep {

struct DriverOptions {
  /// -auto-binding-space: the space of resources that name none.
  std::optional<unsigned> AutoBindingSpace;
  /// Options that would change DXC's output, and change nothing here.
  std::vector<std::string> Ignored;
};

/// Leaves in \p Args only what Clang's driver knows, and what DXC does not.
DriverOptions takeDriverOptions(std::vector<std::string> &Args);

} // namespace dxstep

#endif
