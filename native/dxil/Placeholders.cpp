#include "dxil/Placeholders.h"
#include "DXILOpBuilder.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

using enum Operation::Returns;

std::string overloadedName(const Operation &Op, Type *Overload) {
  if (Op.Overloads.empty())
    return Op.functionName();
  if (Overload->isStructTy())
    return Op.functionName() + "." + Overload->getStructName().str();
  return Op.functionName() + (Overload->isIntegerTy() ? ".i" : ".f") +
         utostr(Overload->getScalarSizeInBits());
}

const Operation *matchPlaceholder(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || Call->arg_empty() ||
      !Call->getCalledOperand()->getName().starts_with(PlaceholderPrefix))
    return nullptr;
  const auto *Opcode = dyn_cast<ConstantInt>(Call->getArgOperand(0));
  const Operation *Op =
      Opcode ? findOperation(Opcode->getZExtValue()) : nullptr;
  return Op && Op->operands().size() + 1 == Call->arg_size() ? Op : nullptr;
}

Value *placeholderOperand(const CallBase &Call, unsigned Index) {
  Value *Operand = Call.getArgOperand(Index);
  const Operation *Op = matchPlaceholder(Call);
  if (!Op || Index == 0 || Op->operands()[Index - 1].Type != 'r' ||
      !Operand->getType()->isIntegerTy())
    return Operand;
  if (auto *Field = dyn_cast<ExtractValueInst>(Operand))
    if (auto *Lowered = dyn_cast<CallInst>(Field->getAggregateOperand()))
      return Lowered->getArgOperand(1);
  auto *Wrapper = dyn_cast<IntrinsicInst>(Operand);
  return Wrapper ? Wrapper->getArgOperand(0) : Operand;
}

static Type *namedStruct(StringRef Name, Type *Field, unsigned Count) {
  if (auto *Known = StructType::getTypeByName(Field->getContext(), Name))
    return Known;
  return StructType::create(SmallVector<Type *>(Count, Field), Name);
}

static Type *resultType(IRBuilderBase &B, const Operation &Op, Type *Overload) {
  switch (Op.Result) {
  case Nothing:
    return B.getVoidTy();
  case Same:
  case Handle:
    return Overload->isStructTy() && Op.Result == Same ? B.getPtrTy()
                                                       : Overload;
  case Bool:
    return B.getInt1Ty();
  case Int:
    return B.getInt32Ty();
  case Float:
    return B.getFloatTy();
  case Texel:
    return dxil::DXILOpBuilder(*B.GetInsertBlock()->getModule())
        .getResRetType(Overload);
  case Dimensions:
    return namedStruct("dx.types.Dimensions", B.getInt32Ty(), 4);
  case SamplePosition:
    return namedStruct("dx.types.SamplePos", B.getFloatTy(), 2);
  case LaneMask:
    return namedStruct("dx.types.fouri32", B.getInt32Ty(), 4);
  case FourSame:
    return namedStruct("dx.types.fouri" +
                           utostr(Overload->getScalarSizeInBits()),
                       Overload, 4);
  default:
    reportFatalUsageError("the operation " + Op.Name + " has no placeholder");
  }
}

static Type *operandType(IRBuilderBase &B, char Kind, Type *Overload) {
  switch (Kind) {
  case 'v':
    return Overload;
  case 'f':
    return B.getFloatTy();
  case 'b':
    return B.getInt8Ty();
  case 'p':
    return B.getInt1Ty();
  default:
    return B.getInt32Ty();
  }
}

static Value *componentOf(IRBuilderBase &B, Value *Group, unsigned Index) {
  if (!Group)
    return nullptr;
  if (auto *Vector = dyn_cast<FixedVectorType>(Group->getType()))
    return Index < Vector->getNumElements()
               ? B.CreateExtractElement(Group, B.getInt32(Index))
               : nullptr;
  return Index == 0 ? Group : nullptr;
}

