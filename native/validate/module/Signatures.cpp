// The rules on the elements of an entry point's signatures: their semantics and
// types, and how they share registers.

#include "dxil/SystemValues.h"
#include "validate/module/Checker.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace dxstep::validate {

using enum Rule;
using Mode = InterpolationMode;
using Format = dxil::ElementType;

namespace {
struct Placed {
  const SignatureElement *Of;
  Role As;
};

/// What the elements of one stream have taken so far.
struct Stream {
  StringSet<> Semantics;
  SmallVector<const SignatureElement *, 8> SystemValues;
  SmallVector<Placed, 16> Packed;
  std::set<int64_t> DistanceRows;
  unsigned DistanceComponents = 0;
};

class SignatureChecker {
public:
  SignatureChecker(Checker &C, const Entry &E, Signature Signatures::*Side,
                   Place Where)
      : C(C), E(E), Side(Side), Where(Where) {}
  void check();

private:
  bool require(bool Holds, Rule Broken, const Twine &Detail = "") {
    return Holds || C.require(false, Broken, E.about(Side, ID), Detail);
  }
  void checkElement(const SignatureElement &Element);
  void checkInterpolation(const SignatureElement &Element);
  void checkType(const SignatureElement &Element, const SystemValue &Value);
  void checkSystemValue(const SignatureElement &Element, Role As, Stream &In);
  void checkTarget(const SignatureElement &Element);
  void checkPacking(Placed New, Stream &In);

  Checker &C;
  const Entry &E;
  Signature Signatures::*Side;
  Place Where;
  /// Of the element at hand.
  size_t ID = 0;
  Stream Streams[MaxStreams];
};
} // namespace

static bool isInteger(Format Type) {
  return Type >= Format::I1 && Type <= Format::U64;
}

static unsigned widthOf(Format Type) {
  using enum dxil::ElementType;
  if (is_contained({I16, U16, F16, SNormF16, UNormF16}, Type))
    return 16;
  return is_contained({I64, U64, F64, SNormF64, UNormF64}, Type) ? 64 : 32;
}

static bool interpolates(Mode How) {
  return How >= Mode::Linear && How < Mode::Invalid;
}

static bool hasPerspective(Mode How) {
  return !is_contained({Mode::LinearNoperspective,
                        Mode::LinearNoperspectiveCentroid,
                        Mode::LinearNoperspectiveSample},
                       How);
}

static bool isDepth(SemanticKind Kind) {
  return Kind >= SemanticKind::Depth && Kind <= SemanticKind::DepthGreaterEqual;
}

void SignatureChecker::checkInterpolation(const SignatureElement &Element) {
  const Mode How = Element.Interpolation;
  if (!require(How < Mode::Invalid, MetaInterpModeValid))
    return;
  require(!isInteger(Element.Type) || !interpolates(How),
          MetaIntegerInterpMode);
  if (Where == Place::PrimitiveOut)
    require(How == Mode::Constant, SmConstantInterpMode);
  else if (!isInterpolated(Where))
    require(How == Mode::Undefined, SmNoInterpMode);
}

void SignatureChecker::checkType(const SignatureElement &Element,
                                 const SystemValue &Value) {
  const Format Type = Element.Type;
  const bool IsFloat = !isInteger(Type) && widthOf(Type) <= 32;
  const bool IsScalar = Element.Columns == 1;
  auto Want = [&](bool Holds, StringRef Name) {
    require(Holds, MetaSemanticCompType, Value.Name + " must be " + Name + ".");
  };
  if (Value.Type == Demand::Any)
    Want(widthOf(Type) <= 32, "at most 32 bits wide");
  else if (Value.Type == Demand::Float)
    Want(IsFloat && IsScalar, "a float");
  else if (Value.Type == Demand::Float4)
    Want(IsFloat && Element.Columns == 4, "a float4");
  else if (Value.Type == Demand::Bool)
    Want(Type == Format::I1 && IsScalar, "a bool");
  else if (Value.Kind == SemanticKind::IsFrontFace)
    Want((Type == Format::U32 || Type == Format::I32) && IsScalar, "a uint");
  else if (Value.Type == Demand::UInt)
    Want(IsScalar &&
             (Type == Format::U32 ||
              (Type == Format::U16 && Value.Kind != SemanticKind::Coverage)),
         "a uint");
  else
    Want(IsFloat, "made of floats");
}

