// Finds the functions that look like entry points, and their stages.
//
// Clang needs the profile before it parses, so this reads preprocessed tokens.

#ifndef DXSTEP_FRONTEND_ENTRYPOINTS_H
#define DXSTEP_FRONTEND_ENTRYPOINTS_H

#include "input/Options.h"
#include "llvm/TargetParser/Triple.h"

namespace dxstep {

struct EntryPoint {
  std::string Name;
  /// Unknown for a function that shows no sign of being an entry point.
  llvm::Triple::EnvironmentType Stage = llvm::Triple::UnknownEnvironment;
  /// The sign, such as "[numthreads]".
  std::string Evidence;
  /// It has a [shader] attribute.
  bool Marked = false;
};

/// Every function that the source defines at its top level, in order.
std::vector<EntryPoint> findEntryPoints(const Options &Opts, Host &H);

} // namespace dxstep

#endif
