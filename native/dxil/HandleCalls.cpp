// Finds resources by the calls that create their handles.
//
// LLVM's analysis needs constant operands, and the first IR has none:
//
//   call @__createFromBinding(ptr @Out, i32 2, i32 0, i32 1, i32 0, ptr @.str)
//   ...
//   %space = load i32, ptr %spaceNo.addr
//   call @llvm.dx.resource.handlefrombinding(i32 %space, ...)
//
// So operands are followed through stack slots and up to each caller.

#include "dxil/Heap.h"
#include "dxil/Operands.h"
#include "dxil/Resources.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include <map>

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

/// The only value that is ever stored to a stack slot, or null.
static const Value *findStoredValue(const Value *Pointer) {
  if (!isa<AllocaInst>(Pointer))
    return nullptr;
  const Value *Stored = nullptr;
  for (const User *U : Pointer->users()) {
    if (const auto *Store = dyn_cast<StoreInst>(U)) {
      if (Stored || Store->getPointerOperand() != Pointer)
        return nullptr;
      Stored = Store->getValueOperand();
    }
  }
  return Stored;
}

static const Value *skipStackSlots(const Value *V) {
  constexpr unsigned MaxSlots = 16;
  for (unsigned I = 0; I < MaxSlots; ++I) {
    const auto *Load = dyn_cast<LoadInst>(V);
    const Value *Stored =
        Load ? findStoredValue(Load->getPointerOperand()) : nullptr;
    if (!Stored)
      break;
    V = Stored;
  }
  return V;
}

namespace {
/// A binding's operands. The first two are a space and a register, or a place
/// in the queue and a space.
struct BindingOperands {
  std::array<const Value *, 4> Values;
  TargetExtType *Ty;
  bool Implicit;
};

class HandleReader {
public:
  explicit HandleReader(const DataLayout &DL) : DL(DL) {}

  void resolve(const CallInst &Call, BindingOperands Binding, unsigned Depth);
  std::vector<Resource> take() { return std::move(List); }

private:
  void add(const CallInst &Call, const BindingOperands &Binding);

  const DataLayout &DL;
  std::vector<Resource> List;
  using Key = std::tuple<bool, uint32_t, uint32_t, uint32_t, std::string,
                         TargetExtType *>;
  std::map<Key, size_t> Seen;
};
} // namespace

void HandleReader::resolve(const CallInst &Call, BindingOperands Binding,
                           unsigned Depth) {
  for (const Value *&V : Binding.Values)
    V = skipStackSlots(V);
  if (none_of(Binding.Values, IsaPred<Argument>)) {
    add(Call, Binding);
    return;
  }

  constexpr unsigned MaxDepth = 3;
  if (Depth == MaxDepth)
    return;
  for (const CallInst *Caller : callsOf(*Call.getFunction())) {
    BindingOperands Passed = Binding;
    for (const Value *&V : Passed.Values)
      if (const auto *Parameter = dyn_cast<Argument>(V))
        V = Caller->getArgOperand(Parameter->getArgNo());
    resolve(*Caller, Passed, Depth + 1);
  }
}

void HandleReader::add(const CallInst &Call, const BindingOperands &Binding) {
  std::optional<uint32_t> First = asNumber(Binding.Values[0]);
  std::optional<uint32_t> Second = asNumber(Binding.Values[1]);
  std::optional<uint32_t> Size = asNumber(Binding.Values[2]);
  if (!First || !Second || !Size)
    return;
  StringRef Name;
  if (!Binding.Values[3]->getType()->isPointerTy() ||
      !getConstantStringInfo(Binding.Values[3], Name))
    Name = "";

  auto [Place, IsNew] = Seen.try_emplace(
      Key(Binding.Implicit, *First, *Second, *Size, Name.str(), Binding.Ty),
      List.size());
  if (IsNew) {
    Resource &R = List.emplace_back();
    R.Name = Name;
    R.setType(Binding.Ty, DL);
    R.Implicit = Binding.Implicit;
    R.FromHeap = !R.Implicit && *First == HeapSpace;
    if (R.Implicit) {
      R.OrderID = *First;
      R.Space = *Second;
    } else if (!R.FromHeap) {
      R.Space = *First;
      R.Register = Second;
    }
    // Clang writes 0 for an unbounded array, and the allocator reads -1.
    R.Count = *Size == 0 || *Size == UINT32_MAX ? std::nullopt : Size;
  }
  Resource &R = List[Place->second];
  R.Creations.push_back(&Call);
  if (R.FromHeap)
    R.NonUniform |= any_of(Call.args(), [](const Value *Arg) {
      return Arg->getType()->isIntegerTy() && isMarkedNonUniform(*Arg);
    });
}

std::vector<Resource> dxstep::readHandleCalls(const Module &M) {
  HandleReader Reader(M.getDataLayout());
  for (const Function &F : M) {
    Intrinsic::ID ID = F.getIntrinsicID();
    bool Implicit = ID == Intrinsic::dx_resource_handlefromimplicitbinding;
    auto *Ty = dyn_cast<dxil::AnyResourceExtType>(F.getReturnType());
    if ((!Implicit && ID != Intrinsic::dx_resource_handlefrombinding) || !Ty ||
        F.arg_size() != 5)
      continue;
    for (const CallInst *Call : callsOf(F))
      Reader.resolve(*Call,
                     {{Call->getArgOperand(0), Call->getArgOperand(1),
                       Call->getArgOperand(2), Call->getArgOperand(4)},
                      Ty,
                      Implicit},
                     /*Depth=*/0);
  }
  return Reader.take();
}
