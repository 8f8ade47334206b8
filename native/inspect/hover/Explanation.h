// The operands of a DirectX call, type or metadata node, by name.

#ifndef DXSTEP_INSPECT_HOVER_EXPLANATION_H
#define DXSTEP_INSPECT_HOVER_EXPLANATION_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class CallBase;
class MDNode;
class Module;
class Value;
} // namespace llvm

namespace dxstep {

struct Operation;

/// What an operation is. \c Operands is a list of names between spaces, where
/// "coord*3" stands for coord0, coord1 and coord2.
struct OperationNote {
  std::string Title;
  std::string Summary;
  std::string Operands;
};

std::vector<std::string> expandOperandNames(llvm::StringRef Operands);

/// What the value means in an operand of that name; empty if it is plain.
std::string decodeOperand(llvm::StringRef Name, uint64_t Value);
std::string decodeOperand(llvm::StringRef Name, const llvm::Value &V);

OperationNote describeOperation(const Operation &Op);
/// Nothing unless the callee is a dx.op function. The opcode is not listed.
std::optional<OperationNote> describeDXILOp(const llvm::CallBase &Call);
/// Nothing unless the callee is an llvm.dx intrinsic.
std::optional<OperationNote> describeIntrinsic(const llvm::CallBase &Call);
/// Nothing unless the target type is one of DirectX.
std::optional<OperationNote> describeTargetType(llvm::StringRef Name);

using NodeVisitor =
    llvm::function_ref<void(const llvm::MDNode &, const OperationNote &)>;

/// Visits the nodes of the resource, cbuffer and entry-point metadata. A node
/// that serves twice, as equal nodes do, is visited once for each role.
void describeMetadata(const llvm::Module &M, NodeVisitor Visit);

} // namespace dxstep

#endif
