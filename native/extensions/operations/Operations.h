// The DXIL operations that LLVM cannot produce, and their placeholders.
//
// A placeholder is the DXIL operation itself, with the same opcode, operands
// and result, but for two things. Its name starts with "dxstep.op." where DXIL
// has "dx.op.", and its handles still have their target("dx.*") types:
//
//   call i32 @dxstep.op.atomicBinOp.i32(i32 78, target("dx.RawBuffer", i8, 1,
//   0) %h,
//                                       i32 0, i32 %at, i32 undef, i32 undef,
//                                       i32 1)
//
// Atomics are plain atomicrmw and cmpxchg instructions, and texture stores
// plain stores, until dxstep-resource-access makes placeholders of those on
// resources.

#ifndef DXSTEP_EXTENSIONS_OPERATIONS_OPERATIONS_H
#define DXSTEP_EXTENSIONS_OPERATIONS_OPERATIONS_H

#include "support/Opcodes.h"
#include "llvm/IR/IRBuilder.h"

namespace dxstep {

inline constexpr llvm::StringLiteral PlaceholderPrefix = "dxstep.op.";

struct Operation {
  enum class Returns : uint8_t {
    Nothing,
    /// One value of the overload's type.
    Scalar,
    Bool,
    Int,
    /// %dx.types.ResRet: four values and a status.
    Texel,
    Dimensions,
    SamplePosition,
    LaneMask,
  };
  enum class Effect : uint8_t { Reads, ReadsNeighbours, Writes, Wave };

  unsigned Opcode;
  llvm::StringLiteral Name;
  /// The operands after the opcode, in groups of a letter and a count: h
  /// handle, v the overload's type, f float, i i32, b i8, p i1; o offset and c
  /// clamp, which are i32 and float.
  llvm::StringLiteral Operands;
  Returns Result;
  Effect Does;
  /// The first shader model, 6.N, that has it.
  unsigned MinorModel = 0;
};

const Operation *findOperation(unsigned Opcode);

/// The operation that \p I stands for, if it calls a placeholder.
const Operation *matchPlaceholder(const llvm::Instruction &I);

/// The letter of each operand of \p Op after the opcode.
std::string operandKinds(const Operation &Op);

/// Calls a placeholder. Each of \p Groups is a scalar, a vector or null, and is
/// padded with undef to the size of its group. \p Overload may be null.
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

/// The shader flags that \p I needs by DXC's rules and that LLVM leaves out. An
/// extended run sets them; a stock run does not. For IR before dxil-op-lower.
struct ImpliedFlag {
  /// As in LLVM's DXContainerConstants.def.
  llvm::StringLiteral Name;
  unsigned ModuleBit;
  llvm::StringLiteral Cause;
};
llvm::SmallVector<ImpliedFlag, 2> impliedFlags(const llvm::Instruction &I);

/// Clang's first IR calls functions named "dxstep.prelude.*", with vector
/// operands. This replaces them with intrinsics, atomics and placeholders.
void expandPreludeCalls(llvm::Module &M);

} // namespace dxstep

#endif
