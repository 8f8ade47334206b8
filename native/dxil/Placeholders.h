// Placeholders, which stand for the DXIL operations that LLVM cannot produce.
//
// A placeholder is the DXIL operation itself, with the same opcode, operands
// and result, but for two things. Its name starts with "dxstep.op." where DXIL
// has "dx.op.", and its handles still have their target("dx.*") types:
//
//   call i32 @dxstep.op.atomicBinOp.i32(
//       i32 78, target("dx.RawBuffer", i8, 1, 0) %h, i32 0, i32 %at, ...)
//
// Atomics are plain atomicrmw and cmpxchg instructions, and texture stores
// plain stores, until dxstep-resource-access makes placeholders of those on
// resources.

#ifndef DXSTEP_DXIL_PLACEHOLDERS_H
#define DXSTEP_DXIL_PLACEHOLDERS_H

#include "dxil/Operations.h"
#include "llvm/IR/IRBuilder.h"
#include <array>

namespace dxstep {

inline constexpr llvm::StringLiteral PlaceholderPrefix = "dxstep.op.";

/// Such as "sampleBias.f32". \p Overload is ignored if \p Op has none.
std::string overloadedName(const Operation &Op, llvm::Type *Overload);

/// The operation that \p I stands for, if it calls a placeholder.
const Operation *matchPlaceholder(const llvm::Instruction &I);

/// Calls a placeholder. Each of \p Groups is a scalar, a vector or null, and is
/// padded with undef to the size of its group. \p Overload may be null;
/// of an operation that makes a handle, it is the handle's type.
llvm::CallInst *createPlaceholder(llvm::IRBuilderBase &B, const Operation &Op,
                                  llvm::Type *Overload,
                                  llvm::ArrayRef<llvm::Value *> Groups);
llvm::CallInst *createPlaceholder(llvm::IRBuilderBase &B,
                                  opcodes::Opcode Opcode, llvm::Type *Overload,
                                  llvm::ArrayRef<llvm::Value *> Groups);

/// Points a call to a placeholder or an intrinsic at the declaration that fits
/// its types, after these have changed.
void redeclare(llvm::CallInst &Call,
               llvm::StringRef Prefix = PlaceholderPrefix);

/// Makes a scalar or vector of type \p Ty from the first fields of \p Struct.
llvm::Value *gatherFields(llvm::IRBuilderBase &B, llvm::Value *Struct,
                          llvm::Type *Ty);

/// A typed store always writes four components, whatever its element has.
llvm::Value *repeatToFour(llvm::IRBuilderBase &B, llvm::Value *Element);

/// Just before and after dxil-op-lower, a placeholder's handle is wrapped in a
/// query of its size, which LLVM knows how to lower. This gives the handle
/// behind operand \p Index of a placeholder, or the operand if it is no
/// wrapper.
llvm::Value *placeholderOperand(const llvm::CallBase &Call, unsigned Index);

/// In the order of the codes of DXIL's atomicBinOp.
inline constexpr std::array AtomicOperations = {
    llvm::AtomicRMWInst::Add,  llvm::AtomicRMWInst::And,
    llvm::AtomicRMWInst::Or,   llvm::AtomicRMWInst::Xor,
    llvm::AtomicRMWInst::Min,  llvm::AtomicRMWInst::Max,
    llvm::AtomicRMWInst::UMin, llvm::AtomicRMWInst::UMax,
    llvm::AtomicRMWInst::Xchg};

void reportBadDestination(const llvm::Instruction &Atomic);

/// Clang's first IR calls functions named "dxstep.prelude.*", with vector
/// operands. This replaces them with intrinsics, atomics and placeholders.
void expandPreludeCalls(llvm::Module &M);
bool hasPreludeCalls(const llvm::Module &M);

} // namespace dxstep

#endif
