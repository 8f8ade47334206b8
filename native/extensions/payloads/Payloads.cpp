// LLVM's passes would turn a payload's members into byte offsets, and the back
// end cannot turn those back. So each access passes through them as a call that
// has the indices of its GEP:
//
//   call void (ptr, float, ...) @dxstep.payload.store.f32.p0(
//       ptr byref(%struct.P.payload) %p, float %v, i32 1, i32 %i)
// and afterwards
//   %at = getelementptr %struct.P.payload, ptr %p, i32 0, i32 1, i32 %i
//   store float %v, ptr %at

#include "extensions/payloads/Payloads.h"
#include "extensions/payloads/Accesses.h"
#include "support/ReportError.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

constexpr StringLiteral Prefix = "dxstep.payload.";

static bool isPadding(const Type *Ty) {
  return Ty->isArrayTy() && Ty->getArrayElementType()->isIntegerTy(8);
}

/// What an array, a vector or a matrix is made of, and how many of it.
static std::pair<Type *, uint64_t> elementsOf(Type *Ty) {
  uint64_t Count = 1;
  for (; Ty->isArrayTy() || Ty->isVectorTy(); Ty = Ty->getContainedType(0))
    Count *= Ty->isArrayTy() ? Ty->getArrayNumElements()
                             : cast<FixedVectorType>(Ty)->getNumElements();
  return {Ty, Count};
}

Type *payloadType(Type &Ty) {
  if (auto [Element, Count] = elementsOf(&Ty); Element != &Ty)
    return ArrayType::get(payloadType(*Element), Count);
  auto *Struct = dyn_cast<StructType>(&Ty);
  if (!Struct)
    return &Ty;
  SmallVector<Type *> Fields;
  for (Type *Field : Struct->elements())
    if (!isPadding(Field))
      Fields.push_back(payloadType(*Field));
  if (!Struct->hasName())
    return StructType::get(Ty.getContext(), Fields);
  const std::string Name = Struct->getName().str() + ".payload";
  Type *Known = StructType::getTypeByName(Ty.getContext(), Name);
  return Known ? Known : StructType::create(Ty.getContext(), Fields, Name);
}

void passPayload(CallInst &Call, unsigned Argument, Type &Ty) {
  Call.removeParamAttr(Argument, Attribute::ByRef);
  Call.addParamAttr(Argument,
                    Attribute::getWithByRefType(Call.getContext(), &Ty));
}

namespace {

class Hider {
public:
  Hider(Value &Root, Type &Ty) : Root(Root), Ty(Ty) {}

