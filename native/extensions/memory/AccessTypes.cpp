// The optimizer turns asfloat(Word) into a load of a float from an integer, and
// the copy of a small struct into that of one wide integer. Arrays are flat by
// now.

#include "extensions/handles/Handles.h"
#include "extensions/memory/Variables.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

/// The type of the variable that \p I accesses, if there is one.
static Type *accessedVariableType(Instruction &I) {
  Value *Pointer = accessedPointer(I);
  return Pointer ? variableType(stripOffsets(Pointer)) : nullptr;
}

/// The type of the scalars in the variable that \p I accesses, if \p I takes
/// one or more of them for another type.
static Type *mistakenScalar(Instruction &I) {
  Type *Whole = accessedVariableType(I);
  if (!Whole)
    return nullptr;
  Type *Held = Whole->isArrayTy() ? Whole->getArrayElementType() : Whole;
  Type *Taken = isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                            : I.getOperand(1)->getType();
  auto IsNumber = [](Type *Ty) {
    return (Ty->isIntegerTy() || Ty->isFloatingPointTy()) &&
           Ty->getScalarSizeInBits() >= 16;
  };
  if (Held == Taken || !IsNumber(Held) || !IsNumber(Taken))
    return nullptr;
  return Taken->getScalarSizeInBits() == Held->getScalarSizeInBits() ||
                 (Whole->isArrayTy() &&
                  Taken->getScalarSizeInBits() % Held->getScalarSizeInBits() ==
                      0)
             ? Held
             : nullptr;
}

static void makeIntegers(GlobalVariable &Old, Type &Word) {
  Type *Was = Old.getValueType();
  Type *Ty = Was->isArrayTy()
                 ? ArrayType::get(&Word, Was->getArrayNumElements())
                 : &Word;
  GlobalVariable *New = retype(Old, *Ty);
  convertUsersOfConstantsToInstructions({New});
  for (User *U : New->users())
    if (auto *GEP = dyn_cast<GetElementPtrInst>(U);
        GEP && GEP->getSourceElementType() == Was) {
      GEP->setSourceElementType(Ty);
      GEP->setResultElementType(&Word);
    }
}

namespace {

class Retyper {
public:
  /// Loads go first, so that a store of one can take its parts.
  void run(Function &F) {
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (Type *Held = isa<LoadInst>(I) ? mistakenScalar(I) : nullptr)
        load(cast<LoadInst>(I), *Held);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (Type *Held = isa<StoreInst>(I) ? mistakenScalar(I) : nullptr)
        store(cast<StoreInst>(I), *Held);
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Joined);
  }

private:
  /// The address of each scalar that \p I covers.
  static SmallVector<Value *> addresses(IRBuilderBase &B, Instruction &I,
                                        Type &Held) {
    Value *First = accessedPointer(I);
    SmallVector<Value *> All = {First};
    auto *GEP = dyn_cast<GEPOperator>(First);
    Value *Index = GEP ? GEP->getOperand(GEP->getNumIndices()) : B.getInt32(0);
    const unsigned Count = getLoadStoreType(&I)->getScalarSizeInBits() /
                           Held.getScalarSizeInBits();
    while (All.size() < Count)
      All.push_back(B.CreateInBoundsGEP(
          accessedVariableType(I), stripOffsets(First),
          {B.getInt32(0), B.CreateAdd(Index, B.getInt32(All.size()))}));
    return All;
  }

  void load(LoadInst &Old, Type &Held) {
    IRBuilder<> B(&Old);
    const unsigned Bits = Held.getScalarSizeInBits();
    SmallVector<Value *> Scalars;
    for (Value *Address : addresses(B, Old, Held))
      Scalars.push_back(B.CreateLoad(&Held, Address));
    auto Widen = [&](Value *Scalar) {
      return B.CreateZExt(B.CreateBitCast(Scalar, B.getIntNTy(Bits)),
                          B.getIntNTy(Bits * Scalars.size()));
    };
    Value *Whole = Scalars.size() == 1
                       ? B.CreateBitCast(Scalars[0], Old.getType())
                       : Widen(Scalars[0]);
    for (size_t N = 1; N < Scalars.size(); ++N)
      Whole = B.CreateOr(Whole, B.CreateShl(Widen(Scalars[N]), N * Bits));
    Whole = B.CreateBitCast(Whole, Old.getType());
    Old.replaceAllUsesWith(Whole);
    Old.eraseFromParent();
    Parts[Whole] = Scalars;
    Joined.push_back(Whole);
  }

