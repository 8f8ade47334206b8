// Sets Clang up for a view, as it was set up for the run.

#include "driver/views/View.h"
#include "driver/Preamble.h"
#include "driver/ResolveOptions.h"
#include "extensions/Extensions.h"
#include "frontend/FileSystem.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dxstep;

clang::PresumedLoc dxstep::findUserPlace(const clang::SourceManager &Sources,
                                         clang::SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  clang::OptionalFileEntryRef File = Sources.getFileEntryRefForID(
      Sources.getFileID(Sources.getExpansionLoc(Loc)));
  if (!File)
    return {};
  if (StringRef Name = File->getName();
      Name.consume_front(ResourceDirectory) && Name.starts_with('/'))
    return {};
  return Sources.getPresumedLoc(Loc, /*UseLineDirectives=*/false);
}

api::Declared dxstep::describePlace(clang::PresumedLoc Place) {
  if (Place.isInvalid())
    return {};
  return {.File = sys::path::remove_leading_dotslash(Place.getFilename()).str(),
          .Line = Place.getLine()};
}

Error dxstep::runView(const api::SourceRequest &Request, Host &H,
                      function_ref<void(Frontend &)> Look, bool OnlyParses) {
  Expected<Options> Opts = resolveOptions(Request.File, Request.Args, H);
  if (!Opts)
    return Opts.takeError();
  if (Preamble *Ready = OnlyParses ? findPreamble(*Opts, Request.Extended,
                                                  /*Located=*/false, H)
                                   : nullptr) {
    Look(*Ready->Clang);
    return Error::success();
  }
  if (Opts->Lang != Language::HLSL)
    return createStringError("the input is not HLSL");
  std::unique_ptr<Hooks> Extra =
      Request.Extended ? createExtensions() : std::make_unique<Hooks>();
  std::unique_ptr<Frontend> Clang =
      Frontend::create(*Opts, H, *Extra, [](const Diagnostic &) {});
  if (!Clang)
    return createStringError("Clang does not accept these options");
  Look(*Clang);
  return Error::success();
}
