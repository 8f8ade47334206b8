// The HLSL headers that are built into the engine (cmake/EmbedFiles.cmake).

#ifndef DXSTEP_SUPPORT_EMBEDDEDFILES_H
#define DXSTEP_SUPPORT_EMBEDDEDFILES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace dxstep {

struct EmbeddedFile {
  llvm::StringRef Path;
  /// Followed by a zero byte.
  llvm::StringRef Content;
};

llvm::ArrayRef<EmbeddedFile> embeddedFiles();

} // namespace dxstep

#endif
