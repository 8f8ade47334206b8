#include "frontend/FileSystem.h"
#include "input/Language.h"
#include "support/EmbeddedFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dxstep;

const char SourceFileSystem::ID = 0;

bool dxstep::isBuiltIn(StringRef Path) {
  return Path.consume_front(ResourceDirectory) && Path.starts_with("/");
}

std::string dxstep::normalizePath(const Twine &Path) {
  SmallString<128> Name(
      sys::path::convert_to_slash(Path.str(), sys::path::Style::windows));
  sys::path::remove_dots(Name, /*remove_dot_dot=*/true);
  return std::string(Name);
}

ErrorOr<vfs::Status> SourceFileSystem::status(const Twine &Path) {
  std::string Key = load(Path);
  if (ErrorOr<vfs::Status> Found = getUnderlyingFS().status(Key))
    return vfs::Status::copyWithNewName(*Found, Path);
  if (isBuiltIn(Key))
    return std::make_error_code(std::errc::no_such_file_or_directory);
  // The host cannot list folders, and Clang looks at a folder before it looks
  // into it. So whatever is no file passes for a folder.
  auto Directory = Directories.try_emplace(Key, vfs::getNextVirtualUniqueID());
  return vfs::Status(Path, Directory.first->second, {}, 0, 0, 0,
                     sys::fs::file_type::directory_file, sys::fs::all_all);
}

bool SourceFileSystem::exists(const Twine &Path) {
  return getUnderlyingFS().exists(load(Path));
}

ErrorOr<std::unique_ptr<vfs::File>>
SourceFileSystem::openFileForRead(const Twine &Path) {
  return vfs::File::getWithPath(getUnderlyingFS().openFileForRead(load(Path)),
                                Path);
}

/// Returns the name under which \p Path is in memory, if it exists.
std::string SourceFileSystem::load(const Twine &Path) {
  std::string Spelled = normalizePath(Path);
  if (isBuiltIn(Spelled))
    return Spelled;
  // A file has one key, or #pragma once would take it for two. The key has no
  // folders, since "../a" must not become "/a".
  std::optional<std::string> Name = H.findFile(Spelled, /*AnyCase=*/false);
  std::string Key = "/_" + toHex(Name.value_or(Spelled));
  auto &Files = cast<vfs::InMemoryFileSystem>(getUnderlyingFS());
  if (Name && !Files.exists(Key))
    if (std::optional<std::string> Bytes = H.readFile(*Name))
      Files.addFile(Key, /*ModificationTime=*/0,
                    MemoryBuffer::getMemBufferCopy(cleanText(*Bytes), Spelled));
  return Key;
}

IntrusiveRefCntPtr<vfs::InMemoryFileSystem> dxstep::createHeaderFileSystem() {
  auto Files = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const EmbeddedFile &File : embeddedFiles())
    Files->addFile(ResourceDirectory + "/" + File.Path, /*ModificationTime=*/0,
                   MemoryBuffer::getMemBuffer(File.Content, File.Path));
  return Files;
}

IntrusiveRefCntPtr<vfs::FileSystem> dxstep::createSourceFileSystem(Host &H) {
  return makeIntrusiveRefCnt<SourceFileSystem>(H);
}
