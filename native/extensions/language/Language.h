// The HLSL that DXC accepts and Clang does not yet: modifiers, attributes,
// intrinsics, conversions, older language versions and options.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_LANGUAGE_H
#define DXSTEP_EXTENSIONS_LANGUAGE_LANGUAGE_H

#include "extensions/language/DriverOptions.h"
#include "support/Hooks.h"
#include "llvm/ADT/StringSet.h"

namespace dxstep {

struct LanguageFindings {
  DriverOptions Taken;
  /// The resources that have a register().
  llvm::StringSet<> ExplicitSpaces;
  /// What was rewritten, a line for each.
  std::vector<std::string> Notes;
};

std::unique_ptr<Hooks> createLanguageHooks(LanguageFindings &Found);

} // namespace dxstep

#endif
