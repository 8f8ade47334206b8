// The table of extensions: a row for each step of dxstep's own.

#ifndef DXSTEP_EXTENSIONS_TABLE_H
#define DXSTEP_EXTENSIONS_TABLE_H

#include "extensions/language/Language.h"
#include "extensions/libraries/Libraries.h"
#include "extensions/operations/Passes.h"
#include "extensions/prune/Prune.h"
#include "extensions/rays/Rays.h"
#include "extensions/resources/Resources.h"
#include "extensions/signatures/Signatures.h"
#include <functional>

namespace dxstep {

/// What the rows of one run know and the IR does not say.
struct Findings {
  bool FromHLSL = false;
  bool HasMinPrecisionIntegers = false;
  LanguageFindings Language;
  std::vector<DeferredFunction> Deferred;
  std::vector<WrappedEntry> Entries;
  /// The module's own, while it poses as another.
  llvm::Triple::EnvironmentType Stage = llvm::Triple::UnknownEnvironment;
  TraitsByName Traits;
  Registers WideAtomicResources;
  RayFindings Rays;
  LinkageOptions Linkage;
  std::vector<RootSignature> Roots;
  /// In a library, unless the linker is to bind nothing.
  std::optional<RegisterSet> Bound;
};

/// A function of the module, of the findings, or of both.
template <typename Result>
struct RowFunction : std::function<Result(llvm::Module &, Findings &)> {
  RowFunction() = default;
  template <typename Callable>
  RowFunction(Callable Call)
      : RowFunction::function([Call](llvm::Module &M, Findings &F) -> Result {
          if constexpr (std::invocable<Callable, llvm::Module &>)
            return Call(M);
          else if constexpr (std::invocable<Callable, Findings &>)
            return Call(F);
          else
            return Call(M, F);
        }) {}
};

struct Position {
  enum Side : uint8_t { BeforeOptimizer, Before, After };
  Side At = BeforeOptimizer;
  /// Passes of LLVM's back end. The step runs beside each that is in the run.
  std::vector<llvm::StringRef> Anchors;
};

/// Whether LLVM's analyses outlive a step. From dxil-translate-metadata on they
/// must: resources and flags cannot be computed from lowered IR.
enum class Analyses : uint8_t { Keep, Recompute };

struct Extension {
  llvm::StringRef Name;
  llvm::StringRef Description;
  Position Where;
  /// Whether the run has the step; always, if not given. For a step of the back
  /// end, this is asked before the back end's first pass.
  RowFunction<bool> When;
  RowFunction<void> Run;
  /// In place of \c Run, for a step of the back end that uses LLVM's analyses.
  std::unique_ptr<llvm::Pass> (*CreatePass)() = nullptr;
  Analyses After = Analyses::Keep;
  /// What the row does while Clang runs.
  std::unique_ptr<Hooks> (*InClang)(Findings &) = nullptr;
  /// What the step found in this run.
  RowFunction<std::string> Note;
};

/// Rows at one place run in the order that they have here.
llvm::ArrayRef<Extension> allExtensions();

/// The hooks of a run with \p Rows alone.
std::unique_ptr<Hooks> createExtensions(llvm::ArrayRef<Extension> Rows);

} // namespace dxstep

#endif
