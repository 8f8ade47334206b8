// Reads root signatures. One in metadata is first written as its part would be,
// so that there is a single reader.

#include "dxil/RootSignature.h"
#include "dxil/Metadata.h"
#include "dxil/Operands.h"
#include "llvm/ADT/Enum.h"
#include "llvm/Frontend/HLSL/RootSignatureMetadata.h"
#include "llvm/Frontend/HLSL/RootSignatureValidations.h"
#include "llvm/MC/DXContainerRootSignature.h"
#include "llvm/Object/DXContainer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;
using namespace llvm::object::DirectX;
using dxbc::RootParameterType;
using dxil::ResourceClass;
namespace RTS0 = dxbc::RTS0;

template <typename Range>
static Error readTable(DescriptorTableView View, RootSlot &Slot) {
  Expected<DescriptorTable<Range>> Table = View.read<Range>();
  if (!Table)
    return Table.takeError();
  for (Range Each : *Table) {
    if (!dxbc::isValidRangeType(Each.RangeType))
      return createStringError("a descriptor range has no valid type");
    RootRange &Added =
        Slot.Ranges.emplace_back(RootRange{ResourceClass(Each.RangeType),
                                           Each.RegisterSpace,
                                           Each.BaseShaderRegister,
                                           Each.NumDescriptors,
                                           {}});
    if constexpr (requires { Each.Flags; })
      Added.Settings = nameFlags(Each.Flags, dxbc::getDescriptorRangeFlags());
    if (Each.OffsetInDescriptorsFromTableStart != UINT32_MAX)
      Added.Settings.push_back(
          formatv("offset {0}", Each.OffsetInDescriptorsFromTableStart));
  }
  Slot.Words = 1;
  return Error::success();
}

static Error readParameter(const RootParameterView &View, uint32_t Version,
                           RootSlot &Slot) {
  if (Slot.Type == RootParameterType::DescriptorTable)
    return Version == 1 ? readTable<RTS0::v1::DescriptorRange>({View}, Slot)
                        : readTable<RTS0::v2::DescriptorRange>({View}, Slot);
  if (Slot.Type == RootParameterType::Constants32Bit) {
    Expected<RTS0::v1::RootConstants> Constants = RootConstantView{View}.read();
    if (!Constants)
      return Constants.takeError();
    Slot.Words = Constants->Num32BitValues;
    Slot.Ranges.push_back({ResourceClass::CBuffer,
                           Constants->RegisterSpace,
                           Constants->ShaderRegister,
                           1,
                           {}});
    return Error::success();
  }

  // Version 1.2 changed only the static samplers.
  Expected<RTS0::v2::RootDescriptor> Descriptor =
      RootDescriptorView{View}.read(std::min(Version, 2U));
  if (!Descriptor)
    return Descriptor.takeError();
  ResourceClass Class = ResourceClass::CBuffer;
  if (Slot.Type != RootParameterType::CBV)
    Class = Slot.Type == RootParameterType::SRV ? ResourceClass::SRV
                                                : ResourceClass::UAV;
  Slot.Words = 2;
  Slot.Ranges.push_back(
      {Class, Descriptor->RegisterSpace, Descriptor->ShaderRegister, 1,
       nameFlags(Descriptor->Flags, dxbc::getRootDescriptorFlags())});
  return Error::success();
}

static RootSlot readSampler(const RTS0::v3::StaticSampler &Sampler) {
  auto Address = [](uint32_t Mode) {
    return dxbc::getTextureAddressModes().toString(
        dxbc::TextureAddressMode(Mode));
  };
  std::vector<std::string> Settings{
      dxbc::getSamplerFilters()
          .toString(dxbc::SamplerFilter(Sampler.Filter))
          .str(),
      formatv("{0}/{1}/{2}", Address(Sampler.AddressU),
              Address(Sampler.AddressV), Address(Sampler.AddressW))};
  append_range(Settings,
               nameFlags(Sampler.Flags, dxbc::getStaticSamplerFlags()));
  return {std::nullopt,
          dxbc::ShaderVisibility(Sampler.ShaderVisibility),
          0,
          {{ResourceClass::Sampler, Sampler.RegisterSpace,
            Sampler.ShaderRegister, 1, std::move(Settings)}}};
}

