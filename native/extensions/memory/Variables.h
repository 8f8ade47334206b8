// DXIL's memory holds arrays of scalars alone, each read and written by its own
// type. LLVM's back end leaves other things in it, or crashes on them.

#ifndef DXSTEP_EXTENSIONS_MEMORY_VARIABLES_H
#define DXSTEP_EXTENSIONS_MEMORY_VARIABLES_H

#include "pipeline/Hooks.h"

namespace llvm {
class GlobalVariable;
class Type;
} // namespace llvm

namespace dxstep {

std::unique_ptr<Hooks> createMemoryExtension();

/// Replaces \p Old with a variable of type \p Ty that holds the same bytes.
/// \p Ty is a scalar, or an array of them.
llvm::GlobalVariable *retype(llvm::GlobalVariable &Old, llvm::Type &Ty);

bool hasCopies(llvm::Module &M);
void expandCopies(llvm::Module &M);

bool hasAddressTables(llvm::Module &M);
void expandAddressTables(llvm::Module &M);

bool holdsStructs(const llvm::Module &M);
void flattenStructs(llvm::Module &M);

void mergeOffsets(llvm::Module &M);
void countRows(llvm::Module &M);

void retypeAccesses(llvm::Module &M);

} // namespace dxstep

#endif
