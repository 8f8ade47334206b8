// Reads and amends the resources that dx.resources records, and finds the dx.op
// calls that create their handles.

#include "dxil/Metadata.h"
#include "dxil/Operands.h"
#include "dxil/Operations.h"
#include "dxil/Resources.h"
#include "dxil/RuntimeData.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include <bit>
#include <map>

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;
using dxil::ResourceClass;

namespace {
enum RecordField : uint8_t {
  IDField,
  SymbolField,
  NameField,
  SpaceField,
  RegisterField,
  CountField,
  DetailField,
  SamplesField,
  SRVTagsField,
  CoherentField = 7,
  CounterField,
  OrderedField,
  UAVTagsField
};
} // namespace

constexpr auto ReorderCoherentTag = dxil::ExtPropTags(4);

Type *Resource::symbolType() const {
  if (const auto *Global = dyn_cast_or_null<GlobalVariable>(Symbol))
    return Global->getValueType();
  return Symbol && !Symbol->getType()->isPointerTy() ? Symbol->getType()
                                                     : nullptr;
}

Type *Resource::elementType() const {
  Type *Ty = symbolType();
  while (Ty && Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  // From shader model 6.6 on, a library's variables are plain handles.
  const auto *Class = dyn_cast_or_null<StructType>(Ty);
  return Class && Class->getNumElements() != 0 &&
                 !Class->getElementType(0)->isPointerTy()
             ? Class->getElementType(0)
             : nullptr;
}

/// Stops at 5, which is too many for any typed resource.
static uint64_t countScalars(const Type *Ty) {
  uint64_t Count = Ty->getNumContainedTypes() == 0 && !Ty->isStructTy();
  for (const Type *Part : Ty->subtypes())
    if (Count < 5)
      Count += countScalars(Part);
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty))
    Count *= Vector->getNumElements();
  else if (Ty->isArrayTy())
    Count *= Ty->getArrayNumElements();
  return std::min<uint64_t>(Count, 5);
}

static void readProperties(Resource &R, const MDNode *Tags) {
  auto Read = [&](dxil::ExtPropTags Tag) {
    return numberAt(Tags, findTag(Tags, to_underlying(Tag)));
  };
  R.Format = dxil::ElementType(Read(dxil::ExtPropTags::ElementType));
  R.Bytes = Read(dxil::ExtPropTags::StructuredBufferStride);
  R.Feedback =
      dxil::SamplerFeedbackType(Read(dxil::ExtPropTags::SamplerFeedbackKind));
  R.ReorderCoherent = Read(ReorderCoherentTag);
  if (isTyped(R.Kind) && R.elementType())
    R.Components = countScalars(R.elementType());
}

static Resource readRecord(const MDNode *Record, ResourceClass Class) {
  Resource R;
  R.Class = Class;
  R.Record = Record;
  R.RecordID = numberAt(Record, IDField);
  R.Symbol = valueAt(Record, SymbolField);
  R.Name = textAt(Record, NameField);
  R.Space = numberAt(Record, SpaceField);
  R.Register = numberAt(Record, RegisterField);
  // A library leaves this one to the linker, whose usual space is 0.
  if (R.Register == UINT32_MAX) {
    R.Register.reset();
    R.Implicit = true;
    R.Space = R.Space == UINT32_MAX ? 0 : R.Space;
  }
  R.Count = numberAt(Record, CountField);
  if (R.Count == UINT32_MAX || R.Count == 0U)
    R.Count.reset();

  uint32_t Detail = numberAt(Record, DetailField);
  switch (Class) {
  case ResourceClass::SRV:
    R.Kind = dxil::ResourceKind(Detail);
    R.Samples = numberAt(Record, SamplesField);
    readProperties(R, nodeAt(Record, SRVTagsField));
    break;
  case ResourceClass::UAV:
    R.Kind = dxil::ResourceKind(Detail);
    R.GloballyCoherent = numberAt(Record, CoherentField);
    R.Counter = numberAt(Record, CounterField);
    R.RasterizerOrdered = numberAt(Record, OrderedField);
    readProperties(R, nodeAt(Record, UAVTagsField));
    break;
  case ResourceClass::CBuffer:
    R.Kind = dxil::ResourceKind::CBuffer;
    R.Bytes = Detail;
    break;
  case ResourceClass::Sampler:
    R.Kind = dxil::ResourceKind::Sampler;
    R.SamplerMode = dxil::SamplerType(Detail);
    R.ComparisonSampler = R.SamplerMode == dxil::SamplerType::Comparison;
    break;
  }
  return R;
}