  void store(StoreInst &Old, Type &Held) {
    IRBuilder<> B(&Old);
    const unsigned Bits = Held.getScalarSizeInBits();
    Value *Whole = Old.getValueOperand();
    const SmallVector<Value *> To = addresses(B, Old, Held);
    const SmallVector<Value *> Known = Parts.lookup(Whole);
    for (auto [N, Address] : enumerate(To)) {
      Value *Scalar = Whole;
      if (Known.size() == To.size())
        Scalar = Known[N];
      else if (To.size() > 1)
        Scalar = B.CreateTrunc(
            B.CreateLShr(B.CreateBitCast(Whole, B.getIntNTy(Bits * To.size())),
                         N * Bits),
            B.getIntNTy(Bits));
      B.CreateStore(B.CreateBitCast(Scalar, &Held), Address);
    }
    Old.eraseFromParent();
  }

  DenseMap<Value *, SmallVector<Value *>> Parts;
  SmallVector<WeakTrackingVH> Joined;
};

} // namespace

/// SROA gives a bool a byte, which dxil-legalize deletes under its accesses.
static void makeBool(AllocaInst &Local) {
  Type *Bool = Type::getInt1Ty(Local.getContext());
  if (Local.getAllocatedType()->isIntegerTy(8) &&
      all_of(Local.users(), [&](User *U) {
        return isa<LoadInst, StoreInst>(U) ? getLoadStoreType(U) == Bool
                                           : isa<LifetimeIntrinsic>(U);
      }))
    Local.setAllocatedType(Bool);
}

void widenBoolArguments(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Local = dyn_cast<AllocaInst>(&I);
          Local && Local->getAllocatedType()->isVectorTy() &&
          Local->getAllocatedType()->isIntOrIntVectorTy(1))
        Local->setAllocatedType(
            Local->getAllocatedType()->getWithNewBitWidth(32));
}

/// The scalarizer leaves half of a constant as an expression on a vector, and
/// the cast of a vector of one.
static void foldParts(Instruction &I) {
  if (auto *Cast = dyn_cast<BitCastInst>(&I);
      Cast && Cast->getSrcTy()->isVectorTy() && !I.getType()->isVectorTy() &&
      Cast->getSrcTy()->getScalarSizeInBits() ==
          I.getType()->getScalarSizeInBits())
    if (Value *Only = findScalarElement(I.getOperand(0), 0)) {
      Value *Vector = I.getOperand(0);
      I.setOperand(0, Only);
      RecursivelyDeleteTriviallyDeadInstructions(Vector);
    }
  for (Use &Operand : I.operands())
    if (auto *Part = dyn_cast<ConstantExpr>(Operand);
        Part && !Part->getType()->isPointerTy())
      Operand = ConstantFoldConstant(Part, I.getDataLayout());
}

/// LLVM's writer of DXIL crashes on an array of halves that has values.
static bool listsHalves(const GlobalVariable &Global) {
  return Global.hasInitializer() &&
         isa<ConstantDataArray>(Global.getInitializer()) &&
         Global.getValueType()->getArrayElementType()->isHalfTy();
}

void retypeAccesses(Module &M) {
  for (GlobalVariable &Global : make_early_inc_range(M.globals()))
    if (listsHalves(Global))
      makeIntegers(Global, *Type::getInt16Ty(M.getContext()));
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        makeBool(*Local);
      else
        foldParts(I);
  // Atomics have no form for floats.
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (Type *Held = isa<AtomicRMWInst, AtomicCmpXchgInst>(I)
                           ? mistakenScalar(I)
                           : nullptr)
        if (auto *Global =
                dyn_cast<GlobalVariable>(stripOffsets(I.getOperand(0)));
            Global && CastInst::isBitCastable(Held, I.getOperand(1)->getType()))
          makeIntegers(*Global, *I.getOperand(1)->getType());
  for (Function &F : M)
    Retyper().run(F);
}

} // namespace dxstep
