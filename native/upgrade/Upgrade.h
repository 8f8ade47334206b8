// Rewrites DirectX IR of earlier releases in the spelling of this LLVM.

#ifndef DXSTEP_UPGRADE_UPGRADE_H
#define DXSTEP_UPGRADE_UPGRADE_H

#include "input/Places.h"
#include "upgrade/LoadIR.h"

namespace dxstep {

/// DXC aligns i8 to 32 bits, which LLVM no longer parses. Gives the layout to
/// read in its place, if \p Layout is DXC's.
std::optional<std::string> upgradeDxcLayout(llvm::StringRef Layout);

/// Upgrades \c Loaded.M, which need not verify, and fills in the other fields.
/// A module with no sign of age is left untouched. \p WrittenLayout is the data
/// layout that the input named, or "".
llvm::Error upgradeModule(LoadedIR &Loaded, llvm::StringRef WrittenLayout,
                          Places &Where);

} // namespace dxstep

#endif
