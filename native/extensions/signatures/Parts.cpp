// LLVM writes empty ISG1 and OSG1 parts, and a PSV0 part without signatures.
// Each is a global at this point, and is replaced with one that has them:
//
//   @dx.isg1 = private constant [8 x i8] c"\00\00\00\00\08\00\00\00"
//   @dx.isg1 = private constant [52 x i8] c"\01\00\00\00\08\00\00\00..."

#include "extensions/signatures/Lowering.h"
#include "extensions/signatures/SystemValues.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/DXContainerPSVInfo.h"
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

static std::string writeSignature(const Signature &Elements, bool IsInput) {
  constexpr unsigned AllColumns = (1U << RegisterWidth) - 1;
  mcdxbc::Signature Part;
  for (const SignatureElement &E : Elements) {
    const SystemValue *Value = findSystemValue(E.Name);
    auto Kind = Value && E.Kind != SemanticKind::Arbitrary
                    ? Value->ContainerKind
                    : dxbc::D3DSystemValue::Undefined;
    unsigned Shift = std::max(E.StartColumn, 0);
    unsigned Mask = ((1U << E.Columns) - 1) << Shift;
    // An input lists what is read, and an output what is never written.
    unsigned Use = IsInput ? E.Used << Shift : ~(E.Used << Shift) & AllColumns;
    for (const auto &[Row, Index] : enumerate(E.Indices))
      Part.addParam(/*Stream=*/0, E.Name, Index, Kind, componentType(E.Type),
                    E.hasRegister() ? E.StartRow + Row : UINT32_MAX, Mask, Use,
                    dxbc::SigMinPrecision::Default);
  }
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  Part.write(Out);
  Bytes.resize(alignTo(Bytes.size(), sizeof(uint32_t)));
  return Bytes;
}

/// Returns how many registers the elements take.
static unsigned
addElements(const Signature &Elements,
            SmallVectorImpl<mcdxbc::PSVSignatureElement> &Into) {
  unsigned Registers = 0;
  for (const SignatureElement &E : Elements) {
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
         .DynamicMask = 0,
         .Stream = 0});
    if (E.hasRegister())
      Registers = std::max(Registers, E.StartRow + E.rows());
  }
  return Registers;
}

static bool runsPerSample(const SignatureElement &E) {
  return E.Kind == SemanticKind::SampleIndex ||
         E.Interpolation == InterpolationMode::LinearSample ||
         E.Interpolation == InterpolationMode::LinearNoperspectiveSample;
}

static bool readsViewID(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const SystemValue *Value = Call ? systemValueReadBy(*Call) : nullptr;
  return Value && Value->Kind == SemanticKind::ViewID;
}

static std::string writeValidationInfo(StringRef Old, const Signatures &S,
                                       const Function &Entry) {
  using enum SemanticKind;
  Triple::EnvironmentType Stage =
      Entry.getParent()->getTargetTriple().getEnvironment();
  object::DirectX::PSVRuntimeInfo Stock(Old);
  cantFail(Stock.parse(Stage - Triple::Pixel));

  mcdxbc::PSVRuntimeInfo Part;
  dxbc::PSV::v3::RuntimeInfo &Info = Part.BaseData;
  Info = *Stock.getInfoAs<dxbc::PSV::v3::RuntimeInfo>();
  for (dxbc::PSV::v2::ResourceBindInfo Resource : Stock.getResources())
    Part.Resources.push_back(Resource);
  Part.EntryName = Entry.getName();
  Info.SigInputVectors = addElements(S.Inputs, Part.InputElements);
  Info.SigOutputVectors[0] = addElements(S.Outputs, Part.OutputElements);
  Info.UsesViewID = any_of(instructions(Entry), readsViewID);
  if (Stage == Triple::Vertex) {
    Info.StageInfo.VS.OutputPositionPresent = hasKind(S.Outputs, {Position});
  } else if (Stage == Triple::Pixel) {
    Info.StageInfo.PS.DepthOutput =
        hasKind(S.Outputs, {Depth, DepthLessEqual, DepthGreaterEqual});
    Info.StageInfo.PS.SampleFrequency = any_of(S.Inputs, runsPerSample);
  }

  // Bit sets of the outputs that depend on the view and on each input. They
  // stay empty, which agrees with a module that has no dx.viewIdState.
  unsigned SetSize = divideCeil(Info.SigOutputVectors[0] * RegisterWidth, 32);
  Part.OutputVectorMasks[0].resize(Info.UsesViewID ? SetSize : 0);
  Part.InputOutputMap[0].resize(size_t{SetSize} * Info.SigInputVectors *
                                RegisterWidth);

  std::string Bytes;
  raw_string_ostream Out(Bytes);
  Part.finalize(Stage);
  Part.write(Out);
  return Bytes;
}

void writeSignatureParts(Module &M) {
  const NamedMDNode *EntryPoints = M.getNamedMetadata("dx.entryPoints");
  // A library's first node has no function, and its container no signatures.
  if (!EntryPoints || EntryPoints->getNumOperands() != 1)
    return;
  const MDNode &Node = *EntryPoints->getOperand(0);
  const auto *Entry =
      mdconst::dyn_extract_or_null<Function>(Node.getOperand(EntryFunction));
  if (!Entry)
    return;
  Expected<Signatures> S = readSignatures(Node.getOperand(EntrySignatures));
  if (!S)
    return M.getContext().emitError(toString(S.takeError()));

  auto Replace = [&](StringRef Name, StringRef Bytes) {
    M.getNamedGlobal(Name)->replaceInitializer(
        ConstantDataArray::getString(M.getContext(), Bytes, /*AddNull=*/false));
  };
  StringRef Old =
      cast<ConstantDataArray>(M.getNamedGlobal("dx.psv0")->getInitializer())
          ->getRawDataValues();
  Replace("dx.isg1", writeSignature(S->Inputs, /*IsInput=*/true));
  Replace("dx.osg1", writeSignature(S->Outputs, /*IsInput=*/false));
  Replace("dx.psv0", writeValidationInfo(Old, *S, *Entry));
}

} // namespace dxstep
