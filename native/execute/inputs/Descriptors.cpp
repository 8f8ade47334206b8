// Puts a pipeline's resources at their registers.

#include "execute/inputs/Descriptors.h"
#include "dxil/Container.h"
#include "dxil/RootSignature.h"
#include "llvm/Object/DXContainer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep::exec;
using dxil::ResourceClass;

std::string Location::str() const {
  if (Heap)
    return formatv("heap[{0}] ({1}{2})", Register,
                   dxil::getResourceClassName(Class),
                   Texture ? " texture" : "");
  if (Register == NoRegister)
    return "an unassigned register";
  std::string Text = formatv("{0}{1}", "tubs"[to_underlying(Class)],
                             dxstep::exec::Register::isSpare(Register)
                                 ? "?"
                                 : std::to_string(Register));
  return Space ? formatv("{0}, space{1}", Text, Space).str() : Text;
}

static void markUnmapped(const Resource &R, Buffer &B) {
  constexpr uint64_t TileBytes = 65536;
  auto Unmap = [&](uint64_t Begin, uint64_t End) {
    for (Block &Data : B.Data)
      for (uint64_t At = Begin; At < End && At < B.size(); ++At)
        Data.Marks[At] |= Unmapped;
  };
  if (R.TilesMapped)
    Unmap(*R.TilesMapped * TileBytes, B.size());
  for (uint64_t Element : R.UnmappedElements)
    Unmap(Element * B.elementSize(), (Element + 1) * B.elementSize());
}

static Error bind(Descriptors &Table, Pipeline &P, const Resource &R,
                  Location At, bool Replaces = false) {
  Descriptor D;
  if (R.Class == ResourceClass::Sampler)
    D.Filtering = P.sampler(R.Name);
  else
    D.Data = P.buffer(R.Name);
  if (!D.Data && !D.Filtering)
    return createStringError("the resource '" + R.Name +
                             "' is in neither 'Buffers' nor 'Samplers'");
  D.Writable = R.Class == ResourceClass::UAV;
  size_t Count = D.Data ? D.Data->Data.size() : 1;
  if (D.Data) {
    if (R.HasCounter)
      D.Data->Counters.resize(Count);
    markUnmapped(R, *D.Data);
  }
  for (; D.ArrayIndex < Count; ++D.ArrayIndex, ++At.Register)
    if (!Table.insert_or_assign(At, D).second && !Replaces)
      return createStringError("'" + R.Name + "' is bound at " + At.str() +
                               ", which is taken");
  return Error::success();
}

/// Empty if the container has none.
static Expected<StringRef> findRootSignature(StringRef Bytes) {
  if (Bytes.empty())
    return StringRef();
  auto Parsed = dxstep::Container::read(Bytes);
  if (!Parsed)
    return Parsed.takeError();
  const dxstep::ContainerPart *Part = Parsed->find("RTS0");
  return Part ? StringRef(Part->Data) : StringRef();
}

/// The register of each parameter; it means nothing for a descriptor table.
static Expected<std::vector<Register>> rootRegisters(StringRef Part) {
  std::vector<Register> Registers;
  if (Part.empty())
    return Registers;
  auto Root = dxstep::readRootSignature(Part);
  if (!Root)
    return Root.takeError();
  for (const dxstep::RootSlot &Slot : Root->Slots)
    if (Slot.Type)
      Registers.push_back(
          Slot.Ranges.empty()
              ? Register()
              : Register{Slot.Ranges[0].Register, Slot.Ranges[0].Space});
  return Registers;
}

