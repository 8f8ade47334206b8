// ResourceDescriptorHeap and SamplerDescriptorHeap. dxil/Heap.h shows their IR.

#ifndef DXSTEP_EXTENSIONS_HEAPS_HEAPS_H
#define DXSTEP_EXTENSIONS_HEAPS_HEAPS_H

#include "extensions/resources/Classes.h"
#include "support/Hooks.h"

namespace dxstep {

std::unique_ptr<Hooks> createHeapHooks(TraitsByName &Traits);

bool usesHeaps(llvm::Module &M);
void lowerHeapBindings(llvm::Module &M);

} // namespace dxstep

#endif
