#include "frontend/Frontend.h"
#include "frontend/Declarations.h"
#include "frontend/Diagnostics.h"
#include "frontend/FileSystem.h"
#include "frontend/LateConsumer.h"
#include "frontend/SplitParse.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/FrontendActions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dxstep;

std::vector<std::unique_ptr<clang::ASTConsumer>>
Hooks::createConsumers(clang::CompilerInstance &) {
  return {};
}

static SmallVector<const char *> toPointers(ArrayRef<std::string> Words) {
  return to_vector(map_range(Words, [](auto &Word) { return Word.c_str(); }));
}

static std::unique_ptr<clang::CompilerInvocation>
runDriver(ArrayRef<std::string> DriverArgs, WarningMode Warnings,
          const Frontend::Reporter &Report) {
  // The driver is given a plain name, as it would take "/a.hlsl" for an option
  // and "a.txt" for another language. The invocation keeps the first pointer.
  SmallVector<const char *> Args = {
      "clang",         "--driver-mode=dxc",      "-Vd",
      "-resource-dir", ResourceDirectory.data(), "input.hlsl"};
  append_range(Args, toPointers(DriverArgs));

  clang::DiagnosticOptions DiagOpts;
  DiagnosticRelay Consumer(Report, Warnings);
  clang::CreateInvocationOptions Opts;
  Opts.VFS = createHeaderFileSystem();
  Opts.Diags = clang::CompilerInstance::createDiagnostics(
      *Opts.VFS, DiagOpts, &Consumer, /*ShouldOwnClient=*/false);
  auto Invocation = clang::createInvocation(Args, std::move(Opts));
  return Consumer.getNumErrors() ? nullptr : std::move(Invocation);
}

/// Hands LLVM the options given with -mllvm.
static bool applyLLVMArgs(std::vector<std::string> Args,
                          const Frontend::Reporter &Report) {
  if (Args.empty())
    return true;
  Args.insert(Args.begin(), "-mllvm");
  Diagnostic D;
  raw_string_ostream Errors(D.Message);
  if (cl::ParseCommandLineOptions(static_cast<int>(Args.size()),
                                  toPointers(Args).data(), "", &Errors))
    return true;
  Report(std::move(D));
  return false;
}

/// With backslashes, Clang would not know which folder the file is in.
static clang::FrontendInputFile sourceNamed(StringRef Path) {
  return {sys::path::convert_to_slash(Path, sys::path::Style::windows),
          clang::Language::HLSL};
}

void dxstep::searchIncludesAsDXC(clang::CompilerInstance &Compiler) {
  cast<SourceFileSystem>(Compiler.getVirtualFileSystem()).SearchesAsDXC = true;
}

std::unique_ptr<Frontend> Frontend::create(const Options &Opts, Host &H,
                                           Hooks &Extra, Reporter Report) {
  std::vector<std::string> Args = Opts.DriverArgs;
  Extra.adjustArguments(Args);
  std::shared_ptr<clang::CompilerInvocation> Invocation =
      runDriver(Args, Opts.Warnings, Report);
  if (!Invocation ||
      !applyLLVMArgs(Invocation->getFrontendOpts().LLVMArgs, Report))
    return nullptr;

  Invocation->getFrontendOpts().Inputs = {sourceNamed(Opts.File)};
  // The host restores the engine's memory, so freeing the AST is wasted time.
  Invocation->getFrontendOpts().DisableFree = true;
  Invocation->getCodeGenOpts().MainFileName = Opts.File;
  Invocation->getCodeGenOpts().DiscardValueNames = false;
  // Keeps Clang from printing its count of errors.
  Invocation->getDiagnosticOpts().ShowCarets = false;

  auto Compiler = std::make_unique<clang::CompilerInstance>(Invocation);
  Compiler->setVirtualFileSystem(createSourceFileSystem(H));
  Compiler->createDiagnostics(
      new DiagnosticRelay(std::move(Report), Opts.Warnings));
  Extra.adjustCompiler(*Compiler);
  return std::unique_ptr<Frontend>(new Frontend(std::move(Compiler), H, Extra));
}

Frontend::Frontend(std::unique_ptr<clang::CompilerInstance> Compiler, Host &H,
                   Hooks &Extra)
    : Compiler(std::move(Compiler)), H(H), Extra(Extra),
      Last(new LateConsumer) {}

