// DXIL wants every access to name its resource outright. These passes get there
// where LLVM does not.

#ifndef DXSTEP_EXTENSIONS_HANDLES_HANDLES_H
#define DXSTEP_EXTENSIONS_HANDLES_HANDLES_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace dxstep {

/// The operands that an explicit and an implicit binding have in common.
enum BindingOperand : uint8_t { RangeSize = 2, ArrayIndex, ResourceName };

/// The address space of a cbuffer's members.
constexpr unsigned ConstantMemory = 2;

bool isHandle(const llvm::Type *Ty);

/// \p V, if it makes a handle from a binding, explicit or implicit.
llvm::IntrinsicInst *asBinding(llvm::Value *V);
llvm::SmallVector<llvm::IntrinsicInst *> findBindings(llvm::Module &M);

/// Whether two bindings are of one resource or array, at whatever index. A heap
/// counts as an array for each type that is taken from it.
bool isSameResource(const llvm::IntrinsicInst &A, const llvm::IntrinsicInst &B);

/// \p V, if it is the address of an element of a resource.
llvm::IntrinsicInst *asElementPointer(llvm::Value *V);

/// The address of a load, store or atomic; null for anything else.
llvm::Value *accessedPointer(llvm::Instruction &I);

/// The pointer at the bottom of a chain of GEPs, and the distance from it.
llvm::Value *stripOffsets(llvm::Value *Pointer);
llvm::Value *byteOffset(llvm::IRBuilderBase &B, llvm::Value *Pointer);

/// Erases the addresses within \p Root that nothing uses any more.
void eraseAddresses(llvm::Value &Root);

/// Runs LLVM's SROA.
void promoteVariables(llvm::Function &F);

/// A static variable lives as long as the entry point that uses it. Does
/// nothing if another function uses \p Global.
void makeLocal(llvm::GlobalVariable &Global);

void promoteHandles(llvm::Module &M);
void splitResourceChoices(llvm::Module &M);
void refuseUnassigned(llvm::Function &F);

bool mayHaveUnboundedArrays(llvm::Module &M);
void bindUnboundedArrays(llvm::Module &M);

} // namespace dxstep

#endif
