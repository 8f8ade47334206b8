// LLVM writes empty ISG1 and OSG1 parts, and a PSV0 part without signatures.
// Each is a global at this point, and is replaced with one that has them:
//
//   @dx.isg1 = private constant [8 x i8] c"\00\00\00\00\08\00\00\00"
//   @dx.isg1 = private constant [52 x i8] c"\01\00\00\00\08\00\00\00..."

#include "dxil/Parts.h"
#include "dxil/Flags.h"
#include "dxil/Metadata.h"
#include "dxil/SystemValues.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/DXContainerPSVInfo.h"
#include "llvm/Object/DXContainer.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace dxstep {

void editPart(Module &M, StringRef Name,
              function_ref<void(std::string &)> Edit) {
  GlobalVariable *Part = M.getNamedGlobal(Name);
  if (!Part)
    return;
  std::string Bytes(
      cast<ConstantDataArray>(Part->getInitializer())->getRawDataValues());
  Edit(Bytes);
  Part->replaceInitializer(
      ConstantDataArray::getString(M.getContext(), Bytes, /*AddNull=*/false));
}

void editBindings(Module &M, const Registers &Chosen,
                  function_ref<void(dxbc::PSV::v2::ResourceBindInfo &)> Edit) {
  using support::endian::read32le;
  editPart(M, "dx.psv0", [&](std::string &Bytes) {
    // After a sized header come a count, the size of a record, and the records.
    char *List = Bytes.data() + 4 + read32le(Bytes.data());
    for (size_t I : seq(read32le(List))) {
      char *Record = List + 8 + (I * read32le(List + 4));
      dxbc::PSV::v2::ResourceBindInfo Info;
      std::memcpy(&Info, Record, sizeof(Info));
      if (is_contained(Chosen, std::pair(Info.Space, Info.LowerBound)))
        Edit(Info);
      std::memcpy(Record, &Info, sizeof(Info));
    }
  });
}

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

static std::string writeSignature(const Signature &Elements, bool IsInput,
                                  bool IsNative) {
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
                    IsNative ? dxbc::SigMinPrecision::Default
                             : minPrecision(E.Type));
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
  const SystemValue *Value = systemValueReadBy(I);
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
  const auto Entries = readEntryRecords(M);
  // A library's first record has no function, and its container no signatures.
  if (Entries.size() != 1 || !Entries[0].function())
    return;
  Expected<Signatures> S = readSignatures(Entries[0].signatures());
  if (!S)
    return M.getContext().emitError(toString(S.takeError()));
  const bool IsNative =
      FlagMasks{Entries[0].flags()}.has(Flag::NativeLowPrecisionMode);
  editPart(M, "dx.isg1", [&](std::string &Bytes) {
    Bytes = writeSignature(S->Inputs, /*IsInput=*/true, IsNative);
  });
  editPart(M, "dx.osg1", [&](std::string &Bytes) {
    Bytes = writeSignature(S->Outputs, /*IsInput=*/false, IsNative);
  });
  editPart(M, "dx.psv0", [&](std::string &Bytes) {
    Bytes = writeValidationInfo(Bytes, *S, *Entries[0].function());
  });
}

} // namespace dxstep