Expected<dxstep::RootSignature> dxstep::readRootSignature(StringRef Part) {
  object::DirectX::RootSignature Reader(Part);
  if (Error E = Reader.parse())
    return std::move(E);
  RootSignature Root;
  Root.Version = Reader.getVersion();
  Root.Flags = Reader.getFlags();
  if (!hlsl::rootsig::verifyVersion(Root.Version))
    return createStringError("there is no version " + Twine(Root.Version));
  // LLVM's views would walk past the end.
  auto Fits = [&](uint64_t Offset, uint64_t Count, uint64_t Size) {
    return Count == 0 || Offset + Count * Size <= Part.size();
  };
  if (!Fits(Reader.getRootParametersOffset(), Reader.getNumParameters(),
            sizeof(RTS0::v1::RootParameterHeader)) ||
      !Fits(Reader.getStaticSamplersOffset(), Reader.getNumStaticSamplers(),
            Root.Version < 3 ? sizeof(RTS0::v1::StaticSampler)
                             : sizeof(RTS0::v3::StaticSampler)))
    return createStringError("its parameters or samplers end past its end");

  for (RTS0::v1::RootParameterHeader Header : Reader.param_headers()) {
    if (!Fits(Header.ParameterOffset, 2, sizeof(uint32_t)))
      return createStringError("a parameter starts past its end");
    Expected<RootParameterView> View = Reader.getParameter(Header);
    if (!View)
      return View.takeError();
    RootSlot Slot{RootParameterType(Header.ParameterType),
                  dxbc::ShaderVisibility(Header.ShaderVisibility),
                  0,
                  {}};
    if (Error E = readParameter(*View, Root.Version, Slot))
      return std::move(E);
    Root.Slots.push_back(std::move(Slot));
  }
  for (RTS0::v3::StaticSampler Sampler : Reader.samplers())
    Root.Slots.push_back(readSampler(Sampler));
  Root.Bytes = Part;
  return Root;
}

std::string dxstep::writeRootSignature(mcdxbc::RootSignatureDesc &Parsed) {
  Parsed.RootParameterOffset = Parsed.computeRootParametersOffset();
  std::string Part;
  raw_string_ostream OS(Part);
  Parsed.write(OS);
  return Part;
}

std::vector<dxstep::RootSignature> dxstep::readRootSignatures(Module &M) {
  std::vector<RootSignature> Roots;
  for (const MDNode *Definition : nodesOf(M, "dx.rootsignatures")) {
    const MDNode *Elements = nodeAt(Definition, 1);
    uint32_t Version = numberAt(Definition, 2);
    if (!Elements || !hlsl::rootsig::verifyVersion(Version))
      continue;
    // The run reports what is wrong with one that is left out here.
    std::optional<mcdxbc::RootSignatureDesc> Parsed = expectedToOptional(
        hlsl::rootsig::MetadataParser(const_cast<MDNode *>(Elements))
            .ParseRootSignature(Version));
    if (!Parsed)
      continue;
    std::optional<RootSignature> Root =
        expectedToOptional(readRootSignature(writeRootSignature(*Parsed)));
    if (!Root)
      continue;
    if (const auto *F = dyn_cast_or_null<Function>(valueAt(Definition, 0))) {
      Root->Entry = F->getName();
      Root->Stage = stageOf(*F);
    }
    Roots.push_back(std::move(*Root));
  }
  // In a lowered library, each is a property of its entry point.
  for (const EntryRecord &Entry : readEntryRecords(M)) {
    const auto *Bytes = dyn_cast_or_null<ConstantDataArray>(valueAt(
        dyn_cast_or_null<MDNode>(Entry.property(PropertyTag::RootSignature)),
        0));
    std::optional<RootSignature> Root =
        Bytes ? expectedToOptional(readRootSignature(Bytes->getRawDataValues()))
              : std::nullopt;
    if (!Root)
      continue;
    Root->Entry = Entry.name();
    Root->Stage = Entry.stage(Triple::Library);
    Roots.push_back(std::move(*Root));
  }
  return Roots;
}
