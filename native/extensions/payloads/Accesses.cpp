#include "extensions/payloads/Accesses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace dxstep {

OffsetSum offsetOf(Value *Pointer, const DataLayout &DL) {
  OffsetSum Sum(Pointer, DL);
  const auto *Cast = dyn_cast<AddrSpaceCastOperator>(Sum.Base);
  if (!Cast)
    return Sum;
  OffsetSum Outer = offsetOf(Cast->getOperand(0), DL);
  Outer.Fixed += Sum.Fixed;
  for (const auto &[Index, Stride] : Sum.Strides)
    Outer.Strides.try_emplace(Index, OffsetSum::IndexBits, 0).first->second +=
        Stride;
  return Outer;
}

Value *takeIndex(IRBuilderBase &B, OffsetSum &At, uint64_t Unit) {
  const APInt Size(OffsetSum::IndexBits, Unit);
  Value *Index = B.getInt(At.Fixed.udiv(Size));
  At.Fixed = At.Fixed.urem(Size);
  // One index may count twice, as in v[i].uv[i].
  for (auto &[Count, Stride] : At.Strides) {
    if (Stride.ult(Size))
      continue;
    Value *Term = B.CreateSExtOrTrunc(Count, B.getInt32Ty());
    if (const APInt Factor = Stride.udiv(Size); !Factor.isOne())
      Term = B.CreateMul(Term, B.getInt(Factor));
    Index = Index == B.getInt32(0) ? Term : B.CreateAdd(Term, Index);
    Stride = Stride.urem(Size);
  }
  At.Strides.remove_if([](const auto &Term) { return Term.second.isZero(); });
  return Index;
}

static SmallVector<Use *> findUses(Value &Root) {
  if (auto *Global = dyn_cast<Constant>(&Root))
    convertUsersOfConstantsToInstructions(Global);
  SmallVector<Use *> Found;
  for (SmallVector<Value *> Addresses = {&Root}; !Addresses.empty();)
    for (Use &U : Addresses.pop_back_val()->uses())
      if (isa<GetElementPtrInst, AddrSpaceCastInst>(U.getUser()))
        Addresses.push_back(U.getUser());
      else if (isa<Instruction>(U.getUser()))
        Found.push_back(&U);
  return Found;
}

/// False if there was nothing to do.
static bool uncover(Value &Root, Type &Ty) {
  SmallSetVector<AllocaInst *, 4> Holders;
  SmallSetVector<CallInst *, 4> Calls;
  for (Use *U : findUses(Root)) {
    auto *Store = dyn_cast<StoreInst>(U->getUser());
    auto *Holder = Store && U->getOperandNo() == 0
                       ? dyn_cast<AllocaInst>(Store->getPointerOperand())
                       : nullptr;
    if (Holder && isAllocaPromotable(Holder))
      Holders.insert(Holder);
    else if (auto *Call = dyn_cast<CallInst>(U->getUser()))
      Calls.insert(Call);
  }
  for (AllocaInst *Holder : Holders) {
    DominatorTree Dominators(*Holder->getFunction());
    PromoteMemToReg(Holder, Dominators);
  }
  bool Changed = !Holders.empty();
  for (CallInst *Call : Calls) {
    auto *Copy = dyn_cast<MemIntrinsic>(Call);
    // Clang reads a struct back after assigning it, in case that is wanted.
    if (Copy && Copy->getRawDest() != &Root &&
        isa<AllocaInst>(Copy->getRawDest()) &&
        Copy->getRawDest()->hasOneUse()) {
      Copy->eraseFromParent();
    } else if (Copy) {
      OffsetSum At = offsetOf(Copy->getRawDest(), Call->getDataLayout());
      if (At.Base != &Root)
        At = offsetOf(Copy->getArgOperand(1), Call->getDataLayout());
      Changed |= expandCopy(*Copy, Ty, At.Fixed.getSExtValue());
    } else if (Call->isLifetimeStartOrEnd()) {
      Call->eraseFromParent();
    } else if (Call->getCalledFunction() != Call->getFunction()) {
      InlineFunctionInfo Info;
      Changed |= InlineFunction(*Call, Info, /*MergeAttributes=*/false, nullptr,
                                /*InsertLifetime=*/false)
                     .isSuccess();
    }
  }
  return Changed;
}