void SignatureChecker::checkTarget(const SignatureElement &Element) {
  require(Element.rows() <= 1, SmNoPSOutputIdx);
  require(Element.StartColumn == 0, SmPSTargetCol0);
  for (auto [Row, Index] : enumerate(Element.Indices)) {
    require(Element.StartRow + Row == Index, SmPSTargetIndexMatchesRow);
    require(Index < 8, MetaSemanticIndexMax, "The last is SV_Target7.");
  }
}

void SignatureChecker::checkSystemValue(const SignatureElement &Element,
                                        Role As, Stream &In) {
  if (As == Role::Distance) {
    for (unsigned Row = 0; Row < Element.rows(); ++Row)
      In.DistanceRows.insert(int64_t(Element.StartRow) + Row);
    In.DistanceComponents += Element.Columns;
    require(In.DistanceRows.size() <= 2, MetaClipCullMaxRows);
    require(In.DistanceComponents <= 8, MetaClipCullMaxComponents);
    return;
  }
  const bool IsWeights = Element.Kind == SemanticKind::Barycentrics;
  require(Element.Indices.empty() || Element.Indices.front() <= IsWeights,
          MetaSemanticIndexMax);
  require(Element.rows() <= 1 || As == Role::Factor, MetaSystemValueRows);
  if (IsWeights) {
    require(Element.Columns == 3, MetaBarycentricsFloat3);
    require(interpolates(Element.Interpolation), MetaBarycentricsInterpolation);
  }
  for (const SignatureElement *Old : In.SystemValues) {
    const bool Differs =
        isDepth(Element.Kind)
            ? require(!isDepth(Old->Kind), SmPSMultipleDepthSemantic)
        : IsWeights ? require(Old->Kind != Element.Kind ||
                                  hasPerspective(Old->Interpolation) !=
                                      hasPerspective(Element.Interpolation),
                              MetaBarycentricsTwoPerspectives)
                    : require(Old->Kind != Element.Kind, MetaDuplicateSysValue);
    if (!Differs)
      return;
  }
  In.SystemValues.push_back(&Element);
}

/// Whether \p Other reaches beyond the rows of a value that cannot be indexed
/// along with it.
static bool outgrows(const SignatureElement &Other, Placed Value) {
  return is_contained({Role::System, Role::Generated, Role::Factor},
                      Value.As) &&
         (Other.StartRow < Value.Of->StartRow ||
          Other.StartRow + Other.rows() >
              Value.Of->StartRow + Value.Of->rows());
}

/// Why two elements cannot lie where they do, if they share a register.
static std::optional<Rule> findConflict(Placed Old, Placed New, bool Native16) {
  const SignatureElement &A = *Old.Of, &B = *New.Of;
  if (A.StartRow >= B.StartRow + int(B.rows()) ||
      B.StartRow >= A.StartRow + int(A.rows()))
    return std::nullopt;
  if (outgrows(A, New) || outgrows(B, Old))
    return MetaSignatureIndexConflict;
  if (A.Interpolation != Mode::Undefined && A.Interpolation != B.Interpolation)
    return MetaInterpModeInOneRow;
  if (Native16 && (widthOf(A.Type) == 16) != (widthOf(B.Type) == 16))
    return MetaSignatureDataWidth;
  const auto [Left, Right] =
      A.StartColumn < B.StartColumn ? std::pair(Old, New) : std::pair(New, Old);
  if (Left.Of->StartColumn + int(Left.Of->Columns) > Right.Of->StartColumn)
    return MetaSignatureOverlap;
  auto Rank = [](Role As) {
    return int(As != Role::Plain) + int(As == Role::Generated);
  };
  if (Rank(Left.As) > Rank(Right.As))
    return MetaSignatureIllegalComponentOrder;
  return std::nullopt;
}

void SignatureChecker::checkPacking(Placed New, Stream &In) {
  if (!require(uint64_t(New.Of->StartRow) + New.Of->rows() <=
                       SignatureRegisters &&
                   New.Of->StartColumn >= 0,
               MetaSignatureOutOfRange))
    return;
  for (Placed Old : In.Packed) {
    if (const std::optional<Rule> Broken =
            findConflict(Old, New, C.Flags.has(Flag::NativeLowPrecisionMode))) {
      require(false, *Broken, "The other is " + Old.Of->Name + ".");
      return;
    }
  }
  if (New.Of->rows() != 0 && New.Of->Columns != 0)
    In.Packed.push_back(New);
}

