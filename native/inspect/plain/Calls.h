// A call of an intrinsic, a placeholder or a dx.op function, in one shape.

#ifndef DXSTEP_INSPECT_PLAIN_CALLS_H
#define DXSTEP_INSPECT_PLAIN_CALLS_H

#include "dxil/Operations.h"
#include "llvm/IR/Instructions.h"

namespace dxstep::plain {

struct OperationCall {
  struct Group {
    /// Empty for an operand that has no name.
    std::string Name;
    llvm::SmallVector<const llvm::Value *, 4> Values;
  };

  const llvm::CallInst *Call = nullptr;
  /// "llvm." or "dxstep." while it is still to be lowered.
  llvm::StringRef Prefix;
  /// Without overloads, such as "sample" or "load.rawbuffer".
  std::string Name;
  opcodes::Opcode Opcode = opcodes::None;
  /// Without the opcode.
  llvm::SmallVector<Group, 6> Groups;

  /// The first operand of the group \p Wanted, or null.
  const llvm::Value *find(llvm::StringRef Wanted) const;
  /// The same, if it is a constant.
  std::optional<uint64_t> number(llvm::StringRef Wanted) const;
};

/// Nothing for a call of an ordinary function, or anything else.
std::optional<OperationCall> readOperation(const llvm::Value &V);

} // namespace dxstep::plain

#endif
