#include "frontend/FileSystem.h"
#include "input/Language.h"
#include "support/EmbeddedFiles.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dxstep;

namespace {

/// Asks the host for each file once, when Clang first looks for it.
class HostFileSystem : public vfs::ProxyFileSystem {
public:
  HostFileSystem(IntrusiveRefCntPtr<vfs::InMemoryFileSystem> Files, Host &H)
      : ProxyFileSystem(Files), Files(*Files), H(H) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    std::string Name = load(Path);
    if (ErrorOr<vfs::Status> Found = Files.status(Name))
      return vfs::Status::copyWithNewName(*Found, Path);
    if (!Directories.contains(Name) && !isBuiltIn(Name))
      Directories.try_emplace(Name, vfs::getNextVirtualUniqueID());
    // The host cannot list folders, and Clang looks at a folder before it looks
    // into it. So whatever is no file passes for a folder.
    auto Directory = Directories.find(Name);
    if (Directory == Directories.end())
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return vfs::Status(Path, Directory->second, {}, 0, 0, 0,
                       sys::fs::file_type::directory_file, sys::fs::all_all);
  }

  bool exists(const Twine &Path) override { return Files.exists(load(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    return vfs::File::getWithPath(Files.openFileForRead(load(Path)), Path);
  }

private:
  static bool isBuiltIn(StringRef Name) {
    return Name.consume_front(ResourceDirectory) && Name.starts_with("/");
  }

  /// Returns the name under which \p Path is in \c Files, if it exists.
  std::string load(const Twine &Path) {
    // Shaders are written on Windows, and include with backslashes.
    SmallString<128> Name(
        sys::path::convert_to_slash(Path.str(), sys::path::Style::windows));
    sys::path::remove_dots(Name, /*remove_dot_dot=*/true);
    if (isBuiltIn(Name))
      return std::string(Name);
    // The working directory is unknown, so "../a" must not become "/a".
    std::string Key = sys::path::is_absolute(Name) ? "/absolute" : "/relative";
    for (StringRef Part : split(Name, '/'))
      Key += ("/_" + Part).str();
    if (!Asked.insert(Key).second)
      return Key;
    if (std::optional<std::string> Bytes = H.readFile(Name))
      Files.addFile(Key, /*ModificationTime=*/0,
                    MemoryBuffer::getMemBufferCopy(cleanText(*Bytes), Name));
    return Key;
  }

  vfs::InMemoryFileSystem &Files;
  Host &H;
  StringSet<> Asked;
  StringMap<sys::fs::UniqueID> Directories;
};

} // namespace

static IntrusiveRefCntPtr<vfs::InMemoryFileSystem> createHeaders() {
  auto Files = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const EmbeddedFile &File : embeddedFiles())
    Files->addFile(ResourceDirectory + "/" + File.Path, /*ModificationTime=*/0,
                   MemoryBuffer::getMemBuffer(File.Content, File.Path));
  return Files;
}

IntrusiveRefCntPtr<vfs::FileSystem> dxstep::createHeaderFileSystem() {
  return createHeaders();
}

IntrusiveRefCntPtr<vfs::FileSystem> dxstep::createSourceFileSystem(Host &H) {
  return makeIntrusiveRefCnt<HostFileSystem>(createHeaders(), H);
}