  void replace(Use &U) {
    auto &I = *cast<Instruction>(U.getUser());
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return replaceLoad(
          *Load, [&](IRBuilderBase &B, OffsetSum At, Type *Scalar) {
            Type *Field = findPath(B, std::move(At), Scalar);
            return B.CreateBitCast(call(B, "load", Field, nullptr), Scalar);
          });
    if (auto *Store = dyn_cast<StoreInst>(&I); Store && U.getOperandNo() == 1)
      return replaceStore(
          *Store, [&](IRBuilderBase &B, OffsetSum At, Value *Scalar) {
            Type *Field = findPath(B, std::move(At), Scalar->getType());
            call(B, "store", B.getVoidTy(), B.CreateBitCast(Scalar, Field));
          });

    const bool IsPassed = passesPayload(U);
    if (!IsPassed && !isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
      return reportError(I, "the member of a payload cannot be chosen at run "
                            "time, except by an index");
    IRBuilder<> B(&I);
    Type *Wanted = IsPassed
                       ? cast<CallInst>(I).getParamByRefType(U.getOperandNo())
                       : I.getOperand(1)->getType();
    findPath(B, offsetOf(U, I.getDataLayout()), Wanted);
    U.set(Path.empty() ? &Root : call(B, "address", Root.getType(), nullptr));
    if (IsPassed)
      passPayload(cast<CallInst>(I), U.getOperandNo(), *payloadType(*Wanted));
  }

private:
  /// Sets Path to the member at \p At, and gives its type.
  Type *findPath(IRBuilderBase &B, OffsetSum At, Type *Wanted) {
    const DataLayout &DL = B.GetInsertBlock()->getDataLayout();
    Path.clear();
    Type *Here = &Ty;
    while (Here != Wanted) {
      if (Type *Element = elementsOf(Here).first; Element != Here) {
        Path.push_back(takeIndex(B, At, DL.getTypeAllocSize(Element)));
        Here = Element;
        continue;
      }
      auto *Struct = dyn_cast<StructType>(Here);
      if (!Struct || At.Fixed.uge(DL.getTypeAllocSize(Struct)))
        break;
      const StructLayout &Layout = *DL.getStructLayout(Struct);
      const unsigned Field =
          Layout.getElementContainingOffset(At.Fixed.getZExtValue());
      Path.push_back(B.getInt32(
          Field - count_if(Struct->elements().take_front(Field), isPadding)));
      At.Fixed -= Layout.getElementOffset(Field);
      Here = Struct->getElementType(Field);
    }
    if (At.Fixed.isZero() && At.Strides.empty() &&
        (Here == Wanted || CastInst::isBitCastable(Here, Wanted)))
      return Here;
    reportError(*B.GetInsertPoint(),
                "this access is to no member of the payload");
    return Wanted;
  }

  CallInst *call(IRBuilderBase &B, StringRef Kind, Type *Result,
                 Value *Stored) {
    SmallVector<Value *> Arguments = {&Root};
    SmallVector<Type *> Parameters = {Root.getType()};
    if (Stored) {
      Arguments.push_back(Stored);
      Parameters.push_back(Stored->getType());
    }
    append_range(Arguments, Path);
    std::string Name = (Prefix + Kind).str();
    raw_string_ostream Out(Name);
    if (const Type *Scalar = Stored ? Stored->getType() : Result;
        !Scalar->isPointerTy())
      Out << (Scalar->isIntegerTy() ? ".i" : ".f")
          << Scalar->getScalarSizeInBits();
    Out << ".p" << Root.getType()->getPointerAddressSpace();
    auto *Callee = cast<Function>(
        B.GetInsertBlock()
            ->getModule()
            ->getOrInsertFunction(
                Name, FunctionType::get(Result, Parameters, /*isVarArg=*/true))
            .getCallee());
    Callee->setDoesNotThrow();
    Callee->setWillReturn();
    // The numbers of fields must stay constants.
    Callee->addFnAttr(Attribute::NoMerge);
    if (Result->isPointerTy())
      Callee->setDoesNotAccessMemory();
    else
      Callee->setMemoryEffects(MemoryEffects::argMemOnly(
          Stored ? ModRefInfo::Mod : ModRefInfo::Ref));
    CallInst *Call = B.CreateCall(Callee, Arguments);
    passPayload(*Call, 0, *payloadType(Ty));
    return Call;
  }

  Value &Root;
  Type &Ty;
  SmallVector<Value *> Path;
};

} // namespace

void hidePayload(Value &Root, Type &Ty) {
  Hider Accesses(Root, Ty);
  for (Use *U : exposeAccesses(Root, Ty))
    Accesses.replace(*U);
  eraseAddresses(Root);
  Type *Stored = payloadType(Ty);
  if (auto *Local = dyn_cast<AllocaInst>(&Root))
    Local->setAllocatedType(Stored);
  else if (auto *Global = dyn_cast<GlobalVariable>(&Root))
    Global->replaceInitializer(UndefValue::get(Stored));
  else if (auto *Parameter = dyn_cast<Argument>(&Root))
    Parameter->addAttr(Attribute::getWithByRefType(Ty.getContext(), Stored));
}

bool hasPayloads(Module &M) {
  return any_of(M, [](Function &F) {
    return any_of(F.args(), std::mem_fn(&Argument::hasByRefAttr)) ||
           any_of(instructions(F), [](Instruction &I) {
             return any_of(I.operands(), passesPayload);
           });
  });
}

static void restore(CallInst &Call) {
  const unsigned Fixed = Call.getFunctionType()->getNumParams();
  // It is a copy of a member that was never set.
  if (Fixed > 1 && isa<UndefValue>(Call.getArgOperand(1))) {
    Call.eraseFromParent();
    return;
  }
  IRBuilder<> B(&Call);
  SmallVector<Value *> Indices = {B.getInt32(0)};
  append_range(Indices, drop_begin(Call.args(), Fixed));
  // The builder would fold indices of zero away, and the types with them.
  Value *Result = B.Insert(GetElementPtrInst::CreateInBounds(
      Call.getParamByRefType(0), Call.getArgOperand(0), Indices));
  if (Fixed > 1)
    B.CreateStore(Call.getArgOperand(1), Result);
  else
    Call.replaceAllUsesWith(Call.getType()->isPointerTy()
                                ? Result
                                : B.CreateLoad(Call.getType(), Result));
  Call.eraseFromParent();
}

void restorePayloads(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    if (!F.getName().starts_with(Prefix))
      continue;
    for (User *Call : make_early_inc_range(F.users()))
      restore(*cast<CallInst>(Call));
    F.eraseFromParent();
  }
  // LLVM's writer takes the type of a parameter from its uses.
  for (Function &F : M.getFunctionDefs())
    for (Argument &Parameter : F.args())
      if (Parameter.hasByRefAttr() &&
          none_of(Parameter.users(), IsaPred<GetElementPtrInst>))
        GetElementPtrInst::CreateInBounds(
            Parameter.getParamByRefType(), &Parameter,
            ConstantInt::get(Type::getInt32Ty(M.getContext()), 0), "",
            F.front().begin());
  typeOperationPointers();
}

} // namespace dxstep
