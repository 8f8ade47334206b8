// Gives a resource from a heap its true form, before LLVM would record it as a
// bound one.
//
//   %h = call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding(...)
// becomes
//   %made = call @dxstep.op.createHandleFromHeap(i32 218, i32 %index, ...)
//   %typed = call @dxstep.op.annotateHandle(i32 216, %made, ...)
//   %h = call target("dx.Sampler", 0, 218) @llvm.dx.resource.casthandle(%typed)
//
// dxil-op-lower looks through such a cast. It then deletes the declarations of
// its own casts, so the type gets one more number, which keeps ours apart.

#include "DXILOpBuilder.h"
#include "dxil/Heap.h"
#include "dxil/Placeholders.h"
#include "extensions/handles/Handles.h"
#include "extensions/heaps/Heaps.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;

namespace dxstep {

bool usesHeaps(Module &M) { return !ResourceTable(M).heap().empty(); }

static Constant *describe(IntrinsicInst &Binding,
                          dxil::ResourceTypeInfo &Type) {
  dxil::ResourceInfo Info(/*RecordID=*/0, HeapSpace, /*LowerBound=*/0,
                          /*Size=*/0, cast<TargetExtType>(Binding.getType()));
  for (User *U : Binding.users())
    if (auto *Call = dyn_cast<IntrinsicInst>(U);
        Call && Call->getIntrinsicID() == Intrinsic::dx_resource_updatecounter)
      Info.CounterDirection = dxil::ResourceCounterDirection::Increment;
  Module &M = *Binding.getModule();
  const auto [Basic, Detail] = Info.getAnnotateProps(M, Type);
  return dxil::DXILOpBuilder(M).getResProps(Basic, Detail);
}

static Value *createHandle(IntrinsicInst &Binding) {
  auto *Old = cast<TargetExtType>(Binding.getType());
  dxil::ResourceTypeInfo Type(Old);
  IRBuilder<> B(&Binding);
  StructType *Handle =
      dxil::DXILOpBuilder(*Binding.getModule()).getHandleType();
  Value *Index = Binding.getArgOperand(ArrayIndex);
  StringRef Name;
  getConstantStringInfo(Binding.getArgOperand(ResourceName), Name);
  Value *Made = createPlaceholder(B, opcodes::CreateHandleFromHeap, Handle,
                                  {Index, B.getInt1(Type.isSampler()),
                                   B.getInt1(isMarkedNonUniform(*Index))});
  Made->setName(Name + ".");
  Value *Typed = createPlaceholder(B, opcodes::AnnotateHandle, Handle,
                                   {Made, describe(Binding, Type)});

  SmallVector<unsigned> Numbers(Old->int_params());
  Numbers.push_back(opcodes::CreateHandleFromHeap);
  return B.CreateIntrinsic(TargetExtType::get(B.getContext(), Old->getName(),
                                              Old->type_params(), Numbers),
                           Intrinsic::dx_resource_casthandle, {Typed});
}

/// DXC accepts such a shader, and Direct3D then refuses to make its pipeline.
static void checkRootFlags(Module &M) {
  const ResourceTable Table(M);
  for (const RootSignature &Root : readRootSignatures(M)) {
    StringSet<> Reported;
    for (const Resource &R : Table.heap()) {
      const CallInst &Call = *R.Creations.front();
      const std::optional<std::string> Flag = findMissingFlag(Root, R);
      if (Flag && Call.getFunction()->getName() == Root.Entry &&
          Reported.insert(*Flag).second)
        M.getContext().diagnose(DiagnosticInfoGeneric(
            &Call,
            "this descriptor heap is indexed, so the root signature needs "
            "RootFlags(" +
                Twine(*Flag) + ")",
            DS_Warning));
    }
  }
}

void lowerHeapBindings(Module &M) {
  checkRootFlags(M);
  for (IntrinsicInst *Binding : findBindings(M)) {
    if (!isHeapBinding(*Binding))
      continue;
    if (!all_of(Binding->users(), [](User *U) {
          return isa<IntrinsicInst>(U) ||
                 matchPlaceholder(*cast<Instruction>(U));
        })) {
      M.getContext().emitError(
          Binding,
          "a resource from a descriptor heap cannot leave its function");
      return;
    }
    Value *Handle = Binding->use_empty() ? nullptr : createHandle(*Binding);
    while (!Binding->use_empty()) {
      auto *Access = cast<CallInst>(Binding->user_back());
      Access->replaceUsesOfWith(Binding, Handle);
      redeclare(*Access);
    }
    auto *Name = dyn_cast<GlobalVariable>(Binding->getArgOperand(ResourceName));
    Function *Declaration = Binding->getCalledFunction();
    Binding->eraseFromParent();
    if (Name && Name->use_empty())
      Name->eraseFromParent();
    if (Declaration->use_empty())
      Declaration->eraseFromParent();
  }
}

} // namespace dxstep