void SignatureChecker::checkElement(const SignatureElement &Element) {
  require(!Element.Name.empty() && Element.Name.size() <= 64, MetaSemanticLen);
  require(Element.Type > Format::Invalid && Element.Type <= Format::UNormF64,
          MetaSignatureCompType);
  checkInterpolation(Element);
  if (!require(Element.Stream < (Where == Place::GeometryOut ? MaxStreams : 1),
               SmStreamIndexRange))
    return;
  require(Element.Stream == 0 ||
              E.State.OutputTopology == primitives::PointList,
          SmMultiStreamMustBePoint);
  Stream &In = Streams[Element.Stream];
  for (uint32_t Index : Element.Indices)
    require(In.Semantics
                .insert(StringRef(Element.Name).upper() + " " + utostr(Index))
                .second,
            MetaNoSemanticOverlap);

  const SystemValue *Value = find_if(systemValues(), [&](const SystemValue &V) {
    return V.Kind == Element.Kind;
  });
  Role As = takesPlain(Where) ? Role::Plain : Role::Invalid;
  if (Element.Kind != SemanticKind::Arbitrary) {
    if (!require(Value != systemValues().end(), MetaSemaKindValid))
      return;
    As = Value->role(Where);
  }
  if (!require(As != Role::Invalid && As != Role::Operation,
               Where == Place::PixelOut ? SmPSOutputSemantic : SmSemantic,
               "It cannot be " + describe(Where) + "."))
    return;
  const bool Packs = As != Role::Loose && As != Role::Shadow;
  require(Element.hasRegister() == Packs,
          Packs ? MetaSemanticShouldBeAllocated
                : MetaSemanticShouldNotBeAllocated);
  if (As != Role::Plain) {
    require(Value->Name.equals_insensitive(
                StringRef(Element.Name).rtrim("0123456789")),
            MetaSemaKindMatchesName, "It is marked as " + Value->Name + ".");
    checkType(Element, *Value);
  }
  if (As == Role::Target) {
    checkTarget(Element);
    return;
  }
  if (As != Role::Plain)
    checkSystemValue(Element, As, In);
  if (Packs && Element.hasRegister())
    checkPacking({&Element, As}, In);
}

void SignatureChecker::check() {
  for (const SignatureElement &Element : (*E.Elements).*Side) {
    checkElement(Element);
    ++ID;
  }
}

static void checkConservativeDepth(Checker &C, const Entry &E) {
  using enum SemanticKind;
  const Signature &Inputs = E.Elements->Inputs;
  auto IsPerSample = [](const SignatureElement &Input) {
    return Input.Kind == SampleIndex ||
           Input.Interpolation == Mode::LinearSample ||
           Input.Interpolation == Mode::LinearNoperspectiveSample;
  };
  if (!hasKind(E.Elements->Outputs, {DepthLessEqual, DepthGreaterEqual}) ||
      any_of(Inputs, IsPerSample))
    return;
  for (auto [ID, Input] : enumerate(Inputs))
    if (Input.Kind == Position)
      C.require(Input.Interpolation == Mode::Undefined ||
                    Input.Interpolation == Mode::LinearNoperspectiveCentroid,
                SmPSConsistentInterp, E.about(&Signatures::Inputs, ID));
}

static void checkEntry(Checker &C, const Entry &E) {
  for (Signature Signatures::*Side : {&Signatures::Inputs, &Signatures::Outputs,
                                      &Signatures::PatchConstants}) {
    if (((*E.Elements).*Side).empty())
      continue;
    const std::optional<Place> Where = placeOf(E.Of, Side);
    if (Where && E.Of != Triple::Compute)
      SignatureChecker(C, E, Side, *Where).check();
    else
      C.report(E.Of == Triple::Compute ? SmCSNoSignatures
               : isRayStage(E.Of)      ? SmRayShaderSignatures
               : Side == &Signatures::PatchConstants
                   ? SmPatchConstantOnlyForHSDS
                   : SmSemantic,
               E.about(Side, 0));
  }
  checkConservativeDepth(C, E);
}

void checkSignatures(Checker &C) {
  for (const Entry &E : C.Entries)
    if (E.Elements)
      checkEntry(C, E);
}

} // namespace dxstep::validate
