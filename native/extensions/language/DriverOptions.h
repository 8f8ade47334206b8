// The options of DXC that only a run with extensions carries out.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_DRIVEROPTIONS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_DRIVEROPTIONS_H

#include <optional>
#include <string>
#include <vector>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace dxstep {

struct DriverOptions {
  /// -auto-binding-space: the space of resources that name none.
  std::optional<unsigned> AutoBindingSpace;
  /// -Gis: arithmetic is done as it is written.
  bool IEEEStrict = false;

  /// Also makes #include look where DXC does.
  void applyTo(clang::CompilerInstance &Compiler) const;
};

/// Takes those options out of \p Args.
DriverOptions takeDriverOptions(std::vector<std::string> &Args);

} // namespace dxstep

#endif
