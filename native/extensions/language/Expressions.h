// Mends the expressions to which Clang gives another meaning than HLSL's.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_EXPRESSIONS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_EXPRESSIONS_H

#include <memory>
#include <string>
#include <vector>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace dxstep {

/// Adds to \p Notes if it changes anything.
std::unique_ptr<clang::ASTConsumer>
createExpressionFixer(std::vector<std::string> &Notes);

} // namespace dxstep

#endif
