// The files that Clang can see.

#ifndef DXSTEP_FRONTEND_FILESYSTEM_H
#define DXSTEP_FRONTEND_FILESYSTEM_H

#include "support/Host.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace dxstep {

/// Clang's resource directory: hlsl.h is in its "include".
inline constexpr llvm::StringLiteral ResourceDirectory = "/clang";

/// Whether \p Path is one of Clang's headers or of ours, and not the user's.
bool isBuiltIn(llvm::StringRef Path);

/// \p Path with slashes for backslashes, no "." and no ".." but at the start.
std::string normalizePath(const llvm::Twine &Path);

/// Clang's HLSL headers, which are built into the engine.
llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem>
createHeaderFileSystem();

/// The headers, and the user's files. The host is asked for each of those once,
/// when Clang first looks for it.
class SourceFileSystem
    : public llvm::RTTIExtends<SourceFileSystem, llvm::vfs::ProxyFileSystem> {
public:
  static const char ID;
  /// An included file is looked for where DXC looks (see Includes.cpp).
  bool SearchesAsDXC = false;
  /// If not, this is given each #include that DXC would take another file for.
  std::vector<std::pair<clang::SourceLocation, std::string>> *OtherIncludes =
      nullptr;

  explicit SourceFileSystem(Host &H)
      : RTTIExtends(createHeaderFileSystem()), H(H) {}

  Host &host() const { return H; }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

private:
  std::string load(const llvm::Twine &Path);

  Host &H;
  llvm::StringMap<llvm::sys::fs::UniqueID> Directories;
};

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> createSourceFileSystem(Host &H);

} // namespace dxstep

#endif
