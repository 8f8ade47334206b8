// Writes the function that the pipeline calls in place of the user's.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_WRAPPER_H
#define DXSTEP_EXTENSIONS_SIGNATURES_WRAPPER_H

#include "extensions/signatures/Markup.h"
#include "extensions/signatures/Signatures.h"
#include <memory>

namespace clang {
class ASTConsumer;
class Preprocessor;
} // namespace clang

namespace dxstep {

/// The symbols of the functions that a wrapper calls and nothing defines. A
/// load takes an element's ID, a row and a column, and a store a value as well;
/// the name of each ends in its type.
inline constexpr llvm::StringLiteral LoadPlaceholder = "dxstep.load.";
inline constexpr llvm::StringLiteral StorePlaceholder = "dxstep.store.";

/// Fills \p Marks from the user's tokens, and hides the entry point from Clang.
void markEntryPoints(SourcePart &Part, Markup &Marks);

/// A consumer that wraps the entry points, and adds each to \p Entries.
std::unique_ptr<clang::ASTConsumer>
createEntryWrapper(Markup &Marks, std::vector<WrappedEntry> &Entries,
                   Planner Plan);

} // namespace dxstep

#endif
