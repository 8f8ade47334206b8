// The places where dxstep's extensions enter a run. The defaults do nothing,
// and are the stock run.

#ifndef DXSTEP_SUPPORT_HOOKS_H
#define DXSTEP_SUPPORT_HOOKS_H

#include "support/Trace.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/StringSet.h"
#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class Preprocessor;
} // namespace clang

namespace llvm {
class LLVMContext;
class Module;
class Pass;
} // namespace llvm

namespace dxstep {

class Observer;

/// A pass of the back end, before it is handed to the pass manager.
struct BackendPass {
  Step Info;
  std::unique_ptr<llvm::Pass> Pass;
};

/// The user's tokens that the parser is about to read: all of them, or the
/// headers and then the rest (see driver/Preamble.h).
struct SourcePart {
  clang::Preprocessor &PP;
  /// The token that follows the headers. Invalid if this part ends the source.
  clang::SourceLocation End;
  /// Set where it matters to the headers' rewriting what follows them, or to
  /// the rest's what they hold. The source is then read in one part.
  bool NeedsWhole = false;
  /// What the user has been told so far.
  llvm::StringSet<> Said = {};
};

class Hooks {
public:
  virtual ~Hooks() = default;

  /// May change the DXC options before Clang's driver reads them.
  virtual void adjustArguments(std::vector<std::string> &) {}

  /// Called before Clang opens the source, to change its options.
  virtual void adjustCompiler(clang::CompilerInstance &) {}

  /// Consumers that see the AST before code generation does. The preprocessor
  /// and the AST context exist; a SemaConsumer is given Sema.
  virtual std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &);

  /// Called before the parser reads each part of the user's source.
  virtual void rewriteTokens(SourcePart &) {}

  /// Called with the context that Clang will generate code in.
  virtual void beforeCodeGen(llvm::LLVMContext &) {}

  /// Sees every diagnostic before it is reported; false drops it.
  virtual bool filterDiagnostic(Diagnostic &) { return true; }

  /// Called on the first IR, from Clang or from the input, to run and report
  /// steps before the optimizer.
  virtual void afterFrontend(llvm::Module &, Observer &) {}

  /// May add to LLVM's list of back-end passes.
  virtual void adjustBackend(std::vector<BackendPass> &, llvm::Module &) {}

  /// Called within the step of a back-end pass, before the pass runs.
  virtual void beforeBackendPass(llvm::StringRef /*Pass*/, llvm::Module &) {}
};

} // namespace dxstep

#endif
