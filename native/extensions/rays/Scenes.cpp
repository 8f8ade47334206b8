// LLVM has no type for an acceleration structure, so it goes through the passes
// as a Texture2D<int>. Whatever a ray is traced in then gets its true kind:
//
//   !{i32 0, ptr @Scene, !"Scene", i32 0, i32 0, i32 1, i32 2, ...}
//   !{i32 0, ptr @Scene, !"Scene", i32 0, i32 0, i32 1, i32 16, ...}

#include "dxil/Operands.h"
#include "dxil/Parts.h"
#include "dxil/Placeholders.h"
#include "dxil/Resources.h"
#include "extensions/rays/Rays.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxstep::operands;

namespace dxstep {

constexpr auto SceneKind = dxil::ResourceKind::RTAccelerationStructure;

bool tracesRays(Module &M) {
  return any_of(M, [](const Function &F) {
    const auto Calls = callsOf(F);
    const Operation *Op = Calls.empty() ? nullptr : matchPlaceholder(*Calls[0]);
    return Op && Op->findOperand("scene");
  });
}

static void retypeSymbol(const Resource &R) {
  auto *Old = const_cast<GlobalVariable *>(cast<GlobalVariable>(R.Symbol));
  LLVMContext &Context = Old->getContext();
  constexpr StringLiteral Name = "struct.RaytracingAccelerationStructure";
  Type *Ty = StructType::getTypeByName(Context, Name);
  if (!Ty)
    Ty = StructType::create(Type::getInt32Ty(Context), Name);
  if (Old->getValueType()->isArrayTy())
    Ty = ArrayType::get(Ty, Old->getValueType()->getArrayNumElements());
  auto *New = new GlobalVariable(*Old->getParent(), Ty, /*isConstant=*/true,
                                 Old->getLinkage(), nullptr, "", Old);
  New->takeName(Old);
  Old->replaceAllUsesWith(New);
  Old->eraseFromParent();
}

void retypeScenes(Module &M) {
  const ResourceTable Table(M);
  SmallSetVector<const Resource *, 2> Scenes;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (const Operation *Op =
              findOperation(opcodeOf(I).value_or(opcodes::None)))
        if (std::optional<unsigned> Scene = Op->findOperand("scene"))
          Scenes.insert_range(Table.trace(*I.getOperand(*Scene)));

  for (const Resource *Found : Scenes) {
    for (const CallInst *Creation : Found->Creations)
      for (User *U : const_cast<CallInst *>(Creation)->users())
        if (opcodeOf(*U) == opcodes::AnnotateHandle)
          U->setOperand(2, HandleProperties{.Kind = SceneKind}.write(
                               U->getOperand(2)->getType()));
    if (!Found->Record)
      continue;
    Resource R = *Found;
    R.Kind = SceneKind;
    updateRecord(R);
    retypeSymbol(R);
  }
}

void markScenes(Module &M) {
  Registers Scenes;
  for (const Resource &R : readResourceMetadata(M))
    if (R.Kind == SceneKind)
      Scenes.emplace_back(R.Space, R.Register.value_or(0));
  editBindings(M, Scenes, [](dxbc::PSV::v2::ResourceBindInfo &Info) {
    if (Info.Type != dxbc::PSV::ResourceType::SRVTyped)
      return;
    Info.Type = dxbc::PSV::ResourceType::SRVRaw;
    Info.Kind = dxbc::PSV::ResourceKind::RTAccelerationStructure;
  });
}

} // namespace dxstep
