#include "dxil/TexelOffsets.h"
#include "dxil/Placeholders.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;

namespace dxstep {

/// A vector of offsets may have been rebuilt from constant components.
static bool hasConstantComponents(const Value *V) {
  while (const auto *Insert = dyn_cast<InsertElementInst>(V)) {
    if (!isa<Constant>(Insert->getOperand(1)))
      return false;
    V = Insert->getOperand(0);
  }
  return isa<Constant>(V);
}

static Value *offsetOperand(const IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::dx_resource_sample_clamp:
  case Intrinsic::dx_resource_samplebias_clamp:
  case Intrinsic::dx_resource_samplegrad_clamp:
    return Call.getArgOperand(Call.arg_size() - 2);
  case Intrinsic::dx_resource_load_level:
  case Intrinsic::dx_resource_sample:
  case Intrinsic::dx_resource_samplebias:
  case Intrinsic::dx_resource_samplegrad:
  case Intrinsic::dx_resource_samplelevel:
    return Call.getArgOperand(Call.arg_size() - 1);
  default:
    return nullptr;
  }
}

SmallVector<Value *, 3> variableOffsets(const Instruction &I) {
  SmallVector<Value *, 3> Found;
  if (const Operation *Op = matchPlaceholder(I)) {
    for (auto [Form, Arg] :
         zip(Op->operands(), drop_begin(cast<CallInst>(I).args())))
      if (Form.isTexelOffset())
        Found.push_back(Arg);
  } else if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    if (Value *Offset = offsetOperand(*Call))
      Found.push_back(Offset);
  }
  erase_if(Found, hasConstantComponents);
  return Found;
}

} // namespace dxstep
