// What becomes of each parameter of an entry point. Most are moved by the
// wrapper, a scalar at a time. An array of vertices is too large for that, and
// other threads write parts of it, so it is bound: each access to it is
// replaced where it stands.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_PLAN_H
#define DXSTEP_EXTENSIONS_SIGNATURES_PLAN_H

#include "extensions/signatures/Flatten.h"
#include "extensions/signatures/Signatures.h"
#include "clang/AST/Decl.h"
#include <list>

namespace dxstep {

struct Parameter {
  const clang::ParmVarDecl *Decl;
  clang::QualType Type;
  /// The wrapper's variable for it.
  std::string Name;
  bool IsIn, IsOut;
  /// Such as "triangle" or "vertices".
  llvm::StringRef Qualifier;
  /// For one of HLSL's class templates, such as "InputPatch".
  llvm::StringRef Class;
  /// Of that class or of an array; null for any other type.
  clang::QualType Element;
  unsigned Count = 0;
};

/// One wrapper. A hull shader has two. Each method reports its errors.
struct Phase {
  Phase(const clang::FunctionDecl &Function, const Markup &Marks);

  bool read(Interface &From, const Parameter &P);
  bool write(Interface &To, const Parameter &P);
  bool writeResult(Interface &To);
  /// Reads or writes \p P, or both, as it is declared.
  bool move(Interface &From, Interface &To, const Parameter &P);
  /// Adds the elements of one of \p P's vertices to \p Of, unless that is null.
  bool bind(Interface *Of, const Parameter &P, opcodes::Opcode Access);

  /// The argument of one of the function's attributes, such as [instance(2)].
  std::optional<llvm::APFloat> number(llvm::StringRef Attribute) const;
  std::optional<llvm::StringRef> text(llvm::StringRef Attribute) const;
  /// These two require the attribute, and give 0 after an error.
  unsigned count(llvm::StringRef Attribute) const;
  unsigned
  choice(llvm::StringRef Attribute,
         llvm::ArrayRef<std::pair<llvm::StringLiteral, unsigned>> Known) const;

  const clang::FunctionDecl &Function;
  const Markup &Marks;
  std::string Name;
  std::vector<Parameter> Parameters;
  std::vector<Component> Reads, Writes;
  /// HLSL to run before the call.
  std::string Preparation;
  std::vector<BoundParameter> Bound;
};

struct EntryPlan {
  Interface In, Out, Patch;
  StageState State;
  /// The entry point's own comes first.
  std::list<Phase> Phases;
  /// All that the file defines, in order.
  llvm::ArrayRef<clang::FunctionDecl *> Functions;
};

/// For a stage whose parameters are all moved.
bool planMoves(EntryPlan &Plan);

/// Takes the group's size from [numthreads].
bool planThreads(EntryPlan &Plan);

} // namespace dxstep

#endif
