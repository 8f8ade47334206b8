// What the source says and the IR does not: where each resource is declared,
// and the names and HLSL types of what lies in a buffer.

#ifndef DXSTEP_FRONTEND_DECLARATIONS_H
#define DXSTEP_FRONTEND_DECLARATIONS_H

#include "support/Host.h"
#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace dxstep {

inline constexpr llvm::StringLiteral DeclarationsFile = "declarations.json";

/// Writes DeclarationsFile at the end of a source without errors: a list of
/// api::Declaration.
std::unique_ptr<clang::ASTConsumer> recordDeclarations(Host &H);

} // namespace dxstep

#endif
