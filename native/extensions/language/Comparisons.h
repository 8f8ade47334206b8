// Gives the comparisons of vectors the values that HLSL defines.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_COMPARISONS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_COMPARISONS_H

#include <memory>
#include <string>
#include <vector>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace dxstep {

/// Adds to \p Notes if it changes anything.
std::unique_ptr<clang::ASTConsumer>
createComparisonFixer(std::vector<std::string> &Notes);

} // namespace dxstep

#endif
