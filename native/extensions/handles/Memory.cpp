// Takes handles out of memory, where unoptimized code, exported functions and
// local arrays of resources leave them.
//
//   store %binding, ptr @Heat          ; perhaps in another function
//   %handle = load ptr @Heat
// becomes
//   %handle = call @llvm.dx.resource.handlefrombinding(...)

#include "extensions/handles/Handles.h"
#include "support/Analyses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static bool contains(Type *Ty, bool (*Wanted)(const Type *)) {
  return Wanted(Ty) || any_of(Ty->subtypes(), [&](Type *Part) {
           return contains(Part, Wanted);
         });
}

static bool isHandleOrPointer(const Type *Ty) {
  return isHandle(Ty) || Ty->isPointerTy();
}

void promoteVariables(Function &F) {
  FunctionAnalysisManager Analyses;
  addFunctionAnalyses(Analyses);
  SROAPass(SROAOptions::PreserveCFG).run(F, Analyses);
}

/// Does nothing unless a variable may hide a resource.
static void promoteLocals(Function &F) {
  auto Hides = [](Instruction &I) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    return Local && contains(Local->getAllocatedType(), isHandleOrPointer);
  };
  // A variable can be promoted only after those that held its address.
  ptrdiff_t Left = count_if(instructions(F), Hides);
  for (ptrdiff_t Before = Left + 1; Left != 0 && Left < Before;) {
    promoteVariables(F);
    Before = std::exchange(Left, count_if(instructions(F), Hides));
  }
}

namespace {

/// The loads and stores at one offset of a global.
struct Slot {
  SmallVector<LoadInst *> Loads;
  SmallVector<StoreInst *> Stores;

  /// The binding that the slot always holds, if there is one.
  IntrinsicInst *onlyBinding() const {
    IntrinsicInst *Only = nullptr;
    for (StoreInst *Store : Stores) {
      IntrinsicInst *Binding = asBinding(Store->getValueOperand());
      if (!Binding || !all_of(Binding->args(), IsaPred<Constant>) ||
          (Only && !Only->isIdenticalTo(Binding)))
        return nullptr;
      Only = Binding;
    }
    return Only;
  }
};

} // namespace

using Slots = MapVector<uint64_t, Slot>;

/// False if \p Pointer is used in any other way.
static bool findSlots(Value &Pointer, uint64_t Offset, const DataLayout &Layout,
                      Slots &Found) {
  return all_of(Pointer.users(), [&](User *U) {
    APInt Step(32, 0);
    if (auto *GEP = dyn_cast<GEPOperator>(U))
      return GEP->accumulateConstantOffset(Layout, Step) &&
             findSlots(*GEP, Offset + Step.getZExtValue(), Layout, Found);
    if (auto *Load = dyn_cast<LoadInst>(U))
      Found[Offset].Loads.push_back(Load);
    else if (auto *Store = dyn_cast<StoreInst>(U))
      Found[Offset].Stores.push_back(Store);
    else
      return isa<ConstantAggregate>(U); // llvm.compiler.used
    return true;
  });
}

static bool isCBufferHandle(const GlobalVariable &Global) {
  return isa<dxil::CBufferExtType>(Global.getValueType());
}

static bool readsCBuffer(const Instruction &I) {
  return any_of(I.operand_values(), [](const Value *V) {
    return V->getType() == PointerType::get(V->getContext(), ConstantMemory);
  });
}

