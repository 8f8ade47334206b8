// Finds an included file as DXC does, which was made for Windows:
//
//   main.hlsl:        #include "lib\light.hlsli"   a backslash parts folders
//   lib/light.hlsli:  #include "Pick.hlsli"        finds pick.hlsli, which
//                                                  lies beside main.hlsl
//
// Clang has no hook ahead of its search, so the linker sends the search here.

#include "frontend/Diagnostics.h"
#include "frontend/FileSystem.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace dxstep;
namespace path = llvm::sys::path;

using Folders = SmallVector<StringRef>;

/// The folders of the files that are open at \p Loc, the innermost first.
static Folders includersFolders(const SourceManager &Sources,
                                SourceLocation Loc) {
  Folders Found;
  while (Loc.isValid()) {
    FileID ID = Sources.getFileID(Sources.getExpansionLoc(Loc));
    OptionalFileEntryRef File = Sources.getFileEntryRefForID(ID);
    if (!File || isBuiltIn(File->getName()))
      break;
    Found.push_back(File->getDir().getName());
    Loc = Sources.getIncludeLoc(ID);
  }
  return Found;
}

static OptionalFileEntryRef search(Preprocessor &PP, Host &H, StringRef Name,
                                   ArrayRef<StringRef> In, bool AnyCase) {
  for (StringRef Folder : In) {
    std::string Path = normalizePath(
        path::is_absolute(Name) ? Twine(Name) : Folder + "/" + Name);
    if (std::optional<std::string> Found = H.findFile(Path, AnyCase))
      return PP.getFileManager().getOptionalFileRef(AnyCase ? *Found : Path);
  }
  return std::nullopt;
}

static OptionalFileEntryRef
findInclude(Preprocessor &PP, SourceFileSystem &Files, SourceLocation Loc,
            StringRef Name, bool IsAngled,
            llvm::function_ref<OptionalFileEntryRef()> AskClang) {
  Folders Open = includersFolders(PP.getSourceManager(), Loc);
  if (Open.empty() || (!Files.SearchesAsDXC && !Files.OtherIncludes))
    return AskClang();
  if (IsAngled)
    Open.clear();

  OptionalFileEntryRef Near =
      search(PP, Files.host(), Name, Open, /*AnyCase=*/false);
  if (Near && Files.SearchesAsDXC)
    return Near;
  OptionalFileEntryRef Found = AskClang();
  if (Files.OtherIncludes && Found && Near && *Found != *Near)
    Files.OtherIncludes->emplace_back(Loc, Near->getName());
  if (Found || !Files.SearchesAsDXC)
    return Found;

  for (const DirectoryLookup &Dir : PP.getHeaderSearchInfo().search_dir_range())
    Open.push_back(Dir.getName());
  Found = search(PP, Files.host(), Name, Open, /*AnyCase=*/true);
  if (Found)
    warnAt(PP.getDiagnostics(), Loc,
           "'" + Name + "' differs in case from the file '" + Found->getName() +
               "', so only Windows finds it");
  return Found;
}

// clang-format off
#define LOOKUP_FILE "_ZN5clang12Preprocessor10LookupFileENS_14SourceLocationEN4llvm9StringRefEbNS_6detail21SearchDirIteratorImplILb1EEEPKNS_9FileEntryEPS6_PNS2_15SmallVectorImplIcEESD_PNS_9ModuleMap11KnownHeaderEPbSH_bbb"
// clang-format on

using LookupFile = OptionalFileEntryRef(
    Preprocessor &, SourceLocation, StringRef, bool, ConstSearchDirIterator,
    const FileEntry *, ConstSearchDirIterator *, SmallVectorImpl<char> *,
    SmallVectorImpl<char> *, ModuleMap::KnownHeader *, bool *, bool *, bool,
    bool, bool);
LookupFile realLookupFile asm("__real_" LOOKUP_FILE);
LookupFile wrappedLookupFile asm("__wrap_" LOOKUP_FILE);

OptionalFileEntryRef wrappedLookupFile(
    Preprocessor &PP, SourceLocation Loc, StringRef Spelled, bool IsAngled,
    ConstSearchDirIterator FromDir, const FileEntry *FromFile,
    ConstSearchDirIterator *CurDir, SmallVectorImpl<char> *SearchPath,
    SmallVectorImpl<char> *RelativePath, ModuleMap::KnownHeader *Module,
    bool *IsMapped, bool *IsFrameworkFound, bool SkipCache, bool OpenFile,
    bool CacheFailures) {
  std::string Name = path::convert_to_slash(Spelled, path::Style::windows);
  auto AskClang = [&] {
    return realLookupFile(PP, Loc, Name, IsAngled, FromDir, FromFile, CurDir,
                          SearchPath, RelativePath, Module, IsMapped,
                          IsFrameworkFound, SkipCache, OpenFile, CacheFailures);
  };
  FileManager &Manager = PP.getFileManager();
  auto *Files = dyn_cast<SourceFileSystem>(&Manager.getVirtualFileSystem());
  // The two From are set for #include_next.
  OptionalFileEntryRef File =
      Files && !FromDir && !FromFile
          ? findInclude(PP, *Files, Loc, Name, IsAngled, AskClang)
          : AskClang();
  if (!File || isBuiltIn(File->getName()))
    return File;
  // Messages and tables name the file, so lib/../a.h must become a.h.
  std::string Normal = normalizePath(File->getName());
  return Normal == path::remove_leading_dotslash(File->getName())
             ? File
             : Manager.getOptionalFileRef(Normal);
}
