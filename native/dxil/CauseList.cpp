// The flag rules that LLVM and DXC share: options, UAV counts and 16-bit types.

#include "dxil/FlagCauses.h"
#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "llvm/IR/Intrinsics.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

CauseList::CauseList(const Module &M, const ResourceTable &Resources)
    : M(M), Resources(Resources), Target(readTarget(M)) {}

/// The callee of a call without its overload's suffix, or else the opcode.
static std::string nameOperation(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return I.getOpcodeName();
  if (Intrinsic::ID ID = Call->getIntrinsicID())
    return Intrinsic::getBaseName(ID).str();
  StringRef Name = Call->getCalledOperand()->getName();
  if (Name.consume_front("dx.op.") || Name.consume_front(PlaceholderPrefix))
    return "dx.op." + Name.split('.').first.str();
  return "a call";
}

void CauseList::add(Flag F, const Instruction &I, const Twine &Does) {
  Causes.push_back({F, Cause::Source::Instruction,
                    (nameOperation(I) + " " + Does).str(), &I});
}

void CauseList::add(Flag F, const Resource &R, const Twine &Is,
                    const Instruction *I) {
  Causes.push_back(
      {F, Cause::Source::Resource, (R.label() + " " + Is).str(), I, &R});
}

void CauseList::add(Flag F, Cause::Source From, const Twine &Text) {
  Causes.push_back({F, From, Text.str()});
}

bool CauseList::promisesNoAlias() const {
  return Target.DXILVersion >= VersionTuple(1, 7) &&
         !isFlagSet(M, "dx.resmayalias");
}

void CauseList::addOptions(FlagMasks Recorded) {
  auto Add = [&](Flag F, bool Given, StringRef Text) {
    Given |= Recorded.has(F);
    if (Given)
      add(F, Cause::Source::Option, Text);
    return Given;
  };
  Add(Flag::DisableOptimizations, isFlagSet(M, "dx.disable_optimizations"),
      "the option -Od or -O0");
  Add(Flag::AllResourcesBound, isFlagSet(M, "dx.allresourcesbound"),
      "the option -all-resources-bound");
  Add(Flag::ForceEarlyDepthStencil, false, "the attribute [earlydepthstencil]");
  Add(Flag::DisableMathRefactoring, false,
      "the bytecode that the shader was converted from");
  Native16Bit = Add(Flag::NativeLowPrecisionMode,
                    hasNativeLowPrecision(M) &&
                        Target.ShaderModelVersion >= VersionTuple(6, 2),
                    "the option -enable-16bit-types");
}

void CauseList::addUAVs(bool EveryStage) {
  auto UAVs = make_filter_range(Resources.all(), [](const Resource &R) {
    return R.Class == dxil::ResourceClass::UAV && (R.Register || R.Record);
  });
  constexpr uint64_t FewSlots = 8;
  bool ArraysCount = !validatorBefore(6);
  uint64_t Slots = 0;
  for (const Resource &R : UAVs)
    Slots += ArraysCount ? R.Count.value_or(UINT32_MAX) : 1;

  for (const Resource &R : UAVs) {
    if (Slots > FewSlots)
      add(Flag::Max64UAVs, R,
          (R.Register ? "takes " + formatRegisters(R.Class, *R.Register,
                                                   R.lastRegister())
                      : "is a UAV") +
              ", and the UAVs take more than 8 slots in all");
    if (EveryStage)
      add(Flag::UAVsAtEveryStage, R,
          "is a UAV, and the target is " +
              Triple::getEnvironmentTypeName(Target.ShaderProfile));
    if (promisesNoAlias() && validatorBefore(8))
      add(Flag::ResMayNotAlias, R, "is a UAV, and -res-may-alias is not given");
  }
}

void CauseList::addLowPrecision(const Instruction &I) {
  add(Flag::LowPrecisionPresent, I, "works on a 16-bit value");
  if (Native16Bit)
    add(Flag::NativeLowPrecision, I,
        "works on a 16-bit value, under -enable-16bit-types");
  else
    add(Flag::MinimumPrecision, I,
        "works on a 16-bit value, without -enable-16bit-types");
}

void CauseList::addIfRawOrStructured(const Resource &R, const Instruction *I) {
  if (R.Kind == dxil::ResourceKind::RawBuffer)
    add(Flag::EnableRawAndStructuredBuffers, R, "is a byte-address buffer", I);
  else if (R.Kind == dxil::ResourceKind::StructuredBuffer)
    add(Flag::EnableRawAndStructuredBuffers, R, "is a structured buffer", I);
}
