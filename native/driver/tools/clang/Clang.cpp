// clang: its driver, in DXC's mode too, and the compiler proper (-cc1).

#include "driver/tools/Tool.h"
#include "frontend/FileSystem.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Job.h"
#include "clang/Driver/Tool.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/VirtualOutputBackend.h"
#include "llvm/TargetParser/Host.h"
#include <cstdlib>

using namespace llvm;
using namespace dxstep;

namespace {

class ToolOutput : public vfs::OutputFileImpl {
public:
  ToolOutput(const ToolCall &Call, StringRef Path) : Call(Call), Path(Path) {}

  raw_pwrite_stream &getOS() override { return OS; }
  Error discard() override { return Path == "-" ? keep() : Error::success(); }
  Error keep() override {
    Call.write(Path, Bytes);
    return Error::success();
  }

private:
  const ToolCall &Call;
  std::string Path;
  SmallString<0> Bytes;
  raw_svector_ostream OS{Bytes};
};

class ToolOutputs : public vfs::OutputBackend {
public:
  explicit ToolOutputs(const ToolCall &Call) : Call(Call) {}

private:
  IntrusiveRefCntPtr<OutputBackend> cloneImpl() const override {
    return makeIntrusiveRefCnt<ToolOutputs>(Call);
  }

  Expected<std::unique_ptr<vfs::OutputFileImpl>>
  createFileImpl(StringRef Path, std::optional<vfs::OutputConfig>) override {
    return std::make_unique<ToolOutput>(Call, Path);
  }

  const ToolCall &Call;
};

} // namespace

static std::unique_ptr<clang::FrontendAction>
createAction(clang::frontend::ActionKind Kind) {
  using namespace clang;
  switch (Kind) {
  case frontend::ASTDump:
    return std::make_unique<ASTDumpAction>();
  case frontend::ASTPrint:
    return std::make_unique<ASTPrintAction>();
  case frontend::EmitAssembly:
    return std::make_unique<EmitAssemblyAction>();
  case frontend::EmitBC:
    return std::make_unique<EmitBCAction>();
  case frontend::EmitCodeGenOnly:
    return std::make_unique<EmitCodeGenOnlyAction>();
  case frontend::EmitLLVM:
    return std::make_unique<EmitLLVMAction>();
  case frontend::EmitLLVMOnly:
    return std::make_unique<EmitLLVMOnlyAction>();
  case frontend::EmitObj:
    return std::make_unique<EmitObjAction>();
  case frontend::ParseSyntaxOnly:
    return std::make_unique<SyntaxOnlyAction>();
  case frontend::PrintPreprocessedInput:
    return std::make_unique<PrintPreprocessedAction>();
  case frontend::RunPreprocessorOnly:
    return std::make_unique<PreprocessOnlyAction>();
  default:
    return nullptr;
  }
}

/// Refuses what would reach a part of Clang that is left out of the build.
static Error checkSupport(const ToolCall &Call,
                          const clang::CompilerInvocation &Invocation) {
  if (Error E = checkTarget(Triple(Invocation.getTargetOpts().Triple)))
    return E;
  if (Invocation.getLangOpts().EnableNewConstInterp)
    return Call.unsupportedOption("-fexperimental-new-constant-interpreter");
  if (!Invocation.getPreprocessorOpts().ImplicitPCHInclude.empty())
    return Call.unsupportedOption("-include-pch");
  if (Invocation.getFrontendOpts().ProgramAction ==
      clang::frontend::GeneratePCH)
    return Call.unsupportedOption("-emit-pch");
  return Call.parseOptions(Invocation.getFrontendOpts().LLVMArgs);
}

/// Clang would read standard input itself, and there is no such stream.
static void redirectInput(clang::FrontendOptions &Options) {
  for (clang::FrontendInputFile &Input : Options.Inputs) {
    if (Input.getFile() != "-")
      continue;
    Input = clang::FrontendInputFile(StandardInput, Input.getKind());
    if (Options.OutputFile.empty())
      Options.OutputFile = "-";
  }
}

