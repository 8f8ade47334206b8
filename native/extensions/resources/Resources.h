// The resource types and operations that LLVM lacks, and ways round its
// failures on those it has.

#ifndef DXSTEP_EXTENSIONS_RESOURCES_RESOURCES_H
#define DXSTEP_EXTENSIONS_RESOURCES_RESOURCES_H

#include "extensions/resources/Classes.h"
#include "support/Hooks.h"

namespace dxstep {

/// Declares the types while Clang runs, and fills \p Traits.
std::unique_ptr<Hooks> createResourceHooks(TraitsByName &Traits);

bool hasKinds(const TraitsByName &Traits);
bool hasTextureBuffers(const TraitsByName &Traits);
bool hasModifiers(const TraitsByName &Traits);

} // namespace dxstep

#endif
