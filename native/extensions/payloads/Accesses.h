// Some variables are not memory in DXIL, or must keep their type: a patch, a
// mesh's vertices, a payload. This finds every access to one in Clang's IR,
// where an address still says which member and which index it is.

#ifndef DXSTEP_EXTENSIONS_PAYLOADS_ACCESSES_H
#define DXSTEP_EXTENSIONS_PAYLOADS_ACCESSES_H

#include "extensions/handles/Handles.h"
#include "extensions/memory/Variables.h"
#include "llvm/IR/IRBuilder.h"

namespace dxstep {

/// The uses of \p Root's address, other than to make another address. Functions
/// that are given it are inlined, and copies become loads and stores.
llvm::SmallVector<llvm::Use *> exposeAccesses(llvm::Value &Root,
                                              llvm::Type &Ty);

/// The same, for memory that can only be read. If the shader does more with it,
/// it gets a copy to work on.
llvm::SmallVector<llvm::LoadInst *> exposeLoads(llvm::Value &Root,
                                                llvm::Type &Ty);

/// The distance from the variable, also across casts.
OffsetSum offsetOf(llvm::Value *Pointer, const llvm::DataLayout &DL);

/// Takes from \p At every whole \p Unit of bytes, and gives their number.
llvm::Value *takeIndex(llvm::IRBuilderBase &B, OffsetSum &At, uint64_t Unit);

using ScalarReader = llvm::function_ref<llvm::Value *(
    llvm::IRBuilderBase &, OffsetSum At, llvm::Type *Scalar)>;
using ScalarWriter = llvm::function_ref<void(
    llvm::IRBuilderBase &, OffsetSum At, llvm::Value *Scalar)>;

void replaceLoad(llvm::LoadInst &Load, ScalarReader Read);
/// A component that is only written back as it was read is left out.
void replaceStore(llvm::StoreInst &Store, ScalarWriter Write);

} // namespace dxstep

#endif
