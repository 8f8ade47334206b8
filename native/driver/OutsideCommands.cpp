// What running another compiler needs from the engine.

#include "api/BasicTypesCommand.h"
#include "api/ResolveCommand.h"
#include "driver/DescribeOptions.h"
#include "driver/ResolveOptions.h"
#include "frontend/FileSystem.h"
#include "input/Arguments.h"
#include "input/DXCOptions.h"
#include "input/IRTokens.h"
#include "support/Command.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace dxstep;

/// The IR may be of a later release, so it is not parsed.
static std::string findWrittenTriple(const Options &Opts) {
  if (Opts.Lang != Language::IR)
    return expectedToOptional(
               getBitcodeTargetTriple(MemoryBufferRef(Opts.Source, Opts.File)))
        .value_or("");
  LLVMContext Context;
  for (IRTokens T(Opts.Source, Context); T.next();)
    if (T.previous() == lltok::kw_triple && T.next())
      return T->getStrVal();
  return "";
}

static std::string findTriple(const Options &Opts) {
  if (std::optional<Triple> Given = parseProfile(Opts.Profile))
    return Given->str();
  if (!Opts.Triple.empty())
    return Triple::normalize(Opts.Triple);
  const std::string Written = findWrittenTriple(Opts);
  return Written.empty() ? sys::getDefaultTargetTriple() : Written;
}

/// The options that the built-in compiler ignores, or carries out by itself.
static std::vector<std::vector<std::string>>
findOthers(ArrayRef<std::string> Words) {
  std::vector<std::vector<std::string>> Found;
  while (!Words.empty()) {
    const std::optional<DXCOptionMatch> Match = findDXCOption(Words.front());
    size_t Count =
        is_contained({"-Xclang", "-mllvm"}, StringRef(Words.front())) ? 2 : 1;
    if (Match) {
      const auto [Row, Name, Joined] = *Match;
      Count = 1 + Row->Values - (Row->Values && !Joined.empty());
      if (Row->How != Treatment::Forward && Row->How != Treatment::Output &&
          !is_contained({"T", "E", "O", "Vn"}, Name)) {
        std::vector<std::string> &Option = Found.emplace_back();
        Option.push_back(("-" + Name + (Row->Values ? "" : Joined)).str());
        if (Row->Values && !Joined.empty())
          Option.push_back(Joined.str());
        append_range(Option, Words.take_front(Count).drop_front());
      }
    }
    Words = Words.drop_front(std::min(Count, Words.size()));
  }
  return Found;
}

static Expected<api::ResolvedOptions> resolve(const api::SourceRequest &Request,
                                              Host &H) {
  Expected<Options> Opts = resolveOptions(Request.File, Request.Args, H);
  if (!Opts)
    return Opts.takeError();
  Expected<Arguments> Given = parseArguments(Request.Args, H);
  if (!Given)
    return Given.takeError();

  api::ResolvedOptions Result;
  Result.Options =
      describeOptions(*Opts, findTriple(*Opts), Opts->OptLevel.value_or(0));
  if (!Opts->OptLevel)
    Result.Options.Optimization.reset();
  Result.Others = findOthers(Given->Rest);
  for (auto [IsGiven, Name] : {std::pair{Opts->Repair, "--repair"},
                               {!Opts->Skip.empty(), "--skip"},
                               {!Opts->ContinueWith.empty(), "--continue"}})
    if (IsGiven)
      Result.BuiltInOnly.emplace_back(Name);
  return Result;
}

static Expected<std::string> basicTypes(const api::Empty &, Host &) {
  const auto Headers = createHeaderFileSystem();
  auto Header = Headers->getBufferForFile(ResourceDirectory +
                                          "/include/hlsl/hlsl_basic_types.h");
  if (!Header)
    return errorCodeToError(Header.getError());
  return (*Header)->getBuffer().str();
}

static const RegisterCommand<api::ResolveCommand, resolve> Resolve;
static const RegisterCommand<api::BasicTypesCommand, basicTypes> BasicTypes;
