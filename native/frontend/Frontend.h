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

class LateConsumer;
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

  /// These three do parts of generateIR() ahead, this one first. It reads
  /// Clang's headers, and \p StandIn is an empty file. If a
  /// part returns false, it cannot be done apart, and the object is spent.
  bool readHeadersAhead(llvm::StringRef StandIn);
  /// Makes the code generator, unless there is one.
  void startModule(llvm::LLVMContext &Context, llvm::StringRef File);
  /// See SplitParse::readIncludes().
  bool readIncludesAhead(llvm::StringRef File, unsigned End);

  /// After those, names the source that generateIR() or parse() goes on with.
  void setSource(const Options &Opts);

  /// Lets generateIR() put off code generation in a long source, which saves it
  /// if an error follows. The IR is then only good for a trial.
  void allowDelay();
  bool wasDelayed() const;

  /// The IR as code generation leaves it; null if there were errors.
  std::unique_ptr<llvm::Module> generateIR(llvm::LLVMContext &Context);

  /// Runs Clang's own optimizer pipeline. \p Watch sees its builder first.
  void optimize(llvm::Module &M,
                llvm::function_ref<void(llvm::PassBuilder &)> Watch);

private:
  Frontend(std::unique_ptr<clang::CompilerInstance> Compiler, Host &H,
           Hooks &Extra);

  void createParse();
  void readSource();

  std::unique_ptr<clang::CompilerInstance> Compiler;
  Host &H;
  Hooks &Extra;
  std::unique_ptr<SplitParse> Parse;
  LateConsumer *Last;
  clang::CodeGenerator *Generator = nullptr;
  /// The source's text, if its includes were read ahead.
  std::optional<std::string> Rest;
};

} // namespace dxstep

#endif
