// The rules on what an entry point declares about itself, and on whether all
// that it reaches fits its stage.

#include "validate/module/Checker.h"
#include <map>

using namespace llvm;

namespace dxstep::validate {

using enum Rule;
using namespace primitives;

static void requireRange(Checker &C, const Entry &E, Rule Broken,
                         uint64_t Value, uint64_t Least, uint64_t Most) {
  C.require(Value >= Least && Value <= Most, Broken, E.F,
            formatv("The number is {0}.", Value));
}

static void checkThreads(Checker &C, const Entry &E) {
  const bool Computes = E.Of == Triple::Compute;
  const uint64_t Most = Computes ? 1024 : 128;
  const std::array<uint64_t, 3> Threads = E.threads();
  bool InRange = true;
  for (auto [Axis, Count] : enumerate(Threads)) {
    const uint64_t Limit = Computes && Axis == 2 ? 64 : Most;
    InRange &=
        C.require(Count >= 1 && Count <= Limit, SmThreadGroupChannelRange, E.F,
                  formatv("Its {0} is {1}, and may be 1 to {2}.", "xyz"[Axis],
                          Count, Limit));
  }
  const uint64_t Total = Threads[0] * Threads[1] * Threads[2];
  C.require(!InRange || Total <= Most, SmMaxTheadGroup, E.F,
            formatv("It has {0}, and may have {1}.", Total, Most));
}

static void checkWaveSize(Checker &C, const Entry &E) {
  EntryRecord::Numbers Sizes = E.Record.waveSize();
  Sizes.resize(3);
  const uint32_t Least = Sizes[0], Most = Sizes[1], Preferred = Sizes[2];
  if (Least == 0) {
    C.require(Most == 0 && Preferred == 0, SmWaveSizeAllZeroWhenUndefined, E.F);
    return;
  }
  C.require(E.Of == Triple::Compute, SmWaveSizeOnComputeOrNode, E.F);
  for (uint32_t Size : Sizes)
    C.require(Size == 0 || (isPowerOf2_32(Size) && Size >= dxil::MinWaveSize &&
                            Size <= dxil::MaxWaveSize),
              SmWaveSizeValue, E.F, formatv("It is {0}.", Size));
  if (Most == 0)
    C.require(Preferred == 0, SmWaveSizeMaxAndPreferredZeroWhenNoRange, E.F);
  else if (C.require(Most >= Least, SmWaveSizeMaxGreaterThanMin, E.F))
    C.require(Preferred == 0 || (Preferred >= Least && Preferred <= Most),
              SmWaveSizePreferredInRange, E.F);
}

static uint64_t countComponents(const Entry &E, Signature Signatures::*Side) {
  uint64_t Count = 0;
  if (E.Elements)
    for (const SignatureElement &Element : (*E.Elements).*Side)
      Count += uint64_t(Element.rows()) * Element.Columns;
  return Count;
}

static void checkGeometry(Checker &C, const Entry &E) {
  const StageState &S = E.State;
  requireRange(C, E, SmGSOutputVertexCountRange, S.MaxVertices, 0, 1024);
  requireRange(C, E, SmGSInstanceCountRange, S.Instances, 1, 32);
  requireRange(C, E, SmGSTotalOutputVertexDataRange,
               S.MaxVertices * countComponents(E, &Signatures::Outputs), 0,
               1024);
  C.require(S.InputPrimitive == 0 || countVertices(S.InputPrimitive) != 0,
            SmGSValidInputPrimitive, E.F);
  C.require(
      S.Streams != 0 &&
          is_contained({PointList, LineStrip, TriangleStrip}, S.OutputTopology),
      SmGSValidOutputPrimitiveTopology, E.F);
}

static void checkFactors(Checker &C, const Entry &E) {
  const unsigned Of = E.State.Domain;
  if (!C.require(Of >= Isoline && Of <= Quad, SmValidDomain, E.F) ||
      !E.Elements)
    return;
  auto Check = [&](SemanticKind Kind, unsigned Count, Rule IfOtherSize) {
    const Signature &Constants = E.Elements->PatchConstants;
    for (auto [ID, Element] : enumerate(Constants))
      if (Element.Kind == Kind)
        C.require(Element.rows() == Count && Element.Columns == 1, IfOtherSize,
                  E.about(&Signatures::PatchConstants, ID),
                  formatv("The domain has {0} of them.", Count));
    C.require(E.Of != Triple::Hull || Count == 0 || hasKind(Constants, Kind),
              SmTessFactorForDomain, E.F);
  };
  Check(SemanticKind::TessFactor, Of - Isoline + 2,
        SmTessFactorSizeMatchDomain);
  Check(SemanticKind::InsideTessFactor, Of - Isoline,
        SmInsideTessFactorSizeMatchDomain);
}

static void checkHull(Checker &C, const Entry &E) {
  const StageState &S = E.State;
  requireRange(C, E, SmHSInputControlPointCountRange, S.InputControlPoints, 0,
               MaxControlPoints);
  requireRange(C, E, SmOutputControlPointCountRange, S.OutputControlPoints, 1,
               MaxControlPoints);
  C.require(S.InputControlPoints != 0 ||
                countComponents(E, &Signatures::Inputs) == 0,
            SmZeroHSInputControlPointWithInput, E.F);
  C.require(S.Partitioning >= Integer && S.Partitioning <= FractionalEven,
            MetaTessellatorPartition, E.F);
  C.require(S.MaxTessFactor >= 1 && S.MaxTessFactor <= 64, MetaMaxTessFactor,
            E.F);
  if (C.require(S.OutputTopology >= Points && S.OutputTopology <= TrianglesCCW,
                MetaTessellatorOutputPrimitive, E.F)) {
    if (S.Domain == Isoline)
      C.require(S.OutputTopology <= Lines, SmIsoLineOutputPrimitiveMismatch,
                E.F);
    else
      C.require(S.OutputTopology != Lines, SmTriOutputPrimitiveMismatch, E.F);
  }
  checkFactors(C, E);
  // DXC counts the components only of a shader that passes its points on.
  if (!E.F.isDeclaration())
    return;
  C.require(S.InputControlPoints >= S.OutputControlPoints,
            SmHullPassThruControlPointCountMatch, E.F);
  requireRange(C, E, SmOutputControlPointsTotalScalars,
               S.OutputControlPoints * countComponents(E, &Signatures::Outputs),
               0, 3968);
}

static uint64_t countRegisters(const Signature &Elements) {
  uint64_t Count = 0;
  for (const SignatureElement &Element : Elements)
    if (Element.hasRegister())
      Count = std::max(Count, uint64_t(Element.StartRow) + Element.rows());
  return Count;
}

static void checkMesh(Checker &C, const Entry &E) {
  const StageState &S = E.State;
  requireRange(C, E, SmMeshShaderMaxVertexCount, S.MaxVertices, 0, 256);
  requireRange(C, E, SmMeshShaderMaxPrimitiveCount, S.MaxPrimitives, 0, 256);
  // Space is set aside for 32 vertices or primitives at a time.
  const uint64_t Bytes =
      4 *
      (alignTo(S.MaxVertices, 32) * countComponents(E, &Signatures::Outputs) +
       alignTo(S.MaxPrimitives, 32) *
           countComponents(E, &Signatures::PatchConstants));
  requireRange(C, E, SmMeshShaderOutputSize, Bytes, 0, 32 << 10);
  requireRange(C, E, SmMeshShaderInOutSize, Bytes + S.PayloadSize, 0, 47 << 10);
  if (!E.Elements)
    return;
  const uint64_t OfVertex = countRegisters(E.Elements->Outputs);
  const uint64_t OfPrimitive = countRegisters(E.Elements->PatchConstants);
  requireRange(C, E, SmMeshVSigRowCount, OfVertex, 0, SignatureRegisters);
  requireRange(C, E, SmMeshPSigRowCount, OfPrimitive, 0, SignatureRegisters);
  requireRange(C, E, SmMeshTotalSigRowCount, OfVertex + OfPrimitive, 0,
               SignatureRegisters);
}

static bool hasQuads(const Entry &E) {
  const auto [X, Y, Z] = E.threads();
  return Y == 1 && Z == 1 ? X % 4 == 0 : X % 2 == 0 && Y % 2 == 0;
}

static bool checkDerivative(Checker &C, const Entry &E, const OpCall &Call) {
  const auto [X, Y, Z] = E.threads();
  return C.require(C.Model >= 6, SmIncompatibleDerivInComputeShaderModel,
                   Call) &&
         C.require(hasQuads(E) || isValidatorBefore(C.M, 8),
                   SmIncompatibleThreadGroupDim, Call,
                   formatv("It is {0} by {1} by {2}.", X, Y, Z));
}

/// A library's function is checked for no stage until an entry point calls it.
static bool fitsEntry(Checker &C, const Entry &E, const OpCall &Call) {
  if (!C.require(Call.Op.allows(E.Of), SmIncompatibleStage, Call,
                 formatv("The {0} stage has no {1}.",
                         Triple::getEnvironmentTypeName(E.Of), Call.Op.Name)))
    return false;
  if (hasGroups(E.Of))
    return Call.Op.Needs != Operation::Lanes::Derives ||
           checkDerivative(C, E, Call);
  return C.stageOf(*Call.I.getFunction()) != Triple::Library ||
         C.require(!involvesGroup(Call), SmIncompatibleRequiresGroup, Call);
}

static void checkReached(Checker &C, const Entry &E,
                         DenseSet<const Function *> &Seen) {
  for (auto [F, Way] : C.reach(E, Seen)) {
    // Validators before 1.8 did not follow calls.
    if (Way && C.IsLibrary && isValidatorBefore(C.M, 8))
      continue;
    const bool Fits = all_of(C.callsIn(F), [&](const OpCall &Call) {
      return fitsEntry(C, E, Call);
    });
    if (Way)
      C.require(Fits, SmIncompatibleCallInEntry, *Way);
  }
}

static void checkStage(Checker &C, const Entry &E) {
  C.require(!E.F.isDeclaration() || E.Of == Triple::Hull, MetaEntryFunction,
            E.F);
  const unsigned Since = isRayStage(E.Of) ? 3 : E.Of >= Triple::Mesh ? 5 : 0;
  C.require(C.Model >= Since, SmIncompatibleShaderModel, E.F,
            formatv("The {0} stage needs 6.{1}.",
                    Triple::getEnvironmentTypeName(E.Of), Since));
  constexpr auto NodeLaunchTag = PropertyTag(13);
  C.require(E.Of != Triple::Compute || !E.Record.property(NodeLaunchTag),
            MetaComputeWithNode, E.F);
  checkWaveSize(C, E);
  if (hasGroups(E.Of))
    checkThreads(C, E);
  if (E.Of == Triple::Geometry) {
    checkGeometry(C, E);
  } else if (E.Of == Triple::Hull) {
    checkHull(C, E);
  } else if (E.Of == Triple::Domain) {
    requireRange(C, E, SmDSInputControlPointCountRange,
                 E.State.InputControlPoints, 0, MaxControlPoints);
    checkFactors(C, E);
  } else if (E.Of == Triple::Mesh) {
    checkMesh(C, E);
  }
}

void checkStages(Checker &C) {
  // Entry points that agree in these two ask the same of a function.
  std::map<std::pair<Stage, bool>, DenseSet<const Function *>> Checked;
  for (const Entry &E : C.Entries) {
    if (E.Of == Triple::UnknownEnvironment) {
      C.Found.Unchecked.insert("The rules of work graphs are not checked.");
      continue;
    }
    checkStage(C, E);
    checkReached(C, E, Checked[{E.Of, hasQuads(E)}]);
  }
}

} // namespace dxstep::validate
