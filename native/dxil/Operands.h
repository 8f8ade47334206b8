// Reads operands of calls and metadata in IR that nobody has verified.

#ifndef DXSTEP_DXIL_OPERANDS_H
#define DXSTEP_DXIL_OPERANDS_H

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include <optional>

namespace dxstep::operands {

inline std::optional<uint64_t> asNumber(const llvm::Value *V) {
  if (const auto *Number = llvm::dyn_cast_or_null<llvm::ConstantInt>(V))
    return Number->getLimitedValue();
  return std::nullopt;
}

inline const llvm::Value *argAt(const llvm::CallInst &Call, unsigned I) {
  return I < Call.arg_size() ? Call.getArgOperand(I) : nullptr;
}

inline bool isDXILOp(const llvm::Value &Callee) {
  return Callee.getName().starts_with("dx.op.");
}

/// The opcode of a dx.op call.
inline std::optional<uint64_t> opcodeOf(const llvm::Value &V) {
  const auto *Call = llvm::dyn_cast<llvm::CallInst>(&V);
  if (!Call || !isDXILOp(*Call->getCalledOperand()))
    return std::nullopt;
  return asNumber(argAt(*Call, 0));
}

/// The direct calls of \p F.
inline llvm::SmallVector<const llvm::CallInst *>
callsOf(const llvm::Function &F) {
  llvm::SmallVector<const llvm::CallInst *> Calls;
  for (const llvm::Use &U : F.uses())
    if (const auto *Call = llvm::dyn_cast<llvm::CallInst>(U.getUser()))
      if (Call->isCallee(&U) && Call->getCalledFunction())
        Calls.push_back(Call);
  return Calls;
}

inline const llvm::Metadata *at(const llvm::MDNode *N, unsigned I) {
  return N && I < N->getNumOperands() ? N->getOperand(I).get() : nullptr;
}

inline const llvm::MDNode *nodeAt(const llvm::MDNode *N, unsigned I) {
  return llvm::dyn_cast_or_null<llvm::MDNode>(at(N, I));
}

inline const llvm::Value *valueAt(const llvm::MDNode *N, unsigned I) {
  const auto *V = llvm::dyn_cast_or_null<llvm::ValueAsMetadata>(at(N, I));
  return V ? V->getValue() : nullptr;
}

inline uint64_t numberAt(const llvm::MDNode *N, unsigned I) {
  return asNumber(valueAt(N, I)).value_or(0);
}

inline llvm::StringRef textAt(const llvm::MDNode *N, unsigned I) {
  const auto *Text = llvm::dyn_cast_or_null<llvm::MDString>(at(N, I));
  return Text ? Text->getString() : "";
}

/// The place of a tag's value in a list of tags and values. It is past the end
/// if the tag is absent, where the functions above give nothing.
inline unsigned findTag(const llvm::MDNode *N, uint64_t Tag) {
  unsigned I = 0;
  while (N && I < N->getNumOperands() && asNumber(valueAt(N, I)) != Tag)
    I += 2;
  return I + 1;
}

/// The operands of \p N that are nodes.
inline llvm::SmallVector<const llvm::MDNode *> nodesOf(const llvm::MDNode *N) {
  llvm::SmallVector<const llvm::MDNode *> Nodes;
  for (unsigned I = 0; N && I < N->getNumOperands(); ++I)
    if (const llvm::MDNode *Node = nodeAt(N, I))
      Nodes.push_back(Node);
  return Nodes;
}

inline llvm::SmallVector<const llvm::MDNode *> nodesOf(const llvm::Module &M,
                                                       llvm::StringRef Name) {
  if (const llvm::NamedMDNode *List = M.getNamedMetadata(Name))
    return {List->op_begin(), List->op_end()};
  return {};
}

inline const llvm::MDNode *firstNode(const llvm::Module &M,
                                     llvm::StringRef Name) {
  const llvm::NamedMDNode *List = M.getNamedMetadata(Name);
  return List && List->getNumOperands() ? List->getOperand(0) : nullptr;
}

} // namespace dxstep::operands

#endif
