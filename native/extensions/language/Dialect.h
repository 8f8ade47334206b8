// Rewrites of the source, from what DXC accepts to what Clang does.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_DIALECT_H
#define DXSTEP_EXTENSIONS_LANGUAGE_DIALECT_H

#include "extensions/language/Tokens.h"

namespace dxstep {

/// A function that is defined at file scope, by its tokens.
struct Definition {
  size_t First, Name, Last;
};

std::vector<Definition> findDefinitions(const Tokens &Source);

/// Whether \p I stands directly in the braces of a cbuffer or a tbuffer.
bool isInBuffer(const Tokens &Source, size_t I);

/// Moves a buffer that is declared inside another to just after it.
void unnestBuffers(Tokens &Source);

/// `precise`, `uniform`, `discard`, the minimum-precision types and so on.
void rewriteKeywords(Tokens &Source);

/// Attributes in other case, on the wrong statement, or unknown to Clang.
void rewriteAttributes(Tokens &Source);

/// What is left over from effect files, which DXC reads and ignores.
void removeEffectSyntax(Tokens &Source);

/// Helps Clang choose among overloads, and shift or mask a matrix.
void addConversions(Tokens &Source);

/// Before HLSL 2021, a loop's variables last to the end of the block.
void widenLoopScopes(Tokens &Source);

} // namespace dxstep

#endif