SmallVector<Use *> exposeAccesses(Value &Root, Type &Ty) {
  // Only functions that call each other in a circle come this far.
  constexpr unsigned MostRounds = 64;
  for (unsigned Round = 0; Round < MostRounds && uncover(Root, Ty);)
    ++Round;
  SmallVector<Use *> Uses = findUses(Root);
  // A store is compared with the load that it writes back.
  std::stable_partition(Uses.begin(), Uses.end(),
                        [](Use *U) { return isa<StoreInst>(U->getUser()); });
  return Uses;
}

static bool loadsNumbers(const Use *U) {
  return isa<LoadInst>(U->getUser()) &&
         !U->getUser()->getType()->isAggregateType();
}

SmallVector<LoadInst *> exposeLoads(Value &Root, Type &Ty) {
  SmallVector<Use *> Uses = exposeAccesses(Root, Ty);
  if (!all_of(Uses, loadsNumbers)) {
    Function &F = *cast<Instruction>(Uses[0]->getUser())->getFunction();
    IRBuilder<> B(F.getContext());
    B.SetInsertPointPastAllocas(&F);
    AllocaInst *Copy = B.CreateAlloca(&Ty, nullptr, Root.getName() + ".copy");
    Root.replaceAllUsesWith(Copy);
    B.CreateMemCpy(Copy, {}, &Root, {},
                   B.getInt32(F.getDataLayout().getTypeAllocSize(&Ty)));
    Uses = exposeAccesses(Root, Ty);
  }
  SmallVector<LoadInst *> Loads;
  for (Use *U : make_filter_range(Uses, loadsNumbers))
    Loads.push_back(cast<LoadInst>(U->getUser()));
  return Loads;
}

/// Calls \p Visit with the number and the place of each component.
static void forEachScalar(Instruction &Access,
                          function_ref<void(unsigned, OffsetSum)> Visit) {
  Type *Ty = getLoadStoreType(&Access);
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  OffsetSum At =
      offsetOf(getLoadStorePointerOperand(&Access), Access.getDataLayout());
  for (unsigned I : seq(Vector ? Vector->getNumElements() : 1)) {
    Visit(I, At);
    At.Fixed += Ty->getScalarSizeInBits() / 8;
  }
}

void replaceLoad(LoadInst &Load, ScalarReader Read) {
  IRBuilder<> B(&Load);
  Type *Ty = Load.getType();
  Value *Whole = PoisonValue::get(Ty);
  forEachScalar(Load, [&](unsigned I, OffsetSum At) {
    Value *Part = Read(B, std::move(At), Ty->getScalarType());
    Whole = Ty->isVectorTy() ? B.CreateInsertElement(Whole, Part, B.getInt32(I))
                             : Part;
  });
  Load.replaceAllUsesWith(Whole);
  Load.eraseFromParent();
}

/// Whether component \p I of \p Vector is what it was at \p Address.
static bool isUntouched(Value *Vector, unsigned I, Value *Address) {
  if (auto *Insert = dyn_cast<InsertElementInst>(Vector)) {
    auto *Index = dyn_cast<ConstantInt>(Insert->getOperand(2));
    return Index && !Index->equalsInt(I) &&
           isUntouched(Insert->getOperand(0), I, Address);
  }
  auto *Load = dyn_cast<LoadInst>(Vector);
  return Load && Load->getPointerOperand() == Address;
}

void replaceStore(StoreInst &Store, ScalarWriter Write) {
  Value *Whole = Store.getValueOperand();
  forEachScalar(Store, [&](unsigned I, OffsetSum At) {
    IRBuilder<> B(&Store);
    if (!Whole->getType()->isVectorTy())
      return Write(B, std::move(At), Whole);
    if (isUntouched(Whole, I, Store.getPointerOperand()))
      return;
    Value *Part = findScalarElement(Whole, I);
    Write(B, std::move(At),
          Part ? Part : B.CreateExtractElement(Whole, B.getInt32(I)));
  });
  Store.eraseFromParent();
}

} // namespace dxstep
