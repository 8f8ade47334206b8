// Rewrites of the source, from what DXC accepts to what Clang does.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_DIALECT_H
#define DXSTEP_EXTENSIONS_LANGUAGE_DIALECT_H

#include "extensions/language/Tokens.h"

namespace dxstep {

/// Moves a buffer that is declared inside another to just after it.
void unnestBuffers(Tokens &Source);

/// `precise`, `uniform`, `discard`, the minimum-precision types and so on.
void rewriteKeywords(Tokens &Source);

/// Attributes in other case, on the wrong statement, or unknown to Clang.
void rewriteAttributes(Tokens &Source);

/// What is left over from effect files, which DXC reads and ignores.
void removeEffectSyntax(Tokens &Source);

/// DXC ignores the `ps` of `register(ps, t0)`.
void removeRegisterProfiles(Tokens &Source);

/// Interfaces, and the bases that name them.
void removeInterfaces(Tokens &Source);

/// Before HLSL 2021, a loop's variables last to the end of the block.
void widenLoopScopes(Tokens &Source);

} // namespace dxstep

#endif
