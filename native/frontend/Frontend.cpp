#include "frontend/Frontend.h"
#include "frontend/Diagnostics.h"
#include "frontend/FileSystem.h"
#include "inspect/bindings/Declarations.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace dxstep;

namespace {

/// Clang's code generation alone. Its own actions go on into the optimizer, and
/// telling them not to changes the IR.
class GenerateAction : public clang::ASTFrontendAction {
public:
  GenerateAction(LLVMContext &Context, Host &H, Hooks &Extra,
                 std::unique_ptr<Module> &Result)
      : Context(Context), H(H), Extra(Extra), Result(Result) {}

private:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &CI, StringRef File) override {
    auto Consumers = Extra.createConsumers(CI);
    auto Owned = clang::CreateLLVMCodeGen(CI, File, Context);
    Generator = Owned.get();
    Consumers.push_back(recordDeclarations(H));
    Consumers.push_back(std::move(Owned));
    return std::make_unique<clang::MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    if (Generator)
      Result = Generator->ReleaseModule();
  }

  LLVMContext &Context;
  Host &H;
  Hooks &Extra;
  std::unique_ptr<Module> &Result;
  clang::CodeGenerator *Generator = nullptr;
};

} // namespace

std::vector<std::unique_ptr<clang::ASTConsumer>>
Hooks::createConsumers(clang::CompilerInstance &) {
  return {};
}

static SmallVector<const char *> toPointers(ArrayRef<std::string> Words) {
  return to_vector(map_range(Words, [](auto &Word) { return Word.c_str(); }));
}

static std::unique_ptr<clang::CompilerInvocation>
runDriver(ArrayRef<std::string> DriverArgs, const Frontend::Reporter &Report) {
  // The driver is given a plain name, as it would take "/a.hlsl" for an option
  // and "a.txt" for another language.
  std::vector<std::string> Args = {
      "clang",         "--driver-mode=dxc",     "-Vd",
      "-resource-dir", ResourceDirectory.str(), "input.hlsl"};
  append_range(Args, DriverArgs);

  clang::DiagnosticOptions DiagOpts;
  auto Consumer = createDiagnosticConsumer(Report);
  clang::CreateInvocationOptions Opts;
  Opts.VFS = createHeaderFileSystem();
  Opts.Diags = clang::CompilerInstance::createDiagnostics(
      *Opts.VFS, DiagOpts, Consumer.get(), /*ShouldOwnClient=*/false);
  auto Invocation = clang::createInvocation(toPointers(Args), std::move(Opts));
  return Consumer->getNumErrors() ? nullptr : std::move(Invocation);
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

std::unique_ptr<Frontend> Frontend::create(const Options &Opts, Host &H,
                                           Hooks &Extra, Reporter Report) {
  std::vector<std::string> Args = Opts.DriverArgs;
  Extra.adjustArguments(Args);
  std::shared_ptr<clang::CompilerInvocation> Invocation =
      runDriver(Args, Report);
  if (!Invocation ||
      !applyLLVMArgs(Invocation->getFrontendOpts().LLVMArgs, Report))
    return nullptr;

  Invocation->getFrontendOpts().Inputs = {
      clang::FrontendInputFile(Opts.File, clang::Language::HLSL)};
  Invocation->getFrontendOpts().DisableFree = false;
  Invocation->getCodeGenOpts().MainFileName = Opts.File;
  Invocation->getCodeGenOpts().DiscardValueNames = false;
  // Keeps Clang from printing its count of errors.
  Invocation->getDiagnosticOpts().ShowCarets = false;

  auto Compiler = std::make_unique<clang::CompilerInstance>(Invocation);
  Compiler->setVirtualFileSystem(createSourceFileSystem(H, Extra));
  Compiler->createDiagnostics(
      createDiagnosticConsumer(std::move(Report)).release());
  Extra.adjustCompiler(*Compiler);
  return std::unique_ptr<Frontend>(new Frontend(std::move(Compiler), H, Extra));
}

Frontend::Frontend(std::unique_ptr<clang::CompilerInstance> Compiler, Host &H,
                   Hooks &Extra)
    : Compiler(std::move(Compiler)), H(H), Extra(Extra) {}

Frontend::~Frontend() = default;

bool Frontend::execute(std::unique_ptr<clang::FrontendAction> Action) {
  clang::HLSLFrontendAction Wrapped(std::move(Action));
  return Compiler->ExecuteAction(Wrapped);
}

std::unique_ptr<Module> Frontend::generateIR(LLVMContext &Context) {
  std::unique_ptr<Module> M;
  if (!execute(std::make_unique<GenerateAction>(Context, H, Extra, M)))
    return nullptr;
  return M;
}

void Frontend::trackLines() {
  Compiler->getCodeGenOpts().setDebugInfo(codegenoptions::LocTrackingOnly);
  Compiler->getCodeGenOpts().DebugColumnInfo = true;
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
