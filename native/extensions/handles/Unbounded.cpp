// Gives a register to each unbounded array that was declared without one.
//
// Clang writes the size of such an array as 0, and LLVM's allocator asserts
// that it is -1. So the allocation is played through here, and only these
// arrays are bound. The resources declared before them still find the same
// places.

#include "extensions/handles/Handles.h"
#include "support/ReportError.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Frontend/HLSL/HLSLBinding.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include <map>

using namespace llvm;

namespace dxstep {

static uint32_t field(const IntrinsicInst &Binding, unsigned Index) {
  return cast<ConstantInt>(Binding.getArgOperand(Index))->getZExtValue();
}

static dxil::ResourceClass classOf(const IntrinsicInst &Binding) {
  return dxil::ResourceTypeInfo(cast<TargetExtType>(Binding.getType()))
      .getResourceClass();
}

static void bind(IntrinsicInst &Call, uint32_t Register) {
  IRBuilder<> B(&Call);
  Call.replaceAllUsesWith(B.CreateIntrinsic(
      Call.getType(), Intrinsic::dx_resource_handlefrombinding,
      {Call.getArgOperand(1), B.getInt32(Register), B.getInt32(0),
       Call.getArgOperand(ArrayIndex), Call.getArgOperand(ResourceName)}));
  Call.eraseFromParent();
}

static void reportNoRoom(const IntrinsicInst &Call) {
  StringRef Name = "an array";
  getConstantStringInfo(Call.getArgOperand(ResourceName), Name);
  reportError(Call, "resource cannot be allocated: " + Name +
                        " is unbounded, and space " + Twine(field(Call, 1)) +
                        " already has an unbounded array");
}

bool mayHaveUnboundedArrays(Module &M) {
  return any_of(findBindings(M), [](const IntrinsicInst *Binding) {
    // In unoptimized code the size is not a constant yet.
    auto *Size = dyn_cast<ConstantInt>(Binding->getArgOperand(RangeSize));
    return !Size || Size->isZero();
  });
}

void bindUnboundedArrays(Module &M) {
  hlsl::BindingInfoBuilder Explicit;
  std::map<uint32_t, SmallVector<IntrinsicInst *>> ImplicitInOrder;
  for (IntrinsicInst *Call : findBindings(M)) {
    if (Call->getIntrinsicID() != Intrinsic::dx_resource_handlefrombinding) {
      ImplicitInOrder[field(*Call, 0)].push_back(Call);
      continue;
    }
    const uint32_t First = field(*Call, 1);
    const uint32_t Size = field(*Call, RangeSize);
    Explicit.trackBinding(classOf(*Call), field(*Call, 0), First,
                          Size == 0 ? UINT32_MAX : First + Size - 1,
                          Call->getArgOperand(ResourceName));
  }

  bool Overlap = false;
  hlsl::BindingInfo Free = Explicit.calculateBindingInfo(Overlap);
  for (const auto &[Order, Calls] : ImplicitInOrder) {
    const IntrinsicInst &First = *Calls.front();
    const auto Size = static_cast<int32_t>(field(First, RangeSize));
    const std::optional<uint32_t> Register = Free.findAvailableBinding(
        classOf(First), field(First, 1), Size <= 0 ? -1 : Size);
    if (Size != 0)
      continue;
    if (!Register) {
      reportNoRoom(First);
      return;
    }
    for (IntrinsicInst *Call : Calls)
      bind(*Call, *Register);
  }
}

} // namespace dxstep