Frontend::~Frontend() = default;

bool Frontend::execute(std::unique_ptr<clang::FrontendAction> Action) {
  clang::HLSLFrontendAction Wrapped(std::move(Action));
  return Compiler->ExecuteAction(Wrapped);
}

void Frontend::createParse() {
  Parse = std::make_unique<SplitParse>(
      *Compiler, Extra, [&](clang::CompilerInstance &, auto &Consumers) {
        Consumers.push_back(recordDeclarations(H));
        Consumers.emplace_back(Last);
      });
}

void Frontend::readSource() {
  if (Rest) {
    Parse->readRest(*Rest);
  } else if (Parse) {
    Parse->readSource(sourceNamed(Compiler->getCodeGenOpts().MainFileName));
  } else {
    createParse();
    Parse->readAll();
  }
}

void Frontend::parse(std::unique_ptr<clang::ASTConsumer> Consumer) {
  Last->attach(std::move(Consumer));
  readSource();
  Parse->end();
}

/// Clang's own actions go on into the optimizer, and telling them not to
/// changes the IR. So its code generator is used alone.
void Frontend::startModule(LLVMContext &Context, StringRef File) {
  if (Generator)
    return;
  Compiler->getCodeGenOpts().MainFileName = File;
  Extra.beforeCodeGen(Context);
  auto Owned = clang::CreateLLVMCodeGen(*Compiler, File, Context);
  Generator = Owned.get();
  Last->attach(std::move(Owned));
}

bool Frontend::readHeadersAhead(StringRef StandIn) {
  // Debug information describes the main file from the start, and LLVM's
  // options would outlast a preamble that turns out to be of no use. For the
  // root signature, see SplitParse::readAll().
  if (Compiler->getCodeGenOpts().getDebugInfo() >
          codegenoptions::LocTrackingOnly ||
      !Compiler->getFrontendOpts().LLVMArgs.empty() ||
      !Compiler->getLangOpts().HLSLRootSigOverride.empty())
    return false;
  Compiler->getFrontendOpts().Inputs = {sourceNamed(StandIn)};
  createParse();
  return Parse->readHeaders();
}

bool Frontend::readIncludesAhead(StringRef File, unsigned End) {
  Rest.emplace();
  return Parse->readIncludes(sourceNamed(File), End);
}

void Frontend::setSource(const Options &Opts) {
  Compiler->getCodeGenOpts().MainFileName = Opts.File;
  if (Rest)
    Rest = Opts.Source;
}

std::unique_ptr<Module> Frontend::generateIR(LLVMContext &Context) {
  startModule(Context, std::string(Compiler->getCodeGenOpts().MainFileName));
  readSource();
  std::unique_ptr<Module> M =
      Compiler->hasASTContext() ? Generator->ReleaseModule() : nullptr;
  Parse->end();
  return Compiler->getDiagnosticClient().getNumErrors() ? nullptr
                                                        : std::move(M);
}

void Frontend::allowDelay() {
  constexpr unsigned ManyFunctions = 48;
  // Without a preamble, Clang's own headers would be counted.
  if (Parse)
    Last->holdAfter(ManyFunctions);
}

bool Frontend::wasDelayed() const { return Last->holds(); }

void Frontend::trackLines() {
  Compiler->getCodeGenOpts().setDebugInfo(codegenoptions::LocTrackingOnly);
  Compiler->getCodeGenOpts().DebugColumnInfo = true;
}

void Frontend::setWarnings(WarningMode Mode) {
  static_cast<DiagnosticRelay &>(Compiler->getDiagnosticClient()).Warnings =
      Mode;
}

unsigned Frontend::optLevel() const {
  return Compiler->getCodeGenOpts().OptimizationLevel;
}

bool Frontend::runsPasses() const {
  return !Compiler->getCodeGenOpts().DisableLLVMPasses;
}

void Frontend::optimize(Module &M, function_ref<void(PassBuilder &)> Watch) {
  clang::CodeGenOptions &Opts = Compiler->getCodeGenOpts();
  Opts.PassBuilderCallbacks = {Watch};
  clang::emitBackendOutput(*Compiler, Opts, M.getDataLayoutStr(), &M,
                           clang::Backend_EmitNothing,
                           Compiler->getVirtualFileSystemPtr(), nullptr);
  Opts.PassBuilderCallbacks.clear();
}
