// LLVM writes empty ISG1 and OSG1 parts, and a PSV0 part without signatures.
// Each is a global at this point, and is replaced with one that has them:
//
//   @dx.isg1 = private constant [8 x i8] c"\00\00\00\00\08\00\00\00"
//   @dx.isg1 = private constant [52 x i8] c"\01\00\00\00\08\00\00\00..."

#include "dxil/SignatureParts.h"
#include "dxil/AddressSpaces.h"
#include "dxil/Flags.h"
#include "dxil/Parts.h"
#include "dxil/StageState.h"
#include "dxil/SystemValues.h"
#include "dxil/ViewIDState.h"
#include "llvm/Object/DXContainer.h"

using namespace llvm;

namespace dxstep {

static dxbc::SigComponentType componentType(dxil::ElementType Type) {
  using enum dxbc::SigComponentType;
  switch (Type) {
  case dxil::ElementType::I16:
    return SInt16;
  case dxil::ElementType::U16:
    return UInt16;
  case dxil::ElementType::F16:
    return Float16;
  case dxil::ElementType::I32:
    return SInt32;
  case dxil::ElementType::F32:
    return Float32;
  default:
    return UInt32;
  }
}

static dxbc::SigMinPrecision minPrecision(dxil::ElementType Type) {
  using enum dxbc::SigMinPrecision;
  switch (Type) {
  case dxil::ElementType::I16:
    return SInt16;
  case dxil::ElementType::U16:
    return UInt16;
  case dxil::ElementType::F16:
    return Float16;
  default:
    return Default;
  }
}

/// A tessellation factor is named after its domain.
static dxbc::D3DSystemValue systemValue(const SignatureElement &E, size_t Row,
                                        unsigned Domain) {
  using enum dxbc::D3DSystemValue;
  if (E.Kind == SemanticKind::TessFactor && Domain == primitives::Isoline)
    return Row == 0 ? FinalLineDensityTessfactor : FinalLineDetailTessfactor;
  if (E.Kind == SemanticKind::TessFactor && Domain == primitives::Tri)
    return FinalTriEdgeTessfactor;
  if (E.Kind == SemanticKind::InsideTessFactor && Domain == primitives::Tri)
    return FinalTriInsideTessfactor;
  const SystemValue *Value = findSystemValue(E.Name);
  return Value && E.Kind != SemanticKind::Arbitrary ? Value->ContainerKind
                                                    : Undefined;
}

std::string writeSignaturePart(const EntryRecord &Entry, const Signatures &S,
                               Signature Signatures::*Side) {
  constexpr unsigned AllColumns = (1U << RegisterWidth) - 1;
  const StageState State = readStageState(Entry);
  const bool IsInput =
      Side == &Signatures::Inputs ||
      (Side == &Signatures::PatchConstants && State.Stage == Triple::Domain);
  const bool IsNative =
      FlagMasks{Entry.flags()}.has(Flag::NativeLowPrecisionMode);
  mcdxbc::Signature Part;
  for (const SignatureElement &E : S.*Side) {
    unsigned Shift = std::max(E.StartColumn, 0);
    unsigned Mask = ((1U << E.Columns) - 1) << Shift;
    // An input lists what is read, and an output what is never written.
    unsigned Use = IsInput ? E.Used << Shift : ~(E.Used << Shift) & AllColumns;
    for (const auto &[Row, Index] : enumerate(E.Indices))
      Part.addParam(E.Stream, E.Name, Index, systemValue(E, Row, State.Domain),
                    componentType(E.Type),
                    E.hasRegister() ? E.StartRow + Row : UINT32_MAX, Mask, Use,
                    IsNative ? dxbc::SigMinPrecision::Default
                             : minPrecision(E.Type));
  }
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  Part.write(Out);
  Bytes.resize(alignTo(Bytes.size(), sizeof(uint32_t)));
  return Bytes;
}

static void addElements(const Signature &Elements,
                        SmallVectorImpl<mcdxbc::PSVSignatureElement> &Into) {
  for (const SignatureElement &E : Elements)
    Into.push_back(
        {.Name = E.Kind == SemanticKind::Arbitrary ? StringRef(E.Name) : "",
         .Indices = {E.Indices.begin(), E.Indices.end()},
         .StartRow = static_cast<uint8_t>(std::max(E.StartRow, 0)),
         .Cols = static_cast<uint8_t>(E.Columns),
         .StartCol = static_cast<uint8_t>(std::max(E.StartColumn, 0)),
         .Allocated = E.hasRegister(),
         .Kind = E.Kind,
         .Type = static_cast<dxbc::PSV::ComponentType>(componentType(E.Type)),
         .Mode = E.Interpolation,
         .DynamicMask = static_cast<uint8_t>(E.Indexed),
         .Stream = static_cast<uint8_t>(E.Stream)});
}

static bool runsPerSample(const SignatureElement &E) {
  return E.Kind == SemanticKind::SampleIndex ||
         E.Interpolation == InterpolationMode::LinearSample ||
         E.Interpolation == InterpolationMode::LinearNoperspectiveSample;
}

static uint32_t groupSharedBytes(const Module &M) {
  uint32_t Bytes = 0;
  for (const GlobalVariable &Variable : M.globals())
    if (Variable.getAddressSpace() == GroupSharedSpace &&
        Variable.getValueType()->isSized())
      Bytes += M.getDataLayout().getTypeAllocSize(Variable.getValueType());
  return Bytes;
}

static void describeStage(const EntryRecord &Entry, const Signatures &S,
                          dxbc::PSV::v3::RuntimeInfo &Info) {
  using enum SemanticKind;
  const Module &M = *Entry.function()->getParent();
  const StageState State = readStageState(Entry);
  const bool HasPosition = hasKind(S.Outputs, {Position});
  dxbc::PipelinePSVInfo &To = Info.StageInfo;
  switch (readTarget(M).ShaderProfile) {
  case Triple::Vertex:
    To.VS.OutputPositionPresent = HasPosition;
    break;
  case Triple::Pixel:
    To.PS.DepthOutput =
        hasKind(S.Outputs, {Depth, DepthLessEqual, DepthGreaterEqual});
    To.PS.SampleFrequency = any_of(S.Inputs, runsPerSample);
    break;
  case Triple::Hull:
    To.HS = {State.InputControlPoints, State.OutputControlPoints, State.Domain,
             State.OutputTopology};
    break;
  case Triple::Domain:
    To.DS = {State.InputControlPoints, HasPosition, {}, State.Domain};
    break;
  case Triple::Geometry:
    To.GS = {State.InputPrimitive,
             State.OutputTopology,
             std::max(State.Streams, 1U),
             HasPosition,
             {}};
    Info.GeomData.MaxVertexCount = State.MaxVertices;
    break;
  case Triple::Mesh:
    To.MS = {groupSharedBytes(M), 0, State.PayloadSize,
             static_cast<uint16_t>(State.MaxVertices),
             static_cast<uint16_t>(State.MaxPrimitives)};
    Info.GeomData.MeshInfo.MeshOutputTopology = State.OutputTopology;
    break;
  case Triple::Amplification:
    To.AS = {State.PayloadSize};
    break;
  default:
    return;
  }
  Info.NumThreadsX = State.Threads[0];
  Info.NumThreadsY = State.Threads[1];
  Info.NumThreadsZ = State.Threads[2];
}

static uint8_t countRegisters(unsigned Scalars) {
  return divideCeil(Scalars, RegisterWidth);
}

/// PSV0 has a set for every component of each register.
static SmallVector<uint32_t> padded(DependenceTable T) {
  T.OnInputs.resize(alignTo(T.Inputs, RegisterWidth) * T.words());
  return T.OnInputs;
}

bool describePipeline(const EntryRecord &Entry, const Signatures &S,
                      mcdxbc::PSVRuntimeInfo &Part) {
  const Module &M = *Entry.function()->getParent();
  const Triple::EnvironmentType Stage = readTarget(M).ShaderProfile;
  dxbc::PSV::v3::RuntimeInfo &Info = Part.BaseData;
  Info.ShaderStage = Stage - Triple::Pixel;
  Info.UsesViewID = FlagMasks{Entry.flags()}.has(Flag::ViewID);
  Part.EntryName = Entry.name();
  describeStage(Entry, S, Info);
  addElements(S.Inputs, Part.InputElements);
  addElements(S.Outputs, Part.OutputElements);
  addElements(S.PatchConstants, Part.PatchOrPrimElements);

  const std::optional<ViewIDState> Tables =
      readViewIDState(M, S, Info.UsesViewID);
  if (!Tables)
    return false;
  Info.SigInputVectors = countRegisters(Tables->Streams[0].Inputs);
  for (const auto &[Stream, T] : enumerate(Tables->Streams)) {
    Info.SigOutputVectors[Stream] = countRegisters(T.Outputs);
    Part.OutputVectorMasks[Stream] = T.OnView;
    Part.InputOutputMap[Stream] = padded(T);
  }
  const DependenceTable &Patch = Tables->Patch;
  if (Stage == Triple::Domain) {
    Info.GeomData.SigPatchConstOrPrimVectors = countRegisters(Patch.Inputs);
    Part.PatchOutputMap = padded(Patch);
  } else if (Stage == Triple::Hull || Stage == Triple::Mesh) {
    Info.GeomData.SigPatchConstOrPrimVectors = countRegisters(Patch.Outputs);
    Part.PatchOrPrimMasks = Patch.OnView;
    Part.InputPatchMap = padded(Patch);
  }
  return true;
}

static std::string writeValidationInfo(StringRef Old, const EntryRecord &Entry,
                                       const Signatures &S) {
  const Module &M = *Entry.function()->getParent();
  const Triple::EnvironmentType Stage = M.getTargetTriple().getEnvironment();
  object::DirectX::PSVRuntimeInfo Stock(Old);
  cantFail(Stock.parse(Stage - Triple::Pixel));

  mcdxbc::PSVRuntimeInfo Part;
  Part.BaseData = *Stock.getInfoAs<dxbc::PSV::v3::RuntimeInfo>();
  for (dxbc::PSV::v2::ResourceBindInfo Resource : Stock.getResources())
    Part.Resources.push_back(Resource);
  if (!describePipeline(Entry, S, Part))
    M.getContext().emitError("dx.viewIdState does not fit the signatures");

  std::string Bytes;
  raw_string_ostream Out(Bytes);
  Part.finalize(Stage);
  Part.write(Out);
  return Bytes;
}

void writeSignatureParts(Module &M) {
  const auto Entries = readEntryRecords(M);
  // A library's first record has no function, and its container no signatures.
  if (Entries.size() != 1 || !Entries[0].function())
    return;
  const EntryRecord &Entry = Entries[0];
  Expected<Signatures> S = readSignatures(Entry.signatures());
  if (!S)
    return M.getContext().emitError(toString(S.takeError()));
  editPart(M, "dx.isg1", [&](std::string &Bytes) {
    Bytes = writeSignaturePart(Entry, *S, &Signatures::Inputs);
  });
  editPart(M, "dx.osg1", [&](std::string &Bytes) {
    Bytes = writeSignaturePart(Entry, *S, &Signatures::Outputs);
  });
  if (!S->PatchConstants.empty())
    addPart(M, "PSG1",
            writeSignaturePart(Entry, *S, &Signatures::PatchConstants));
  editPart(M, "dx.psv0", [&](std::string &Bytes) {
    Bytes = writeValidationInfo(Bytes, Entry, *S);
  });
}

} // namespace dxstep