void dxstep::updateRecord(const Resource &R) {
  auto &Record = const_cast<MDNode &>(*R.Record);
  IRBuilder<> B(Record.getContext());
  const bool IsUAV = R.Class == ResourceClass::UAV;
  auto Number = [&](auto Value) {
    return ConstantAsMetadata::get(B.getInt32(to_underlying(Value)));
  };
  Record.replaceOperandWith(NameField, MDString::get(B.getContext(), R.Name));
  Record.replaceOperandWith(DetailField, Number(R.Kind));
  if (IsUAV)
    Record.replaceOperandWith(
        CoherentField, ConstantAsMetadata::get(B.getInt1(R.GloballyCoherent)));
  if (R.Format != dxil::ElementType::Invalid)
    Record.replaceOperandWith(
        IsUAV ? UAVTagsField : SRVTagsField,
        MDNode::get(B.getContext(), {Number(dxil::ExtPropTags::ElementType),
                                     Number(R.Format)}));
}

void dxstep::leaveToLinker(const Resource &R, bool WithSpace) {
  auto &Record = const_cast<MDNode &>(*R.Record);
  auto *Open = ConstantAsMetadata::get(
      IRBuilder<>(Record.getContext()).getInt32(UINT32_MAX));
  Record.replaceOperandWith(RegisterField, Open);
  if (!WithSpace)
    Record.replaceOperandWith(SpaceField, Open);
}

uint32_t dxstep::recordedSpace(const Resource &R) {
  return numberAt(R.Record, SpaceField);
}

std::optional<HandleProperties> HandleProperties::read(const Value *Words) {
  const auto *C = dyn_cast_or_null<Constant>(Words);
  if (!C || !C->getType()->isStructTy())
    return std::nullopt;
  std::optional<uint32_t> Basic = asNumber(C->getAggregateElement(0U));
  std::optional<uint32_t> Detail = asNumber(C->getAggregateElement(1));
  if (!Basic || !Detail)
    return std::nullopt;
  return std::bit_cast<HandleProperties>(std::array{*Basic, *Detail});
}

Constant *HandleProperties::write(Type *WordsTy) const {
  const auto [Basic, Extra] = std::bit_cast<std::array<uint32_t, 2>>(*this);
  IRBuilder<> B(WordsTy->getContext());
  return ConstantStruct::get(cast<StructType>(WordsTy), B.getInt32(Basic),
                             B.getInt32(Extra));
}

static uint64_t fieldOf(const Value *Struct, unsigned I) {
  const auto *C = dyn_cast_or_null<Constant>(Struct);
  if (!C || !C->getType()->isStructTy())
    return 0;
  return asNumber(C->getAggregateElement(I)).value_or(0);
}

static void findCreations(const Module &M, std::vector<Resource> &List) {
  std::map<std::pair<uint64_t, uint64_t>, Resource *> ByID;
  std::map<std::tuple<uint64_t, uint64_t, uint64_t>, Resource *> ByRegister;
  std::map<const Value *, Resource *> BySymbol;
  for (Resource &R : List) {
    if (isa_and_present<GlobalVariable>(R.Symbol))
      BySymbol.try_emplace(R.Symbol, &R);
    ByID.try_emplace({to_underlying(R.Class), R.RecordID}, &R);
    ByRegister.try_emplace(
        {to_underlying(R.Class), R.Space, R.Register.value_or(0)}, &R);
  }

  for (const Function &F : M) {
    if (!isDXILOp(F))
      continue;
    for (const CallInst *Call : callsOf(F)) {
      const Value *First = argAt(*Call, 1);
      Resource *R = nullptr;
      if (opcodeOf(*Call) == opcodes::CreateHandle)
        R = ByID[{asNumber(First).value_or(0),
                  asNumber(argAt(*Call, 2)).value_or(0)}];
      else if (opcodeOf(*Call) == opcodes::CreateHandleFromBinding)
        R = ByRegister[{fieldOf(First, 3), fieldOf(First, 2),
                        fieldOf(First, 0)}];
      else if (const auto *Load = dyn_cast_or_null<LoadInst>(First);
               Load && opcodeOf(*Call) == opcodes::CreateHandleForLib)
        R = BySymbol[getUnderlyingObject(Load->getPointerOperand())];
      if (R)
        R->Creations.push_back(Call);
    }
  }
}

std::vector<Resource> dxstep::readResourceMetadata(const Module &M) {
  std::vector<Resource> List;
  const MDNode *Lists = findResourceLists(M);
  for (ResourceClass Class : {ResourceClass::SRV, ResourceClass::UAV,
                              ResourceClass::CBuffer, ResourceClass::Sampler})
    for (const MDNode *Record : nodesOf(nodeAt(Lists, to_underlying(Class))))
      List.push_back(readRecord(Record, Class));
  findCreations(M, List);
  return List;
}