/// One name serves every type of handle, so later types are numbered.
static Function *declare(Module &M, const Operation &Op,
                         const std::string &Base, Type *Result,
                         ArrayRef<Value *> Args) {
  auto *Signature = FunctionType::get(
      Result, map_to_vector(Args, [](Value *V) { return V->getType(); }),
      /*isVarArg=*/false);
  std::string Name = Base;
  for (unsigned N = 1; Function *Known = M.getFunction(Name); ++N) {
    if (Known->getFunctionType() == Signature)
      return Known;
    Name = Base + "." + utostr(N);
  }

  auto *F = Function::Create(Signature, Function::ExternalLinkage, Name, M);
  F->setDoesNotThrow();
  // Calls in two branches would become one, with a phi for each constant.
  F->addFnAttr(Attribute::NoMerge);
  using enum Operation::Effect;
  F->addFnAttr(Op.Memory == Exits ? Attribute::NoReturn
                                  : Attribute::WillReturn);
  if (Op.Memory == Pure || Op.Needs == Operation::Lanes::Wave)
    F->setDoesNotAccessMemory();
  else if (Op.Memory == Reads)
    F->setOnlyReadsMemory();
  if (Op.Needs != Operation::Lanes::Alone || Op.Memory == Syncs)
    F->setConvergent();
  return F;
}

CallInst *createPlaceholder(IRBuilderBase &B, const Operation &Op,
                            Type *Overload, ArrayRef<Value *> Groups) {
  SmallVector<Value *, 16> Args{B.getInt32(Op.Opcode)};
  for (auto [Form, Group] : zip_equal(Op.groups(), Groups)) {
    Type *Ty = operandType(B, Form.Type, Overload);
    for (unsigned Index : seq(Form.Count)) {
      Value *V = componentOf(B, Group, Index);
      if (!V)
        V = UndefValue::get(Ty);
      Args.push_back(Form.Type == 'b' ? B.CreateTrunc(V, Ty) : V);
    }
  }
  std::string Name = PlaceholderPrefix.str() + overloadedName(Op, Overload);
  Function *F = declare(*B.GetInsertBlock()->getModule(), Op, Name,
                        resultType(B, Op, Overload), Args);
  // The builder's default bundle is the convergence token, which only a
  // convergent call may have.
  return F->isConvergent() ? B.CreateCall(F, Args)
                           : B.Insert(CallInst::Create(F, Args));
}

CallInst *createPlaceholder(IRBuilderBase &B, opcodes::Opcode Opcode,
                            Type *Overload, ArrayRef<Value *> Groups) {
  return createPlaceholder(B, *findOperation(Opcode), Overload, Groups);
}

void redeclare(CallInst &Call, StringRef Prefix) {
  auto *Old = cast<Function>(Call.getCalledOperand());
  const SmallVector<Value *, 16> Args(Call.args());
  if (const Operation *Op = matchPlaceholder(Call)) {
    StringRef Name = Old->getName().drop_front(PlaceholderPrefix.size());
    if (auto [Front, Last] = Name.rsplit('.');
        !Last.empty() && all_of(Last, isDigit))
      Name = Front;
    Call.setCalledFunction(declare(
        *Old->getParent(), *Op, (Prefix + Name).str(), Call.getType(), Args));
  } else {
    Call.setCalledFunction(Intrinsic::getOrInsertDeclaration(
        Old->getParent(), Old->getIntrinsicID(), Call.getType(),
        map_to_vector(Args, [](Value *V) { return V->getType(); })));
  }
  if (Old->use_empty())
    Old->eraseFromParent();
}

Value *repeatToFour(IRBuilderBase &B, Value *Element) {
  auto *Vector = dyn_cast<FixedVectorType>(Element->getType());
  if (!Vector)
    return B.CreateVectorSplat(4, Element);
  const auto Count = static_cast<int>(Vector->getNumElements());
  return Count == 4 ? Element
                    : B.CreateShuffleVector(
                          Element, {0, 1 % Count, 2 % Count, 3 % Count});
}

Value *gatherFields(IRBuilderBase &B, Value *Struct, Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (!Vector)
    return B.CreateExtractValue(Struct, 0);
  Value *Result = PoisonValue::get(Ty);
  for (unsigned I : seq(Vector->getNumElements()))
    Result = B.CreateInsertElement(Result, B.CreateExtractValue(Struct, I),
                                   B.getInt32(I));
  return Result;
}

} // namespace dxstep
