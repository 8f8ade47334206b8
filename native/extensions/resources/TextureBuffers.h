// A tbuffer is packed like a cbuffer and read like a Buffer<uint4>. Neither
// Clang nor LLVM has one, so it is compiled as the first and then the second.

#ifndef DXSTEP_EXTENSIONS_RESOURCES_TEXTUREBUFFERS_H
#define DXSTEP_EXTENSIONS_RESOURCES_TEXTUREBUFFERS_H

#include "extensions/resources/Classes.h"

namespace dxstep {

class Tokens;

/// Writes each tbuffer and TextureBuffer as a constant buffer, and marks it in
/// \p Traits.
void declareAsConstantBuffers(Tokens &Source, TraitsByName &Traits);

/// Makes typed buffers of the marked ones, and records their sizes.
void lowerTextureBuffers(llvm::Module &M, TraitsByName &Traits);

/// Gives the marked ones their kind in the PSV0 part.
void markTextureBuffers(llvm::Module &M, const TraitsByName &Traits);

} // namespace dxstep

#endif
