// Takes what describes an entry point out of Clang's way, and remembers it.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_MARKUP_H
#define DXSTEP_EXTENSIONS_SIGNATURES_MARKUP_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/TargetParser/Triple.h"

namespace clang {
class Expr;
class FunctionDecl;
} // namespace clang

namespace dxstep {

class Tokens;

/// Makes a system value look to Clang like a semantic of the user's own.
inline constexpr llvm::StringLiteral HiddenSemantic = "dxstep_";

/// The interpolation modifiers, as bits.
enum Modifier : uint8_t {
  Linear = 1,
  NoInterpolation = 2,
  NoPerspective = 4,
  Centroid = 8,
  Sample = 16,
};

struct Markup {
  /// By the tokens of the declaration that follows the modifier.
  llvm::DenseMap<clang::SourceLocation, unsigned> Modifiers;
  /// In the same way, a word such as "triangle" or "vertices".
  llvm::DenseMap<clang::SourceLocation, llvm::StringRef> Qualifiers;
  /// The argument of each attribute of a stage, such as [domain("tri")].
  llvm::DenseMap<std::pair<const clang::FunctionDecl *, llvm::StringRef>,
                 const clang::Expr *>
      Attributes;
  /// Both by the name of the function.
  llvm::DenseMap<clang::SourceLocation, llvm::Triple::EnvironmentType> Stages;
  llvm::DenseSet<clang::SourceLocation> EarlyDepthStencil;
  /// Clang takes a thread's IDs only as unsigned integers, and each once.
  bool HasUnusualThreadID = false;

  /// Whether entry points of \p Stage get a wrapper of ours, not Clang's.
  bool wraps(llvm::Triple::EnvironmentType Stage) const;

  void takeFrom(Tokens &Source);
  /// Those attributes pass through the parser, which works out their values.
  void takeFrom(clang::FunctionDecl &Function);
};

} // namespace dxstep

#endif
