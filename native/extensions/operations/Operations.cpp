// The table of operations, and how a placeholder is built from it.

#include "extensions/operations/Operations.h"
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
using enum Operation::Effect;

constexpr Operation Table[] = {
    {60, "sample", "h1h1f4o3c1", Texel, ReadsNeighbours},
    {61, "sampleBias", "h1h1f4o3f1c1", Texel, ReadsNeighbours},
    {62, "sampleLevel", "h1h1f4o3f1", Texel, Reads},
    {63, "sampleGrad", "h1h1f4o3f3f3c1", Texel, Reads},
    {64, "sampleCmp", "h1h1f4o3f1c1", Texel, ReadsNeighbours},
    {65, "sampleCmpLevelZero", "h1h1f4o3f1", Texel, Reads},
    {66, "textureLoad", "h1i1i3o3", Texel, Reads},
    {67, "textureStore", "h1i3v4b1", Nothing, Writes},
    {71, "checkAccessFullyMapped", "v1", Bool, Reads},
    {72, "getDimensions", "h1i1", Dimensions, Reads},
    {73, "textureGather", "h1h1f4i2i1", Texel, Reads},
    {74, "textureGatherCmp", "h1h1f4i2i1f1", Texel, Reads},
    {75, "texture2DMSGetSamplePosition", "h1i1", SamplePosition, Reads},
    {76, "renderTargetGetSamplePosition", "i1", SamplePosition, Reads},
    {77, "renderTargetGetSampleCount", "", Int, Reads},
    {78, "atomicBinOp", "h1i1i3v1", Scalar, Writes},
    {79, "atomicCompareExchange", "h1i3v1v1", Scalar, Writes},
    {81, "calculateLOD", "h1h1f3p1", Scalar, ReadsNeighbours},
    {112, "waveGetLaneCount", "", Int, Wave},
    {118, "waveReadLaneFirst", "v1", Scalar, Wave},
    {122, "quadReadLaneAt", "v1i1", Scalar, Wave},
    {165, "waveMatch", "v1", LaneMask, Wave, 5},
    {166, "waveMultiPrefixOp", "v1i4b1b1", Scalar, Wave, 5},
    {167, "waveMultiPrefixBitCount", "p1i4", Int, Wave, 5},
    {222, "quadVote", "v1b1", Scalar, Wave, 7},
    {223, "textureGatherRaw", "h1h1f4i2", Texel, Reads, 7},
    {224, "sampleCmpLevel", "h1h1f4o3f1f1", Texel, Reads, 7},
    {225, "textureStoreSample", "h1i3v4b1i1", Nothing, Writes, 7},
    {254, "sampleCmpGrad", "h1h1f4o3f1f3f3c1", Texel, Reads, 8},
    {255, "sampleCmpBias", "h1h1f4o3f1f1c1", Texel, ReadsNeighbours, 8},
};

const Operation *findOperation(unsigned Opcode) {
  const auto *It =
      find_if(Table, [&](const Operation &Op) { return Op.Opcode == Opcode; });
  return It == std::end(Table) ? nullptr : It;
}

std::string operandKinds(const Operation &Op) {
  std::string Kinds;
  for (size_t I = 0; I < Op.Operands.size(); I += 2)
    Kinds.append(Op.Operands[I + 1] - '0', Op.Operands[I]);
  return Kinds;
}

const Operation *matchPlaceholder(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || Call->arg_empty() ||
      !Call->getCalledOperand()->getName().starts_with(PlaceholderPrefix))
    return nullptr;
  const auto *Opcode = dyn_cast<ConstantInt>(Call->getArgOperand(0));
  const Operation *Op =
      Opcode ? findOperation(Opcode->getZExtValue()) : nullptr;
  return Op && operandKinds(*Op).size() + 1 == Call->arg_size() ? Op : nullptr;
}

Value *placeholderOperand(const CallBase &Call, unsigned Index) {
  Value *Operand = Call.getArgOperand(Index);
  const Operation *Op = matchPlaceholder(Call);
  if (!Op || Index == 0 || operandKinds(*Op)[Index - 1] != 'h' ||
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
  case Scalar:
    return Overload;
  case Bool:
    return B.getInt1Ty();
  case Int:
    return B.getInt32Ty();
  case Texel:
    return dxil::DXILOpBuilder(*B.GetInsertBlock()->getModule())
        .getResRetType(Overload);
  case Dimensions:
    return namedStruct("dx.types.Dimensions", B.getInt32Ty(), 4);
  case SamplePosition:
    return namedStruct("dx.types.SamplePos", B.getFloatTy(), 2);
  case LaneMask:
    return namedStruct("dx.types.fouri32", B.getInt32Ty(), 4);
  }
  llvm_unreachable("unknown kind of result");
}

static Type *operandType(IRBuilderBase &B, char Kind, Type *Overload) {
  switch (Kind) {
  case 'v':
    return Overload;
  case 'f':
  case 'c':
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
  F->setWillReturn();
  if (Op.Does == Wave)
    F->setDoesNotAccessMemory();
  else if (Op.Does != Writes)
    F->setOnlyReadsMemory();
  if (Op.Does == Wave || Op.Does == ReadsNeighbours)
    F->setConvergent();
  return F;
}

CallInst *createPlaceholder(IRBuilderBase &B, const Operation &Op,
                            Type *Overload, ArrayRef<Value *> Groups) {
  SmallVector<Value *, 16> Args{B.getInt32(Op.Opcode)};
  for (auto [I, Group] : enumerate(Groups)) {
    const char Kind = Op.Operands[2 * I];
    const unsigned Count = Op.Operands[(2 * I) + 1] - '0';
    Type *Ty = operandType(B, Kind, Overload);
    for (unsigned Index : seq(Count)) {
      Value *V = componentOf(B, Group, Index);
      if (!V)
        V = UndefValue::get(Ty);
      Args.push_back(Kind == 'b' ? B.CreateTrunc(V, Ty) : V);
    }
  }
  std::string Name = (PlaceholderPrefix + Op.Name).str();
  if (Overload)
    Name += (Overload->isIntegerTy() ? ".i" : ".f") +
            utostr(Overload->getScalarSizeInBits());
  Function *F = declare(*B.GetInsertBlock()->getModule(), Op, Name,
                        resultType(B, Op, Overload), Args);
  // The builder's default bundle is the convergence token, which only a
  // convergent call may have.
  return F->isConvergent() ? B.CreateCall(F, Args)
                           : B.Insert(CallInst::Create(F, Args));
}

CallInst *createPlaceholder(IRBuilderBase &B, opcodes::Opcode Opcode,
                            Type *Overload, ArrayRef<Value *> Groups) {
  return createPlaceholder(B, *findOperation(to_underlying(Opcode)), Overload,
                           Groups);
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
