// The releases whose spellings the upgrade tells apart.

#ifndef DXSTEP_UPGRADE_RELEASE_H
#define DXSTEP_UPGRADE_RELEASE_H

#include <cstdint>

namespace dxstep::upgrade {

/// Oldest first. A spelling is filed under the last of these that had it.
enum class Release : uint8_t {
  DXC,
  LLVM19,
  November2024,
  December2024,
  LLVM20,
  LLVM21,
  Draft2025,
  LLVM22,
};

} // namespace dxstep::upgrade

#endif
