// The files that Clang can see.

#ifndef DXSTEP_FRONTEND_FILESYSTEM_H
#define DXSTEP_FRONTEND_FILESYSTEM_H

#include "support/Host.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace dxstep {

/// Clang's resource directory: hlsl.h is in its "include". Whatever lies below
/// it is not the user's own code.
inline constexpr llvm::StringLiteral ResourceDirectory = "/clang";

/// Clang's HLSL headers, which are built into the engine.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> createHeaderFileSystem();

/// The headers, and the user's files as \p H gives them.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> createSourceFileSystem(Host &H);

} // namespace dxstep

#endif
