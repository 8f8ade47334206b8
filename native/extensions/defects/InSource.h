// The detectors that look at the source, as stock Clang has read it.

#ifndef DXSTEP_EXTENSIONS_DEFECTS_INSOURCE_H
#define DXSTEP_EXTENSIONS_DEFECTS_INSOURCE_H

#include "clang/AST/ASTContext.h"

namespace dxstep::defects {

struct LiveStatement {
  const clang::Stmt *Node;
  /// Null in the initializer of a global.
  const clang::FunctionDecl *In;
  /// Its value only counts as true or false.
  bool AsBool;
};

/// What the detectors know of a source.
struct LiveSource {
  /// Fills in what the entry points and the exported functions reach.
  void walk(const clang::ASTContext &Context);

  const clang::ASTContext *AST = nullptr;
  std::vector<LiveStatement> Statements;
  /// The user's own.
  std::vector<const clang::ValueDecl *> Declarations;

  /// DXC's options.
  std::vector<std::string> Args;
  /// Each `#pragma pack_matrix`, and whether it says row_major.
  std::vector<std::pair<clang::SourceLocation, bool>> Packings;
  /// Each #include for which DXC would take another file, and that file.
  std::vector<std::pair<clang::SourceLocation, std::string>> OtherIncludes;
};

/// Takes a place, and the subject of the row's sentence.
using Report = llvm::function_ref<void(clang::SourceLocation, llvm::StringRef)>;
using SourceDetector = void(const LiveSource &, Report);

/// Calls \p Visit for each live node of one class.
template <typename Node, typename Visitor>
void forEach(const LiveSource &Live, Visitor Visit) {
  for (const LiveStatement &S : Live.Statements)
    if (const auto *Match = dyn_cast<Node>(S.Node))
      Visit(*Match, S);
}

// Expressions.cpp
SourceDetector findVectorTruths, findCutOperands, findBoolArithmetic,
    findDiscardedCasts, findBoolArguments, findWrappedLiterals, findEndedScopes,
    findSkippedEffects, findRoundedLiterals, findBoolLoads, findStatusLoads,
    findWideSizes, findFastArithmetic;

// Matrices.cpp
SourceDetector findMatrixProducts, findMixedOrders, findRowSwizzles,
    findRowComponents, findMemberMatrices, findMatrixSplats, findRawMatrixLoads,
    findBoolMatrices;

// Declarations.cpp
SourceDetector findConstGlobals, findNamespaceGlobals, findLostDefinitions,
    findIgnoredPackings, findBitFields, findMissingPadding, findOtherIncludes,
    findEarlyDepthStencil;

} // namespace dxstep::defects

#endif
