// The rules on the operations that read a stage's inputs and write its outputs.

#include "validate/module/Checker.h"
#include <bitset>

using namespace llvm;
using namespace dxstep::opcodes;

namespace dxstep::validate {

using enum Rule;

namespace {
class UseChecker {
public:
  UseChecker(Checker &C, const Entry &E) : C(C), E(E) {}
  void check();

private:
  void checkCall(const OpCall &Call, bool InPatchFunction);
  void checkElement(const OpCall &Call);
  void checkVertex(const OpCall &Call);
  void checkWritten();
  void checkViewID(const OpCall &Call);

  Checker &C;
  const Entry &E;
  /// A bit for each component of an element that is stored to.
  DenseMap<const SignatureElement *, uint64_t> Written;
  const OpCall *ReadsCoverage = nullptr;
};
} // namespace

static bool takesElement(const OpCall &Call) {
  return Call.Op.Operands.starts_with("inputId:i rowIndex") ||
         Call.Op.Operands.starts_with("outputId:i rowIndex");
}

static bool needsEntry(const OpCall &Call) {
  return takesElement(Call) ||
         Call.is(DomainLocation, OutputControlPointID, Coverage, InnerCoverage,
                 ViewID, EmitStream, CutStream, EmitThenCutStream);
}

void UseChecker::checkElement(const OpCall &Call) {
  if (!C.requireConstant(Call, Call.Op.groups().front().Name) ||
      !C.requireConstant(Call, "colIndex"))
    return;
  const std::optional<SignatureAccess> Access = matchSignatureAccess(Call.I);
  if (!C.require(Access && Access->ID < ((*E.Elements).*Access->Of).size(),
                 InstrOpConstRange, Call,
                 "The signature has no such element or component."))
    return;
  const SignatureElement &Element = ((*E.Elements).*Access->Of)[Access->ID];
  auto Require = [&](bool Holds, Rule Broken, const Twine &Detail = "") {
    return Holds ||
           C.require(false, Broken, Subject(Call.I, Element.Name), Detail);
  };
  Require(Access->Row.value_or(0) < std::max(Element.rows(), 1U),
          InstrOperandRange,
          formatv("It is row {0} of {1}.", Access->Row.value_or(0),
                  Element.rows()));
  // DXC lets one column past the last through.
  if (Require(Access->Column <= Element.Columns, InstrOperandRange,
              formatv("It is column {0} of {1}.", Access->Column,
                      Element.Columns)) &&
      Access->Stored)
    Written[&Element] |= uint64_t(1) << Access->Column;

  const InterpolationMode How = Element.Interpolation;
  if (Call.is(AttributeAtVertex)) {
    Require(How == InterpolationMode::Constant,
            InstrAttributeAtVertexNoInterpolation);
  } else if (Call.is(EvalSnapped, EvalSampleIndex, EvalCentroid)) {
    Require(How > InterpolationMode::Constant, InstrEvalInterpolationMode);
    Require(Element.Kind != SemanticKind::Position, InstrCannotPullPosition);
  }
}

void UseChecker::checkVertex(const OpCall &Call) {
  if (E.Of == Triple::Vertex || E.Of == Triple::Pixel) {
    C.require(isa<UndefValue>(Call["gsVertex"]), SmOperand, Call);
    return;
  }
  const unsigned Count = E.Of == Triple::Geometry
                             ? primitives::countVertices(E.State.InputPrimitive)
                             : E.State.InputControlPoints;
  if (const std::optional<uint64_t> Vertex = Call.number("gsVertex"))
    C.require(*Vertex < Count, InstrOperandRange, Call,
              formatv("It is vertex {0} of {1}.", int32_t(*Vertex), Count));
}

void UseChecker::checkViewID(const OpCall &Call) {
  std::bitset<SignatureRegisters> Taken;
  for (const SignatureElement &Input : E.Elements->Inputs)
    for (unsigned Row = 0; Row < Input.rows(); ++Row)
      if (Input.hasRegister() && Input.StartRow + Row < Taken.size())
        Taken.set(Input.StartRow + Row);
  C.require(!Taken.all(), SmViewIDNeedsSlot, Call);
}

void UseChecker::checkCall(const OpCall &Call, bool InPatchFunction) {
  if (takesElement(Call))
    checkElement(Call);
  if (Call.is(LoadInput)) {
    checkVertex(Call);
  } else if (Call.is(StorePatchConstant, LoadOutputControlPoint)) {
    C.require(InPatchFunction, SmOpcodeInInvalidFunction, Call,
              Call.Op.Name + " is for a patch constant function.");
  } else if (Call.is(OutputControlPointID)) {
    C.require(!InPatchFunction, SmOpcodeInInvalidFunction, Call,
              "A patch constant function has no SV_OutputControlPointID.");
  } else if (Call.is(DomainLocation)) {
    C.require(C.requireConstant(Call, "component").value_or(0) <
                  (E.State.Domain == primitives::Quad ? 2 : 3),
              SmDomainLocationIdxOOB, Call);
  } else if (Call.is(EmitStream, CutStream, EmitThenCutStream)) {
    if (const auto To = C.requireConstant(Call, Call.Op.groups().front().Name))
      C.require(*To < MaxStreams && (E.State.Streams >> *To & 1),
                InstrOperandRange, Call,
                formatv("The shader has no stream {0}.", *To));
  } else if (Call.is(Coverage, InnerCoverage)) {
    if (C.require(!ReadsCoverage || ReadsCoverage->is(Call.Op.Opcode),
                  SmPSCoverageAndInnerCoverage, Call))
      ReadsCoverage = &Call;
  } else if (Call.is(ViewID) && E.Of == Triple::Pixel) {
    checkViewID(Call);
  }
}

void UseChecker::checkWritten() {
  Signature Signatures::*Side =
      E.Of == Triple::Hull ? &Signatures::PatchConstants : &Signatures::Outputs;
  for (auto [ID, Output] : enumerate((*E.Elements).*Side))
    if (Output.Kind != SemanticKind::Arbitrary &&
        Output.Kind != SemanticKind::Target &&
        Written.lookup(&Output) != maskTrailingOnes<uint64_t>(Output.Columns))
      C.report(Output.Kind == SemanticKind::Position ? SmCompletePosition
                                                     : SmUndefinedOutput,
               E.about(Side, ID));
}

void UseChecker::check() {
  for (const OpCall &Call : C.callsIn(&E.F))
    checkCall(Call, /*InPatchFunction=*/false);
  for (const OpCall &Call : C.callsIn(E.State.PatchConstantFunction))
    checkCall(Call, /*InPatchFunction=*/true);
  checkWritten();
}

void checkSignatureUses(Checker &C) {
  for (const Entry &E : C.Entries)
    if (E.Elements)
      UseChecker(C, E).check();
  for (const Function &F : C.M)
    if (!C.EntryOf.contains(&F))
      for (const OpCall &Call : C.callsIn(&F))
        C.require(!needsEntry(Call), InstrSignatureOperationNotInEntry, Call);
}

} // namespace dxstep::validate
