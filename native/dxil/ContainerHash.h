// The hash in a container's header, without which Direct3D does not load it.
// hlsl-specs describes it in INF-0004.

#ifndef DXSTEP_DXIL_CONTAINERHASH_H
#define DXSTEP_DXIL_CONTAINERHASH_H

#include "api/Validation.h"

namespace dxstep {

/// \p Bytes, a whole container, with the hash that a validator gives it.
std::string withHash(llvm::StringRef Bytes);

api::HashState checkHash(llvm::StringRef Bytes);

} // namespace dxstep

#endif
