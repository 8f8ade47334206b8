// Clang's HLSL front end, driven by DXC-style options.

#ifndef DXSTEP_FRONTEND_FRONTEND_H
#define DXSTEP_FRONTEND_FRONTEND_H

#include "input/Options.h"
#include "support/Hooks.h"
#include "support/Host.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class CodeGenerator;
class CompilerInstance;
class FrontendAction;
} // namespace clang

namespace llvm {
class LLVMContext;
class PassBuilder;
} // namespace llvm

namespace dxstep {

class SplitParse;

/// Makes #include look where DXC does, and not only where Clang does.
void searchIncludesAsDXC(clang::CompilerInstance &Compiler);

class Frontend {
public:
  using Reporter = std::function<void(Diagnostic)>;

  /// Reads the options with Clang's driver. Null if that reported an error.
  static std::unique_ptr<Frontend> create(const Options &Opts, Host &H,
                                          Hooks &Extra, Reporter Report);
  ~Frontend();

  clang::CompilerInstance &compiler() { return *Compiler; }

  /// Makes code generation attach source locations to the instructions.
  void trackLines();

  void setWarnings(WarningMode Mode);

  unsigned optLevel() const;

  /// False under -fcgl, which asks for the first IR alone.
  bool runsPasses() const;

  /// Runs any action on the source; false if there were errors.
  bool execute(std::unique_ptr<clang::FrontendAction> Action);

  /// Gives \p Consumer the AST of the source.
  void parse(std::unique_ptr<clang::ASTConsumer> Consumer);

  /// Does the part of generateIR() that does not depend on the source. If it
  /// returns false, these options do not allow that, and the object is spent.
  /// \p StandIn is an empty file beside the source.
  bool readHeadersAhead(llvm::LLVMContext &Context, llvm::StringRef StandIn);

  /// The IR as code generation leaves it; null if there were errors.
  std::unique_ptr<llvm::Module> generateIR(llvm::LLVMContext &Context);

  /// Runs Clang's own optimizer pipeline. \p Watch sees its builder first.
  void optimize(llvm::Module &M,
                llvm::function_ref<void(llvm::PassBuilder &)> Watch);

private:
  Frontend(std::unique_ptr<clang::CompilerInstance> Compiler, Host &H,
           Hooks &Extra);

  void createGenerator(llvm::LLVMContext &Context);

  std::unique_ptr<clang::CompilerInstance> Compiler;
  Host &H;
  Hooks &Extra;
  std::unique_ptr<SplitParse> Parse;
  clang::CodeGenerator *Generator = nullptr;
};

} // namespace dxstep

#endif
