// A discard makes its lane a helper, which takes no part in later wave
// operations. LLVM does not know that, and would merge these two:
//
//   float before = WaveActiveSum(v);  clip(v);  float after = WaveActiveSum(v);

#include "dxil/Placeholders.h"
#include "extensions/operations/Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;

namespace dxstep {

static Function *findDiscard(Module &M) {
  return Intrinsic::getDeclarationIfExists(&M, Intrinsic::dx_discard);
}

static const Operation *operationOf(const Function &F) {
  const auto *Call =
      F.use_empty() ? nullptr : dyn_cast<CallInst>(F.user_back());
  return Call ? matchPlaceholder(*Call) : nullptr;
}

static bool isWaveOperation(const Function &F) {
  const Operation *Op = operationOf(F);
  return Op ? Op->Needs == Operation::Lanes::Wave
            : F.getName().starts_with("llvm.dx.wave.");
}

/// Before shader model 6.6, DXIL has no operation for it.
static Function *findHelperTest(Module &M) {
  const Triple &Target = M.getTargetTriple();
  if (Target.getEnvironment() != Triple::Pixel ||
      Target.getOSVersion() >= VersionTuple(6, 6))
    return nullptr;
  auto Found = find_if(M, [](const Function &F) {
    return operationOf(F) == findOperation(opcodes::IsHelperLane);
  });
  return Found == M.end() ? nullptr : &*Found;
}

bool dependsOnDiscards(Module &M) {
  return findHelperTest(M) || (findDiscard(M) && any_of(M, isWaveOperation));
}

/// A lane is a helper if it covers no sample, or has been discarded.
static void expandHelperTests(Module &M, Function &Test) {
  IRBuilder<> B(M.getContext());
  Type *Int = B.getInt32Ty();
  auto *Discarded = new GlobalVariable(M, Int, /*isConstant=*/false,
                                       GlobalValue::InternalLinkage,
                                       B.getInt32(0), "discarded");
  if (Function *Discard = findDiscard(M))
    for (User *Call : Discard->users()) {
      B.SetInsertPoint(cast<Instruction>(Call));
      Value *Before = B.CreateLoad(Int, Discarded);
      B.CreateStore(B.CreateOr(Before, B.CreateZExt(Call->getOperand(0), Int)),
                    Discarded);
    }
  for (User *U : make_early_inc_range(Test.users())) {
    auto *Call = cast<Instruction>(U);
    B.SetInsertPoint(Call);
    Value *Outside =
        B.CreateIsNull(createPlaceholder(B, opcodes::Coverage, Int, {}));
    Call->replaceAllUsesWith(
        B.CreateOr(Outside, B.CreateIsNotNull(B.CreateLoad(Int, Discarded))));
    Call->eraseFromParent();
  }
  Test.eraseFromParent();
}

void respectDiscards(Module &M) {
  if (Function *Test = findHelperTest(M))
    expandHelperTests(M, *Test);
  for (Function &F : M)
    if (isWaveOperation(F))
      F.setMemoryEffects(MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
}

} // namespace dxstep
