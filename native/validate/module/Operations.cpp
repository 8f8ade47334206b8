// The rules on every call of a DXIL operation: its opcode, its function, its
// stage and its shader model. Also those on barriers and on arithmetic.

#include "dxil/Placeholders.h"
#include "support/Printed.h"
#include "validate/module/Checker.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxstep::operands;

namespace dxstep::validate {

using enum Rule;
using Returns = Operation::Returns;

static StringRef structName(const Type *Ty) {
  const auto *Struct = dyn_cast<StructType>(Ty);
  return Struct ? Struct->getName() : "";
}

/// Whether \p Ty is what a letter of Operations.def stands for.
static bool hasType(const Type *Ty, char Letter) {
  switch (Letter) {
  case 'h':
    return Ty->isHalfTy();
  case 'f':
    return Ty->isFloatTy();
  case 'd':
    return Ty->isDoubleTy();
  case 'u':
    return Ty->isPointerTy() || Ty->isStructTy();
  case 'a':
    return Ty->isPointerTy();
  case 'r':
    return structName(Ty) == "dx.types.Handle";
  case 'n':
  case 'e':
  case 's':
    return structName(Ty).starts_with("dx.types.");
  default:
    return Ty->isIntegerTy(
        Letter == 'p' ? 1 : 4U << StringRef("pbwil").find(Letter));
  }
}

/// Null for an operation that has only one form.
static Type *findOverload(const Operation &Op, const FunctionType &Ty) {
  if (Op.Overloads.empty())
    return nullptr;
  for (auto [Wanted, Parameter] : zip(Op.operands(), Ty.params().drop_front()))
    if (Wanted.Type == 'v')
      return Parameter;
  Type *Result = Ty.getReturnType();
  return Op.Result != Returns::Same && Result->getNumContainedTypes() != 0
             ? Result->getContainedType(0)
             : Result;
}

static bool hasResult(const Checker &C, const Operation &Op, const Type *Ty,
                      const Type *Overload) {
  auto Is = [&](const Twine &Name, unsigned Fields) {
    return structName(Ty) == ("dx.types." + Name).str() &&
           Ty->getStructNumElements() == Fields;
  };
  const unsigned Bits = Overload ? Overload->getScalarSizeInBits() : 0;
  const std::string Suffix =
      (Overload && Overload->isIntegerTy() ? "i" : "f") + utostr(Bits);
  using enum Operation::Returns;
  switch (Op.Result) {
  case Nothing:
    return Ty->isVoidTy();
  case Same:
    return Ty == Overload;
  case Texel:
    return Is("ResRet." + Suffix, 5);
  case Row:
    if (Bits == 16 && C.Flags.has(Flag::NativeLowPrecisionMode))
      return Is("CBufRet." + Suffix + ".8", 8);
    return Is("CBufRet." + Suffix, Bits == 64 ? 2 : 4);
  case FourSame:
    return Is("four" + Suffix, 4);
  case Dimensions:
    return Is("Dimensions", 4);
  case SamplePosition:
    return Is("SamplePos", 2);
  case LaneMask:
    return Is("fouri32", 4);
  case TwoInts:
    return Is("twoi32", 2);
  case IntAndCarry:
    return Is("i32c", 2);
  case DoubleHalves:
    return Is("splitdouble", 2);
  default:
    // Those from Bool to RecordHandle, in their order.
    return hasType(
        Ty, "pwilhfdrne"[to_underlying(Op.Result) - to_underlying(Bool)]);
  }
}

namespace {
struct Mismatch {
  Rule Broken;
  std::string Detail;
};
} // namespace

/// How \p F differs from the function of \p Op.
static std::optional<Mismatch> compare(const Checker &C, const Operation &Op,
                                       const Function &F) {
  const FunctionType &Ty = *F.getFunctionType();
  StringRef Name = F.getName().drop_front(StringRef("dx.op.").size());
  auto Misnamed = [&](const std::string &Due) {
    return Mismatch{InstrIllegalDXILOpFunction,
                    formatv("{0} is called through dx.op.{1}, and not {2}.",
                            Op.Name, Due, F.getName())};
  };
  if (Name.split('.').first != Op.functionName())
    return Misnamed(Op.functionName());

  Type *Overload = findOverload(Op, Ty);
  if (Overload && none_of(Op.Overloads, [&](char Letter) {
        return hasType(Overload, Letter);
      }))
    return Mismatch{InstrOload,
                    formatv("It is {0} on {1}.", Op.Name, printed(*Overload))};
  auto Matches = [&](const OperandGroup &Wanted, const Type *Parameter) {
    return Wanted.Type == 'v' ? Parameter == Overload
                              : hasType(Parameter, Wanted.Type);
  };
  if (Ty.isVarArg() || !Ty.getParamType(0)->isIntegerTy(32) ||
      !equal(Op.operands(), Ty.params().drop_front(), Matches) ||
      !hasResult(C, Op, Ty.getReturnType(), Overload))
    return Mismatch{InstrCallOload, formatv("It is {0}.", F.getName())};
  if (Op.Overloads != "u" && Name != overloadedName(Op, Overload))
    return Misnamed(overloadedName(Op, Overload));
  return std::nullopt;
}

static void checkUnknownOpcode(Checker &C, const CallInst &Call,
                               uint64_t Opcode) {
  constexpr uint64_t FirstOfLater = 258, EndOfLater = 312;
  constexpr uint64_t FirstExperimental = 0x80000000;
  const std::string Detail = formatv("Its opcode is {0}.", Opcode);
  if (Opcode < FirstOfLater)
    C.report(InstrOpCodeReserved, Call, Detail);
  else if (Opcode < EndOfLater)
    C.require(C.Model > LastModel, SmOpcode, Call,
              Detail + " It needs shader model 6.9 or later.");
  else if (Opcode >= FirstExperimental)
    C.require(C.Model >= 10, InstrExpDXILOpCodeRequiresExpSM, Call, Detail);
  else
    C.report(InstrIllegalDXILOpCode, Call, Detail);
}

namespace {
enum BarrierMode : uint8_t { DeviceUAVs = 2, GroupUAVs = 4, GroupShared = 8 };
enum MemoryType : uint8_t { SharedMemory = 2, NodeMemory = 12, AllMemory = 15 };
} // namespace

/// "All memory" means whatever the stage has.
static bool namesMemory(const OpCall &Call, MemoryType Type) {
  const uint64_t Types = Call.number("memoryTypes").value_or(0);
  return Types != AllMemory && (Types & Type) != 0;
}

bool involvesGroup(const OpCall &Call) {
  constexpr uint64_t GroupSemantics = 3;
  if (Call.Op.Memory != Operation::Effect::Syncs)
    return false;
  if (Call.is(opcodes::Barrier))
    return Call.number("barrierMode").value_or(DeviceUAVs) != DeviceUAVs;
  return namesMemory(Call, SharedMemory) ||
         (Call.number("semantics").value_or(0) & GroupSemantics) != 0;
}

static void checkBarrier(Checker &C, const OpCall &Call, Stage In) {
  const bool MayBeNode =
      In == Triple::Library || In == Triple::UnknownEnvironment;
  C.require(MayBeNode || hasGroups(In) || !involvesGroup(Call),
            InstrBarrierModeForNonCS, Call);
  if (Call.is(opcodes::Barrier)) {
    if (std::optional<uint64_t> Mode = C.requireConstant(Call, "barrierMode")) {
      C.require(!(*Mode & DeviceUAVs) || !(*Mode & GroupUAVs),
                InstrBarrierModeUselessUGroup, Call);
      C.require(*Mode & (DeviceUAVs | GroupUAVs | GroupShared),
                InstrBarrierModeNoMemory, Call);
    }
    return;
  }
  auto CheckFlags = [&](StringRef Name, uint64_t All) {
    if (Call[Name] && C.require(Call.number(Name).has_value(),
                                InstrBarrierNonConstantFlagArgument, Call))
      C.require(*Call.number(Name) <= All, InstrBarrierFlagInvalid, Call,
                formatv("Its {0} are {1}.", Name, *Call.number(Name)));
  };
  CheckFlags("memoryTypes", AllMemory);
  CheckFlags("semantics", C.Model > LastModel ? 15 : 7);
  C.require(MayBeNode || !namesMemory(Call, NodeMemory),
            InstrBarrierRequiresNode, Call);
}

static void checkOperands(Checker &C, const OpCall &Call) {
  using namespace opcodes;
  auto RequireFinite = [&](Rule Broken) {
    const auto *Given = dyn_cast<ConstantFP>(Call.I.getArgOperand(1));
    C.require(!Given || !Given->isInfinity(), Broken, Call);
  };
  if (Call.is(Asin))
    RequireFinite(InstrNoIndefiniteAsin);
  else if (Call.is(Acos))
    RequireFinite(InstrNoIndefiniteAcos);
  else if (Call.is(Log))
    RequireFinite(InstrNoIndefiniteLog);
  else if (Call.is(DerivCoarseX, DerivCoarseY, DerivFineX, DerivFineY))
    RequireFinite(InstrNoIndefiniteDsxy);
  else if (Call.is(IsNaN, IsInf, IsFinite, IsNormal))
    C.require(C.Model > LastModel || !Call["value"]->getType()->isHalfTy(),
              SmIsSpecialFloat, Call);
  else if (Call.is(AllocateRayQuery))
    C.require(isa<Constant>(Call["rayFlags"]),
              DeclAllocateRayQueryFlagsAreConst, Call);
}

static void checkCall(Checker &C, const OpCall &Call, Stage In) {
  const Operation &Op = Call.Op;
  if (C.Model < Op.MinorModel) {
    using namespace opcodes;
    // For these, the compiler had an older operation to choose.
    const bool Chosen = Call.is(RawBufferLoad, RawBufferStore, AnnotateHandle,
                                CreateHandleFromBinding, CreateHandleForLib);
    C.Found.add(SmOpcode, Call.I,
                formatv("{0} needs shader model 6.{1}.", Op.Name,
                        unsigned(Op.MinorModel)),
                Chosen ? Fault::Compiler : Fault::Shader);
    return;
  }
  if (!C.require(In == Triple::UnknownEnvironment || Op.allows(In), SmOpcode,
                 Call,
                 formatv("The {0} stage has no {1}.",
                         Triple::getEnvironmentTypeName(In), Op.Name)))
    return;
  C.Calls[Call.I.getFunction()].push_back(Call);
  if (Op.Memory == Operation::Effect::Syncs)
    checkBarrier(C, Call, In);
  checkOperands(C, Call);
  checkHandles(C, Call);
}

void checkOperations(Checker &C) {
  DenseMap<std::pair<const Operation *, const Function *>,
           std::optional<Mismatch>>
      Compared;
  for (const Function &F : C.M) {
    const Stage In = C.stageOf(F);
    for (const Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallInst>(&I);
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee || !isDXILOp(*Callee) || Callee->arg_empty())
        continue;
      const std::optional<uint64_t> Opcode = opcodeOf(I);
      if (!C.require(Opcode.has_value(), InstrOpConst, I, "It is the opcode."))
        continue;
      const Operation *Op = findOperation(*Opcode);
      if (!Op) {
        checkUnknownOpcode(C, *Call, *Opcode);
        continue;
      }
      if (C.Model > LastModel &&
          any_of(Callee->getFunctionType()->subtypes(), IsaPred<VectorType>))
        continue;
      auto [Known, IsNew] = Compared.try_emplace({Op, Callee});
      if (IsNew)
        Known->second = compare(C, *Op, *Callee);
      if (Known->second)
        C.report(Known->second->Broken, I, Known->second->Detail);
      else
        checkCall(C, {*Call, *Op}, In);
    }
  }
}

} // namespace dxstep::validate
