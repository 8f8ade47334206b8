// Reads the user's IR, as text or bitcode, into a verified module.

#include "upgrade/LoadIR.h"
#include "dxil/Metadata.h"
#include "input/Places.h"
#include "upgrade/SetAside.h"
#include "upgrade/Upgrade.h"
#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace dxstep;

namespace {

/// One reading of the input.
class Loader {
public:
  Loader(MemoryBufferRef Input, LLVMContext &Context,
         const LoadOptions &Options);

  /// Parses, upgrades and verifies.
  Expected<LoadedIR> load();

private:
  Expected<std::unique_ptr<Module>> parseText();
  Expected<std::unique_ptr<Module>> parseBitcode();
  std::optional<std::string> chooseLayout(StringRef Written, StringRef Layout);
  Error checkCallees(const Module &M) const;

  MemoryBufferRef Input;
  LLVMContext &Context;
  const LoadOptions &Options;
  bool IsBitcode;
  bool MayUpgrade;
  /// A copy, because the lexer needs a null byte at the end.
  std::string Text;
  Places Where;
  Triple Target;
  std::string WrittenLayout;
};

} // namespace

static StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

Loader::Loader(MemoryBufferRef Input, LLVMContext &Context,
               const LoadOptions &Options)
    : Input(Input), Context(Context), Options(Options),
      IsBitcode(identify_magic(Input.getBuffer()) == file_magic::bitcode),
      MayUpgrade(Options.Upgrade != UpgradeMode::Never),
      Text(IsBitcode ? "" : withoutByteOrderMark(Input.getBuffer())),
      Where(Input.getBufferIdentifier(), Text) {}

std::optional<std::string> Loader::chooseLayout(StringRef Written,
                                                StringRef Layout) {
  Target = Triple(Options.ChooseTriple ? Options.ChooseTriple(Written)
                                       : Written.str());
  WrittenLayout = Layout.str();
  if (Layout.empty())
    return Target.computeDataLayout();
  return MayUpgrade ? upgradeDxcLayout(Layout) : std::nullopt;
}

Expected<std::unique_ptr<Module>> Loader::parseText() {
  auto M = std::make_unique<Module>(Input.getBufferIdentifier(), Context);
  SetAside Aside(Text, Context);
  if (MayUpgrade)
    Aside.declare(*M);

  StringRef Source = MayUpgrade ? Aside.text() : StringRef(Text);
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Source), SMLoc());
  SMDiagnostic Problem;
  AsmParserContext Parsed;
  // Upgrading debug information is fatal for a module that does not verify.
  if (LLParser(Source, Sources, Problem, M.get(), /*Index=*/nullptr, Context,
               /*Slots=*/nullptr, &Parsed)
          .Run(/*UpgradeDebugInfo=*/false, [&](StringRef T, StringRef Layout) {
            return chooseLayout(T, Layout);
          })) {
    Diagnostic D =
        Where.at(nullptr, Severity::Error, Problem.getMessage().rtrim());
    D.Line = std::max(Problem.getLineNo(), 0);
    D.Column = D.Line ? Problem.getColumnNo() + 1 : 0;
    if (!MayUpgrade && !Aside.empty())
      D.Notes.emplace_back("the IR has spellings that this LLVM does not "
                           "know, and the upgrade is turned off");
    return make_error<DiagnosticError>(std::move(D));
  }
  Where.record(*M, Parsed);
  if (MayUpgrade)
    Aside.restore(*M);
  return M;
}

Expected<std::unique_ptr<Module>> Loader::parseBitcode() {
  // As for text, but the reader has only an option for it.
  auto &KeepDebugInfo = *static_cast<cl::opt<bool> *>(
      cl::getRegisteredOptions().lookup("disable-auto-upgrade-debug-info"));
  bool Before = KeepDebugInfo;
  KeepDebugInfo = true;
  Expected<std::unique_ptr<Module>> M = parseBitcodeFile(
      Input, Context, ParserCallbacks([&](StringRef T, StringRef Layout) {
        return chooseLayout(T, Layout);
      }));
  KeepDebugInfo = Before;
  if (!M)
    return Where.error(nullptr,
                       "cannot read the bitcode: " + toString(M.takeError()));
  return M;
}

bool dxstep::isTranslated(const Module &M) {
  return !readEntryRecords(M).empty();
}

static bool isPlaceholder(const Function &F) {
  return GlobalValue::dropLLVMManglingEscape(F.getName())
      .starts_with("dxstep.");
}

/// DXIL keeps no intrinsics but those for lifetimes and debug information.
static bool isFinishedDXIL(const Module &M) {
  return isTranslated(M) && none_of(M, [](const Function &F) {
           const StringRef Name = F.getName();
           return (F.isIntrinsic() || isPlaceholder(F)) && !F.use_empty() &&
                  !Name.starts_with("llvm.lifetime.") &&
                  !Name.starts_with("llvm.dbg.");
         });
}

/// The back end would take either for a function of another library, or crash.
Error Loader::checkCallees(const Module &M) const {
  for (const Function &F : M) {
    if (!F.isDeclaration() || F.use_empty())
      continue;
    const StringRef Name = GlobalValue::dropLLVMManglingEscape(F.getName());
    // The latest use is at the front.
    const User *First = to_vector(F.users()).back();
    if (Options.CheckIntrinsics && Name.starts_with("llvm.dx.") &&
        !F.getIntrinsicID())
      return Where.error(First,
                         "'" + Name + "' is not an intrinsic of this LLVM");
    if (Options.CheckPlaceholders && isPlaceholder(F))
      return Where.error(
          First,
          "'" + Name +
              "' is a placeholder that only the run which made it can lower: "
              "use Edit and continue (--continue) on that run");
  }
  return Error::success();
}

Expected<LoadedIR> Loader::load() {
  LoadedIR Loaded;
  if (Error E = (IsBitcode ? parseBitcode() : parseText()).moveInto(Loaded.M))
    return E;
  Module &M = *Loaded.M;
  if (Options.TrackLines && !IsBitcode)
    Where.attachLines(M);
  Loaded.IsFinished = Options.MayBeFinished && isFinishedDXIL(M);
  if (Loaded.IsFinished)
    return Loaded;
  if (Options.ChooseTriple)
    M.setTargetTriple(Target);
  if (MayUpgrade)
    if (Error E = upgradeModule(Loaded, WrittenLayout, Where))
      return E;
  if (Error E = checkCallees(M))
    return E;
  if (Error E = Where.verify(M, Options.Tolerated))
    return E;
  return Loaded;
}

static bool isValidAsItIs(MemoryBufferRef Input) {
  // A context keeps the names of a module's types even if the parse fails.
  LLVMContext Scratch;
  LoadOptions AsItIs;
  AsItIs.Upgrade = UpgradeMode::Never;
  return !errorToBool(Loader(Input, Scratch, AsItIs).load().takeError());
}

Expected<LoadedIR> dxstep::loadIR(MemoryBufferRef Input, LLVMContext &Context,
                                  const LoadOptions &Options) {
  LoadOptions Decided = Options;
  if (Options.Upgrade == UpgradeMode::IfInvalid && isValidAsItIs(Input))
    Decided.Upgrade = UpgradeMode::Never;
  Expected<LoadedIR> Loaded = Loader(Input, Context, Decided).load();
  // This is fatal for a module that does not verify.
  if (Loaded && !Loaded->IsFinished && Options.Tolerated.empty())
    UpgradeDebugInfo(*Loaded->M);
  return Loaded;
}
