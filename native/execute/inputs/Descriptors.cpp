// Puts a pipeline's resources at their registers.

#include "execute/inputs/Descriptors.h"
#include "dxil/Container.h"
#include "dxil/RootSignature.h"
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
                  Location At) {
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
    if (!Table.emplace(At, D).second)
      return createStringError("'" + R.Name + "' is bound at " + At.str() +
                               ", which is taken");
  return Error::success();
}

/// The register of each parameter; it means nothing for a descriptor table.
static Expected<std::vector<Register>> rootRegisters(StringRef Bytes) {
  std::vector<Register> Registers;
  if (Bytes.empty())
    return Registers;
  auto Parsed = dxstep::Container::read(Bytes);
  if (!Parsed)
    return Parsed.takeError();
  const dxstep::ContainerPart *Part = Parsed->find("RTS0");
  if (!Part)
    return Registers;
  auto Root = dxstep::readRootSignature(Part->Data);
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

static Error bindRoot(Descriptors &Table, Pipeline &P, StringRef Container) {
  if (P.Settings.DirectX.List.empty())
    return Error::success();
  auto Registers = rootRegisters(Container);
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

Expected<Descriptors> dxstep::exec::bindDescriptors(Pipeline &P,
                                                    StringRef Container) {
  Descriptors Table;
  if (Error E = bindRoot(Table, P, Container))
    return E;
  for (const DescriptorSet &Set : P.Sets) {
    for (const Resource &R : Set.Resources) {
      if (R.Binding.has_value() == R.HeapIndex.has_value())
        return createStringError("the resource '" + R.Name +
                                 "' needs a 'DirectXBinding' or a 'HeapIndex'");
      Location At =
          R.Binding
              ? Location{R.Class, R.Binding->Space, R.Binding->Number}
              : Location::inHeap(R.Class, StringRef(R.Kind).contains("Texture"),
                                 *R.HeapIndex);
      if (Error E = bind(Table, P, R, At))
        return E;
    }
  }
  return Table;
}
