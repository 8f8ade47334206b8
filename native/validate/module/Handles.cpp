// The rules on how a handle is made, and on what may be passed as one.

#include "validate/module/Checker.h"

using namespace llvm;
using namespace dxstep::operands;
using namespace dxstep::opcodes;

namespace dxstep::validate {

using enum Rule;

/// No shader chooses how its handles are made.
static bool requirePlace(Checker &C, const OpCall &Call, bool Holds,
                         StringRef Place) {
  if (!Holds)
    C.Found.add(SmOpcodeInInvalidFunction, Call.I,
                Call.Op.Name + " is for " + Place + ".", Fault::Compiler);
  return Holds;
}

static void checkRegister(Checker &C, const OpCall &Call, uint64_t First,
                          uint64_t Last) {
  const uint64_t Index = Call.number("index").value_or(First);
  C.require(Index >= First && Index <= Last, InstrOpConstRange, Call,
            formatv("Register {0} lies outside the resource's {1} to {2}.",
                    Index, First, Last));
}

static void checkCreation(Checker &C, const OpCall &Call) {
  if (!requirePlace(C, Call, !C.IsLibrary && C.Model < 6,
                    "shader models up to 6.5, and not for libraries") ||
      !C.require(Call.number("resourceClass") && Call.number("rangeId"),
                 InstrCreateHandleImmRangeID, Call))
    return;
  const Resource *R = C.Resources.find(Call.I);
  if (!C.require(R, InstrOpConstRange, Call,
                 "No resource has this class and number."))
    return;
  checkRegister(C, Call, R->Register.value_or(0), R->lastRegister());
  C.require(Call.number("index") || !R->symbolType() ||
                R->symbolType()->isArrayTy(),
            InstrOpConstRange, Call,
            "A resource that is no array has a computed register.");
}

static void checkBinding(Checker &C, const OpCall &Call) {
  auto Field = [&](unsigned Index) {
    const auto *Binding = dyn_cast<Constant>(Call["bind"]);
    return asNumber(Binding ? Binding->getAggregateElement(Index) : nullptr);
  };
  if (C.require(Field(0) && Field(1) && Field(3) &&
                    *Field(3) <= to_underlying(dxil::ResourceClass::LastEntry),
                InstrOpConstRange, Call,
                "The binding is not a constant with a class of resource."))
    checkRegister(C, Call, *Field(0), *Field(1));
}

static void checkAnnotation(Checker &C, const OpCall &Call) {
  if (C.require(C.readHandle(&Call.I).has_value(), InstrOpConstRange, Call,
                "The annotation is not a constant with a kind of resource."))
    C.require(C.Model > LastModel ||
                  !HandleProperties::read(Call["props"])->ReorderCoherent,
              InstrReorderCoherentRequiresSM69, Call);
}

static void checkStatus(Checker &C, const OpCall &Call) {
  const auto *Field = dyn_cast<ExtractValueInst>(Call["status"]);
  const auto *Of =
      Field ? dyn_cast<StructType>(Field->getOperand(0)->getType()) : nullptr;
  C.require(Of && Of->getName().starts_with("dx.types.ResRet.") &&
                Field->getIndices().front() + 1 == Of->getNumElements(),
            InstrCheckAccessFullyMapped, Call);
}

/// Whether each handle among the operands can be read.
static bool checkGiven(Checker &C, const OpCall &Call) {
  bool Readable = true;
  for (auto [Wanted, Given] :
       zip(Call.Op.operands(), drop_begin(Call.I.args())))
    if (Wanted.Type == 'r')
      Readable &= C.require(!isa<Constant>(Given), InstrNoReadingUninitialized,
                            Call, "It is a handle.") &&
                  C.require(C.readHandle(Given).has_value(),
                            InstrHandleNotFromCreateHandle, Call);
  return Readable;
}

void checkHandles(Checker &C, const OpCall &Call) {
  if (Call.is(CreateHandle))
    checkCreation(C, Call);
  else if (Call.is(CreateHandleFromBinding))
    checkBinding(C, Call);
  else if (Call.is(CreateHandleForLib))
    requirePlace(C, Call, C.IsLibrary, "libraries");
  else if (Call.is(AnnotateHandle))
    checkAnnotation(C, Call);
  else if (Call.is(CheckAccessFullyMapped))
    checkStatus(C, Call);
  else if (Call.Op.Operands.contains(":r") && checkGiven(C, Call))
    if (std::optional<Handle> Of = C.readHandle(Call.I.getArgOperand(1)))
      checkAccess(C, Call, *Of);
}

} // namespace dxstep::validate
