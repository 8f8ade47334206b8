#include "driver/tools/Modules.h"
#include "api/Tools.h"
#include "upgrade/LoadIR.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace dxstep;

static std::unique_ptr<LLVMContext> createContext() {
  auto Context = std::make_unique<LLVMContext>();
  Context->enableDebugTypeODRUniquing();
  return Context;
}

static std::string chooseTriple(const ModuleOptions &Options,
                                StringRef Written) {
  return Options.TargetTriple.empty() ? Written.str()
                                      : Triple::normalize(Options.TargetTriple);
}

static Expected<OwnedModule> parseAsItIs(MemoryBufferRef Input,
                                         const ModuleOptions &Options) {
  auto InferLayout = [&](StringRef Written,
                         StringRef Layout) -> std::optional<std::string> {
    Triple Target(chooseTriple(Options, Written));
    if (!Layout.empty() || !Target.isDXIL())
      return std::nullopt;
    return Target.computeDataLayout();
  };
  OwnedModule Result{createContext(), nullptr};
  SMDiagnostic Problem;
  Result.M =
      parseIR(Input, Problem, *Result.Context, ParserCallbacks(InferLayout));
  if (!Result.M) {
    Problem.print(/*ProgName=*/nullptr, errs());
    return createStringError("the input does not parse");
  }
  Module &M = *Result.M;
  M.setTargetTriple(Triple(chooseTriple(Options, M.getTargetTriple().str())));
  if (!Options.NoVerify && verifyModule(M, &errs()))
    return createStringError("input module is broken!");
  return Result;
}

static Expected<OwnedModule> parseOrUpgrade(const ToolCall &Call,
                                            MemoryBufferRef Input,
                                            const ModuleOptions &Options) {
  LoadOptions Load;
  Load.Upgrade = Call.Upgrade ? UpgradeMode::IfInvalid : UpgradeMode::Never;
  Load.ChooseTriple = [&](StringRef Written) {
    return chooseTriple(Options, Written);
  };
  std::unique_ptr<LLVMContext> Context = createContext();
  std::optional<LoadedIR> Loaded =
      expectedToOptional(loadIR(Input, *Context, Load));
  if (!Loaded)
    return parseAsItIs(Input, Options);
  bool Upgraded = !Loaded->UpgradeNote.empty();
  if (Upgraded)
    Call.H.emit(api::NoteEvent{.Note = Loaded->UpgradeNote});
  return OwnedModule{std::move(Context), std::move(Loaded->M), Upgraded};
}

Expected<OwnedModule> dxstep::readModule(const ToolCall &Call,
                                         const ModuleOptions &Options) {
  if (Error E = checkTarget(Triple(chooseTriple(Options, ""))))
    return E;
  auto Input = Call.read(Options.Input);
  if (!Input)
    return Input.takeError();
  Expected<OwnedModule> Result = parseOrUpgrade(Call, **Input, Options);
  if (Result)
    if (Error E = checkTarget(Result->M->getTargetTriple()))
      return E;
  return Result;
}

Expected<std::unique_ptr<TargetMachine>>
dxstep::createToolTarget(const Triple &Target, CodeGenOptLevel Level) {
  std::string Problem;
  const llvm::Target *Found = TargetRegistry::lookupTarget(Target, Problem);
  if (!Found)
    return createStringError(Problem);
  return std::unique_ptr<TargetMachine>(Found->createTargetMachine(
      Target, /*CPU=*/"", /*Features=*/"", TargetOptions(), /*RM=*/std::nullopt,
      /*CM=*/std::nullopt, Level));
}

std::string dxstep::toBitcode(const Module &M) {
  SmallVector<char, 0> Bytes;
  {
    BitcodeWriter Writer(Bytes);
    Writer.writeModule(M, /*ShouldPreserveUseListOrder=*/true);
    Writer.writeStrtab();
  }
  return {Bytes.begin(), Bytes.end()};
}

int dxstep::finishModule(const ToolCall &Call, const Module &M, StringRef Path,
                         StringRef Bytes) {
  bool Failed = M.getContext().getDiagHandlerPtr()->HasErrors;
  if (!Failed || Path == "-")
    Call.write(Path, Bytes);
  return Failed ? 1 : 0;
}

std::string dxstep::defaultOutput(StringRef Input, StringRef Suffix) {
  if (Input == "-")
    return "-";
  if (!Input.consume_back(".ll"))
    Input.consume_back(".bc");
  return (Input + Suffix).str();
}
