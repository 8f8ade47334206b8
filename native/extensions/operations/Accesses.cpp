// Replaces the accesses through a resource's pointer that dxil-resource-access
// cannot: atomics, writable textures, and parts of a typed element.
//
//   %p = call ptr addrspace(1) @llvm.dx.resource.getpointer(%texture, <2 x i32>
//   %at) store float %v, ptr addrspace(1) %p
// becomes
//   call void @dxstep.op.textureStore.f32(i32 67, %texture, i32 %x, i32 %y,
//   ...)

#include "dxil/Placeholders.h"
#include "extensions/handles/Handles.h"
#include "extensions/memory/Variables.h"
#include "extensions/operations/Passes.h"
#include "support/ReportError.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static bool isAtomic(const Instruction &I) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I);
}

static bool isGroupAtomic(const Instruction &I) {
  constexpr unsigned GroupMemory = 3;
  return isAtomic(I) &&
         I.getOperand(0)->getType()->getPointerAddressSpace() == GroupMemory;
}

static unsigned componentCount(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

namespace {

/// One load, store or atomic, and the element of a resource that it touches.
class Access {
public:
  Access(Instruction &I, IntrinsicInst &Element)
      : I(I), B(&I), Element(Element), Handle(Element.getArgOperand(0)),
        Index(Element.getArgOperand(1)),
        Resource(cast<TargetExtType>(Handle->getType())) {}

  /// False if the instruction is one for LLVM's own pass.
  bool replace() {
    if (isAtomic(I))
      return replaceAtomic();
    if (!Resource.isTyped())
      return false;
    const bool Whole =
        getLoadStoreType(&I) == elementType() && accessedPointer(I) == &Element;
    if (Whole && !isWritableTexture())
      return false;
    if (auto *Store = dyn_cast<StoreInst>(&I))
      store(Whole ? Store->getValueOperand()
                  : insertPart(load(), Store->getValueOperand()));
    else
      I.replaceAllUsesWith(Whole ? load() : extractPart(load()));
    return true;
  }

private:
  Type *elementType() const {
    return Resource.getHandleTy()->getTypeParameter(0);
  }

  bool isWritableTexture() const {
    return Resource.isUAV() &&
           Resource.getResourceKind() != dxil::ResourceKind::TypedBuffer;
  }

  /// A texture holds a 64-bit component as two of 32 bits.
  bool isWide() const { return elementType()->getScalarSizeInBits() == 64; }

  /// A subscript means sample 0. A writable texture has no mip level.
  Value *sample() { return Resource.isMultiSample() ? B.getInt32(0) : nullptr; }

  Value *load() {
    Type *Ty = elementType();
    if (!isWritableTexture())
      return B.CreateLoad(Ty, &Element);
    Value *Texel =
        createPlaceholder(B, opcodes::TextureLoad,
                          isWide() ? B.getInt32Ty() : Ty->getScalarType(),
                          {Handle, sample(), Index, /*Offset=*/nullptr});
    if (!isWide())
      return gatherFields(B, Texel, Ty);
    auto Half = [&](unsigned N) {
      return B.CreateZExt(B.CreateExtractValue(Texel, N), B.getInt64Ty());
    };
    Value *Result = PoisonValue::get(Ty);
    for (unsigned N : seq(componentCount(Ty)))
      Result = withComponent(
          Result, B.getInt32(N),
          B.CreateOr(Half(2 * N), B.CreateShl(Half((2 * N) + 1), 32)));
    return Result;
  }

  Value *splitWide(Value *V) {
    const unsigned Count = 2 * componentCount(V->getType());
    Value *Halves =
        PoisonValue::get(FixedVectorType::get(B.getInt32Ty(), Count));
    for (unsigned N : seq(Count)) {
      Value *Bits =
          B.CreateBitCast(component(V, B.getInt32(N / 2)), B.getInt64Ty());
      Halves = withComponent(
          Halves, B.getInt32(N),
          B.CreateTrunc(N % 2 ? B.CreateLShr(Bits, 32) : Bits, B.getInt32Ty()));
    }
    return Halves;
  }

  void store(Value *V) {
    if (!isWritableTexture()) {
      B.CreateStore(V, &Element);
      return;
    }
    Value *Four = repeatToFour(B, isWide() ? splitWide(V) : V);
    Type *Overload = Four->getType()->getScalarType();
    if (sample())
      createPlaceholder(B, opcodes::TextureStoreSample, Overload,
                        {Handle, Index, Four, B.getInt8(15), sample()});
    else
      createPlaceholder(B, opcodes::TextureStore, Overload,
                        {Handle, Index, Four, B.getInt8(15)});
  }

  Value *component(Value *V, Value *At) {
    return V->getType()->isVectorTy() ? B.CreateExtractElement(V, At) : V;
  }

  Value *withComponent(Value *V, Value *At, Value *New) {
    New = B.CreateBitCast(New, V->getType()->getScalarType());
    return V->getType()->isVectorTy() ? B.CreateInsertElement(V, New, At) : New;
  }

  /// The component of the element at which the access has its \p N th.
  Value *position(unsigned N) {
    const unsigned Bytes = elementType()->getScalarSizeInBits() / 8;
    Value *First =
        B.CreateLShr(byteOffset(B, accessedPointer(I)), Log2_32(Bytes));
    return N == 0 ? First : B.CreateAdd(First, B.getInt32(N));
  }

  Value *extractPart(Value *Whole) {
    // The optimizer loads no more of a component than is used.
    if (const unsigned Bits = elementType()->getScalarSizeInBits();
        I.getType()->isIntegerTy() &&
        I.getType()->getIntegerBitWidth() < Bits) {
      Value *Word =
          B.CreateBitCast(component(Whole, position(0)), B.getIntNTy(Bits));
      Value *Skipped = B.CreateAnd(
          B.CreateShl(byteOffset(B, accessedPointer(I)), 3), Bits - 1);
      return B.CreateTrunc(
          B.CreateLShr(Word, B.CreateZExtOrTrunc(Skipped, Word->getType())),
          I.getType());
    }
    Value *Part = PoisonValue::get(I.getType());
    for (unsigned N : seq(componentCount(I.getType())))
      Part = withComponent(Part, B.getInt32(N), component(Whole, position(N)));
    return Part;
  }

  Value *insertPart(Value *Whole, Value *Part) {
    for (unsigned N : seq(componentCount(Part->getType())))
      Whole = withComponent(Whole, position(N), component(Part, B.getInt32(N)));
    return Whole;
  }

  Value *atomicAddress() {
    if (Resource.isTyped())
      return Index;
    Value *Offset = byteOffset(B, accessedPointer(I));
    if (!Resource.isStruct())
      return Offset == B.getInt32(0) ? Index : B.CreateAdd(Index, Offset);
    Value *Pair = PoisonValue::get(FixedVectorType::get(B.getInt32Ty(), 2));
    return withComponent(withComponent(Pair, B.getInt32(0), Index),
                         B.getInt32(1), Offset);
  }

  bool refuse(const Twine &Message) {
    reportError(I, Message);
    return false;
  }

  bool replaceAtomic() {
    if (!Resource.isUAV())
      return refuse("an atomic operation needs a writable resource");
    if (Resource.isTyped() && componentCount(elementType()) > 1)
      return refuse("an atomic operation on a typed resource needs elements of "
                    "one component");
    Value *Operand = I.getOperand(1);
    Type *Ty = Operand->getType();
    if (auto *Modify = dyn_cast<AtomicRMWInst>(&I)) {
      AtomicRMWInst::BinOp Kind = Modify->getOperation();
      // The optimizer may have turned an addition round.
      if (Kind == AtomicRMWInst::Sub) {
        Kind = AtomicRMWInst::Add;
        Operand = B.CreateNeg(Operand);
      }
      const auto Code = find(AtomicOperations, Kind) - AtomicOperations.begin();
      if (Code == std::ssize(AtomicOperations) || !Ty->isIntegerTy())
        return refuse("DXIL has no such atomic operation");
      I.replaceAllUsesWith(createPlaceholder(
          B, opcodes::AtomicBinOp, Ty,
          {Handle, B.getInt32(Code), atomicAddress(), Operand}));
      return true;
    }
    Value *Old =
        createPlaceholder(B, opcodes::AtomicCompareExchange, Ty,
                          {Handle, atomicAddress(), Operand, I.getOperand(2)});
    for (User *U : make_early_inc_range(I.users())) {
      auto *Field = dyn_cast<ExtractValueInst>(U);
      if (!Field)
        return refuse("the result of a cmpxchg must be taken apart at once");
      Field->replaceAllUsesWith(
          Field->getIndices()[0] == 0 ? Old : B.CreateICmpEQ(Old, Operand));
      Field->eraseFromParent();
    }
    return true;
  }

  Instruction &I;
  IRBuilder<> B;
  IntrinsicInst &Element;
  Value *Handle;
  Value *Index;
  dxil::ResourceTypeInfo Resource;
};

} // namespace

bool hasGroupAtomics(Module &M) {
  return any_of(
      M, [](Function &F) { return any_of(instructions(F), isGroupAtomic); });
}

static void spellAddress(Instruction &Atomic) {
  APInt Offset(32, 0);
  Value *Pointer = Atomic.getOperand(0);
  auto *Global =
      dyn_cast<GlobalVariable>(Pointer->stripAndAccumulateConstantOffsets(
          Atomic.getDataLayout(), Offset, /*AllowNonInbounds=*/true));
  Type *Word = Atomic.getOperand(1)->getType();
  if (!Global || !isa<Constant>(Pointer) || Global->getValueType() == Word)
    return;
  IRBuilder<NoFolder> B(&Atomic);
  auto *Array = dyn_cast<ArrayType>(Global->getValueType());
  const uint64_t Index =
      Offset.getZExtValue() * 8 / Word->getScalarSizeInBits();
  Atomic.setOperand(
      0, Array && Array->getElementType() == Word
             ? B.CreateInBoundsGEP(Array, Global,
                                   {B.getInt32(0), B.getInt32(Index)})
             : B.CreateInBoundsPtrAdd(Global, B.getInt(Offset)));
  Global->removeDeadConstantUsers();
}

void spellAtomicAddresses(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isGroupAtomic(I))
        spellAddress(I);
}

void replaceResourceAccesses(Module &M) {
  SmallVector<Instruction *> Accesses;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (accessedPointer(I))
        Accesses.push_back(&I);

  SmallVector<WeakTrackingVH> Pointers;
  for (Instruction *I : Accesses) {
    IntrinsicInst *Element =
        asElementPointer(stripOffsets(accessedPointer(*I)));
    if (!Element && isAtomic(*I) && !isGroupAtomic(*I))
      reportBadDestination(*I);
    if (Value *Old = accessedPointer(*I); indexesArrayInElement(Old)) {
      IRBuilder<> B(I);
      I->replaceUsesOfWith(Old, B.CreatePtrAdd(Element, byteOffset(B, Old)));
      Pointers.push_back(Old);
    }
    if (!Element || !Access(*I, *Element).replace())
      continue;
    Pointers.push_back(accessedPointer(*I));
    I->eraseFromParent();
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Pointers);
}

} // namespace dxstep