static void onBackendError(void *Diags, const char *Reason, bool) {
  static_cast<clang::DiagnosticsEngine *>(Diags)->Report(
      clang::diag::err_fe_error_backend)
      << Reason;
  std::exit(1);
}

static ToolResult runCC1(const ToolCall &Call, ArrayRef<const char *> Args,
                         IntrusiveRefCntPtr<vfs::FileSystem> Files) {
  std::string Headers = (ResourceDirectory + "/include").str();
  SmallVector<const char *> Argv = {"-internal-isystem", Headers.c_str()};
  append_range(Argv, Args);

  // How diagnostics are shown, or verified, is only known after the options.
  clang::DiagnosticOptions EarlyOptions;
  clang::TextDiagnosticBuffer Early;
  clang::DiagnosticsEngine EarlyDiags(clang::DiagnosticIDs::create(),
                                      EarlyOptions, &Early,
                                      /*ShouldOwnClient=*/false);
  auto Invocation = std::make_shared<clang::CompilerInvocation>();
  bool Valid =
      clang::CompilerInvocation::CreateFromArgs(*Invocation, Argv, EarlyDiags);
  if (Error E = checkSupport(Call, *Invocation))
    return E;
  auto Action = createAction(Invocation->getFrontendOpts().ProgramAction);
  if (!Action)
    return make_error<UnsupportedError>("this action of clang -cc1");
  if (Invocation->getLangOpts().HLSL)
    Action = std::make_unique<clang::HLSLFrontendAction>(std::move(Action));
  Invocation->getDiagnosticOpts().setShowColors(clang::ShowColorsKind::Off);
  redirectInput(Invocation->getFrontendOpts());

  clang::CompilerInstance Compiler(Invocation);
  Compiler.setVirtualFileSystem(std::move(Files));
  Compiler.setOutputManager(makeIntrusiveRefCnt<ToolOutputs>(Call));
  Compiler.createDiagnostics();
  ScopedFatalErrorHandler Handler(onBackendError, &Compiler.getDiagnostics());
  Early.FlushDiagnostics(Compiler.getDiagnostics());
  return Valid && Compiler.ExecuteAction(*Action) ? 0 : 1;
}

static ToolResult runDriver(const ToolCall &Call, ArrayRef<const char *> Args,
                            const IntrusiveRefCntPtr<vfs::FileSystem> &Files) {
  SmallVector<const char *> Argv = {"clang", "-resource-dir",
                                    ResourceDirectory.data()};
  append_range(Argv, Args);
  auto DiagOptions = clang::CreateAndPopulateDiagOpts(Argv);
  DiagOptions->setShowColors(clang::ShowColorsKind::Off);
  auto Diags = clang::CompilerInstance::createDiagnostics(*Files, *DiagOptions);
  clang::driver::Driver Driver(Argv[0], sys::getDefaultTargetTriple(), *Diags,
                               "clang LLVM compiler", Files);
  std::unique_ptr<clang::driver::Compilation> Plan(
      Driver.BuildCompilation(Argv));
  if (!Plan || Plan->containsError() || Diags->hasErrorOccurred())
    return 1;
  if (is_contained(Call.Args, "-###")) {
    Plan->getJobs().Print(errs(), "\n", /*Quote=*/true);
    return 0;
  }

  for (const clang::driver::Command &Job : Plan->getJobs()) {
    ArrayRef<const char *> Words = Job.getArguments();
    if (Words.empty() || StringRef(Words.front()) != "-cc1")
      return make_error<UnsupportedError>(Twine("the ") +
                                          Job.getCreator().getShortName() +
                                          " that clang's driver would run");
    ToolResult Status = runCC1(Call, Words.drop_front(), Files);
    if (!Status || *Status != 0)
      return Status;
  }
  return 0;
}

ToolResult dxstep::runClang(const ToolCall &Call) {
  auto Files = createSourceFileSystem(Call.H);
  SmallVector<const char *> Args;
  for (const std::string &Arg : Call.Args)
    Args.push_back(Arg.c_str());
  if (!Call.Args.empty() && Call.Args.front() == "-cc1")
    return runCC1(Call, ArrayRef(Args).drop_front(), Files);
  return runDriver(Call, Args, Files);
}