/// The initializer of a static may read a cbuffer before Clang has bound it.
static void bindBeforeReads(StoreInst &Store) {
  Function &F = *Store.getFunction();
  if (&*find_if(instructions(F), [&](Instruction &I) {
        return &I == &Store || readsCBuffer(I);
      }) == &Store)
    return;
  Store.moveBefore(F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  asBinding(Store.getValueOperand())->moveBefore(Store.getIterator());
}

static bool forwardBindings(GlobalVariable &Global) {
  Slots Found;
  if (!findSlots(Global, 0, Global.getDataLayout(), Found))
    return false;
  // A cbuffer's handle is a global of its own. It has no loads until
  // dxil-cbuffer-access, and LLVM forwards those beside its store.
  const bool IsCBuffer = isCBufferHandle(Global);
  const bool HasAllLoads = !Global.getParent()->getNamedMetadata("hlsl.cbs");
  bool Changed = false;
  for (auto &[Offset, Place] : Found) {
    IntrinsicInst *Binding = Place.onlyBinding();
    if (!Binding || any_of(Place.Loads, [&](LoadInst *Load) {
          return Load->getType() != Binding->getType();
        }))
      continue;
    DenseMap<Function *, Value *> Copies;
    SmallPtrSet<Function *, 4> Readers;
    for (LoadInst *Load : Place.Loads)
      Readers.insert(Load->getFunction());
    for (StoreInst *Store : Place.Stores)
      if (IsCBuffer) {
        bindBeforeReads(*Store);
        Copies[Store->getFunction()] = nullptr;
      }
    for (LoadInst *Load : Place.Loads) {
      Function *F = Load->getFunction();
      auto [Copy, IsNew] = Copies.try_emplace(F);
      if (IsNew)
        Copy->second =
            IRBuilder<>(&*F->getEntryBlock().getFirstNonPHIOrDbgOrAlloca())
                .Insert(Binding->clone());
      if (!Copy->second)
        continue;
      Load->replaceAllUsesWith(Copy->second);
      Load->eraseFromParent();
      Changed = true;
    }
    // LLVM drops an unused cbuffer only if a single entry point binds it.
    for (StoreInst *Store : Place.Stores)
      if (!IsCBuffer ||
          (HasAllLoads && !Readers.contains(Store->getFunction())))
        Store->eraseFromParent();
  }
  return Changed;
}

/// A hull shader's patch constant function starts afresh, as an entry point
/// does.
static bool startsAfresh(const Function &F) {
  return F.hasFnAttribute("hlsl.shader") ||
         (F.use_empty() &&
          F.getParent()->getTargetTriple().getEnvironment() == Triple::Hull);
}

void makeLocal(GlobalVariable &Global) {
  if ((isCBufferHandle(Global) && !Global.use_empty()) ||
      !Global.hasLocalLinkage())
    return;
  convertUsersOfConstantsToInstructions({&Global});
  eraseAddresses(Global);
  if (!all_of(Global.users(), [&](const User *U) {
        const auto *I = dyn_cast<Instruction>(U);
        return I && startsAfresh(*I->getFunction()) &&
               Global.getAddressSpace() == 0;
      }))
    return;
  DenseMap<Function *, AllocaInst *> Locals;
  for (Use &U : make_early_inc_range(Global.uses())) {
    Function *Entry = cast<Instruction>(U.getUser())->getFunction();
    AllocaInst *&Local = Locals[Entry];
    if (!Local) {
      IRBuilder<> B(&Entry->getEntryBlock().front());
      Local = B.CreateAlloca(Global.getValueType());
      if (!isa<UndefValue>(Global.getInitializer()))
        B.CreateStore(Global.getInitializer(), Local);
    }
    U.set(Local);
  }
  Global.eraseFromParent();
}

static void findOffsets(Type *Within, Type *Handle, uint64_t Start,
                        const DataLayout &Layout,
                        SmallVectorImpl<uint64_t> &Found) {
  if (Within == Handle)
    Found.push_back(Start);
  else if (auto *Struct = dyn_cast<StructType>(Within))
    for (auto [Field, Offset] :
         zip(Struct->elements(),
             Layout.getStructLayout(Struct)->getMemberOffsets()))
      findOffsets(Field, Handle, Start + Offset, Layout, Found);
  else if (auto *Array = dyn_cast<ArrayType>(Within))
    for (uint64_t I : seq(Array->getNumElements()))
      findOffsets(Array->getElementType(), Handle,
                  Start +
                      (I * Layout.getTypeAllocSize(Array->getElementType())),
                  Layout, Found);
}

/// Turns an access to a local array of resources at a run-time index into one
/// at every index, and a choice.
static void spreadAccess(Instruction &I) {
  Value *Pointer = getLoadStorePointerOperand(&I);
  auto *Local = dyn_cast<AllocaInst>(stripOffsets(Pointer));
  if (!Local || Pointer->stripInBoundsConstantOffsets() == Local)
    return;
  Type *Ty = getLoadStoreType(&I);
  SmallVector<uint64_t> Offsets;
  findOffsets(Local->getAllocatedType(), Ty, 0, I.getDataLayout(), Offsets);

  IRBuilder<> B(&I);
  Value *Wanted = byteOffset(B, Pointer);
  Value *Loaded = PoisonValue::get(Ty);
  for (uint64_t Offset : Offsets) {
    Value *Place = B.CreateInBoundsPtrAdd(Local, B.getInt32(Offset));
    Value *Old = B.CreateLoad(Ty, Place);
    Value *Here = B.CreateICmpEQ(Wanted, B.getInt32(Offset));
    if (auto *Store = dyn_cast<StoreInst>(&I))
      B.CreateStore(B.CreateSelect(Here, Store->getValueOperand(), Old), Place);
    else
      Loaded =
          isa<PoisonValue>(Loaded) ? Old : B.CreateSelect(Here, Old, Loaded);
  }
  if (isa<LoadInst>(I))
    I.replaceAllUsesWith(Loaded);
  I.eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructions(Pointer);
}

static SmallVector<Instruction *> findHandleAccesses(Module &M) {
  SmallVector<Instruction *> Found;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<LoadInst, StoreInst>(I) && isHandle(getLoadStoreType(&I)))
        Found.push_back(&I);
  return Found;
}

/// Inlining a function with an `out` parameter leaves hints, and so does a
/// static const. DXIL has none.
static void removeHints(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->use_empty() &&
        is_contained({Intrinsic::experimental_noalias_scope_decl,
                      Intrinsic::invariant_start},
                     Call->getIntrinsicID()))
      I.eraseFromParent();
}

void promoteHandles(Module &M) {
  for_each(M, removeHints);
  // Unoptimized code keeps what follows IgnoreHit.
  for (Function &F : M.getFunctionDefs())
    EliminateUnreachableBlocks(F);
  for (Function &F : M)
    promoteLocals(F);
  // A resource's constructor leaves it without a handle.
  for (Instruction *I : findHandleAccesses(M))
    if (isa<StoreInst>(I) && isa<UndefValue>(I->getOperand(0)))
      I->eraseFromParent();

  SmallVector<GlobalVariable *> Globals;
  for (GlobalVariable &Global : M.globals())
    if (contains(Global.getValueType(), isHandle))
      Globals.push_back(&Global);
  // One static variable may be set from another.
  while (count_if(make_pointee_range(Globals), forwardBindings) != 0) {
  }
  for (GlobalVariable *Global : Globals)
    makeLocal(*Global);

  for (Instruction *I : findHandleAccesses(M))
    spreadAccess(*I);
  for (Function &F : M)
    promoteLocals(F);
}

} // namespace dxstep