static Error bindRoot(Descriptors &Table, Pipeline &P, StringRef Part) {
  if (P.Settings.DirectX.List.empty())
    return Error::success();
  auto Registers = rootRegisters(Part);
  if (!Registers)
    return Registers.takeError();
  for (auto [Index, Parameter] : enumerate(P.Settings.DirectX.List)) {
    if (Parameter.Kind == RootKind::DescriptorTable)
      continue;
    const Resource &R = Parameter.Bound;
    if (const Buffer *B = P.buffer(R.Name); B && B->Data.size() > 1)
      return createStringError(Twine(Parameter.Kind == RootKind::Constant
                                         ? "Root constant"
                                         : "Root descriptor") +
                               " cannot refer to resource arrays.");
    if (Index >= Registers->size())
      return createStringError("'" + R.Name + "' is root parameter " +
                               Twine(Index) +
                               ", which the compiled shader does not have");
    Register At = (*Registers)[Index];
    if (Error E = bind(Table, P, R, {R.Class, At.Space, At.Number}))
      return E;
  }
  return Error::success();
}

/// An anisotropic filter has the bits of a trilinear one, and is taken for it.
static Sampler toSampler(const dxbc::RTS0::v1::StaticSampler &Given) {
  auto FilterAt = [&](unsigned Bit) { return Filter(Given.Filter >> Bit & 1); };
  auto Address = [](uint32_t Mode) {
    using enum AddressMode;
    return std::array{
        Clamp, Repeat, Mirror, Clamp, Border, MirrorOnce}[Mode % 6];
  };
  const float White = Given.BorderColor == 2 || Given.BorderColor == 4;
  const unsigned Reduces = Given.Filter >> 7 & 3;
  return {.Min = FilterAt(4),
          .Mag = FilterAt(2),
          .Mip = FilterAt(0),
          .Address = {Address(Given.AddressU), Address(Given.AddressV),
                      Address(Given.AddressW)},
          .Border = {White, White, White, Given.BorderColor ? 1.0F : 0.0F},
          .Combine = Combining(std::max(Reduces, 1U) - 1),
          .MinLOD = Given.MinLOD,
          .MaxLOD = Given.MaxLOD,
          .Bias = Given.MipLODBias,
          .Compare = Comparison((Given.ComparisonFunc - 1) & 7)};
}

static void bindStaticSamplers(Descriptors &Table, Pipeline &P,
                               StringRef Part) {
  // LLVM's reader trusts the offsets that ours checks.
  object::DirectX::RootSignature Reader(Part);
  if (Part.empty() ||
      errorToBool(dxstep::readRootSignature(Part).takeError()) ||
      errorToBool(Reader.parse()))
    return;
  for (const dxbc::RTS0::v3::StaticSampler Given : Reader.samplers())
    Table[{ResourceClass::Sampler, Given.RegisterSpace, Given.ShaderRegister}] =
        {.Filtering = &P.StaticSamplers.emplace_back(toSampler(Given))};
}

Expected<Descriptors>
dxstep::exec::bindDescriptors(Pipeline &P, StringRef Container,
                              const StringMap<uint32_t> &Registers) {
  Descriptors Table;
  Expected<StringRef> Root = findRootSignature(Container);
  if (!Root)
    return Root.takeError();
  if (Error E = bindRoot(Table, P, *Root))
    return E;
  std::vector<const Resource *> ByName;
  for (const DescriptorSet &Set : P.Sets) {
    for (const Resource &R : Set.Resources) {
      if (R.Binding.has_value() == R.HeapIndex.has_value())
        return createStringError("the resource '" + R.Name +
                                 "' needs a 'DirectXBinding' or a 'HeapIndex'");
      if (R.Binding && Register::isSpare(R.Binding->Number) &&
          Registers.contains(R.Name)) {
        ByName.push_back(&R);
        continue;
      }
      Location At =
          R.Binding
              ? Location{R.Class, R.Binding->Space, R.Binding->Number}
              : Location::inHeap(R.Class, StringRef(R.Kind).contains("Texture"),
                                 *R.HeapIndex);
      if (Error E = bind(Table, P, R, At))
        return E;
    }
  }
  // The other shader of a draw may have a resource of its own at the register.
  for (const Resource *R : ByName)
    if (Error E = bind(Table, P, *R,
                       {R->Class, R->Binding->Space, Registers.lookup(R->Name)},
                       /*Replaces=*/true))
      return E;
  bindStaticSamplers(Table, P, *Root);
  return Table;
}
