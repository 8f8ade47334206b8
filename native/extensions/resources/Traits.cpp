// Writes into the IR what only a resource's declaration said. For
// Texture2DMS<float, 4>,
//
//   target("dx.Texture", float, 0, 0, 0, 2)
// becomes
//   target("dx.MSTexture", float, 0, 4, 0, 3)

#include "extensions/handles/Handles.h"
#include "extensions/operations/Operations.h"
#include "extensions/resources/Classes.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using dxil::ResourceKind;

namespace dxstep {

/// Null if \p Old is of another resource with the same name.
static Type *exactType(Type *Old, const ResourceTraits &Traits) {
  LLVMContext &Context = Old->getContext();
  if (Traits.Kind == ResourceKind::Sampler)
    return isa<dxil::SamplerExtType>(Old)
               ? TargetExtType::get(
                     Context, "dx.Sampler", {},
                     {to_underlying(dxil::SamplerType::Comparison)})
               : nullptr;
  auto *Texture = dyn_cast<dxil::TextureExtType>(Old);
  if (!Texture)
    return nullptr;
  const bool Multisampled = Traits.Kind == ResourceKind::Texture2DMS ||
                            Traits.Kind == ResourceKind::Texture2DMSArray;
  return TargetExtType::get(
      Context, Multisampled ? "dx.MSTexture" : "dx.Texture",
      {Texture->getResourceType()},
      {Texture->isWriteable(), Multisampled ? Traits.Samples : Texture->isROV(),
       Texture->isSigned(), to_underlying(Traits.Kind)});
}

void applyKinds(Module &M, const TraitsByName &Traits) {
  for (IntrinsicInst *Binding : findBindings(M)) {
    StringRef Name;
    getConstantStringInfo(Binding->getArgOperand(ResourceName), Name);
    const ResourceTraits Declared = Traits.lookup(Name);
    if (Declared.Kind == ResourceKind::Invalid)
      continue;
    Type *Exact = exactType(Binding->getType(), Declared);
    if (!Exact || !all_of(Binding->users(), [](User *U) {
          return isa<IntrinsicInst>(U) ||
                 matchPlaceholder(*cast<Instruction>(U));
        }))
      continue;
    Binding->mutateType(Exact);
    redeclare(*Binding);
    for (User *U : Binding->users())
      redeclare(*cast<CallInst>(U));
  }
}

static uint32_t field(const MDNode &Node, unsigned Index) {
  return mdconst::extract<ConstantInt>(Node.getOperand(Index))->getZExtValue();
}

static uint32_t field(const Value &Struct, unsigned Index) {
  return cast<ConstantInt>(cast<Constant>(Struct).getAggregateElement(Index))
      ->getZExtValue();
}

static uint32_t normalize(uint32_t Format, ResourceTraits::Normalized Norm) {
  using enum dxil::ElementType;
  if (Norm == ResourceTraits::Normalized::No)
    return Format;
  const bool Signed = Norm == ResourceTraits::Normalized::Signed;
  switch (static_cast<dxil::ElementType>(Format)) {
  case F16:
    return to_underlying(Signed ? SNormF16 : UNormF16);
  case F32:
    return to_underlying(Signed ? SNormF32 : UNormF32);
  default:
    return Format;
  }
}

/// The fields of a record in dx.resources.
enum RecordField : uint8_t {
  NameField = 2,
  Space,
  Register,
  Shape = 6,
  Coherent
};

std::vector<MDNode *> findRecords(const Module &M, dxil::ResourceClass Class) {
  std::vector<MDNode *> Records;
  if (const NamedMDNode *Resources = M.getNamedMetadata("dx.resources"))
    if (const auto *List = cast_or_null<MDNode>(
            Resources->getOperand(0)->getOperand(to_underlying(Class))))
      for (const MDOperand &Entry : List->operands())
        Records.push_back(cast<MDNode>(Entry));
  return Records;
}

StringRef nameOf(const MDNode &Record) {
  return cast<MDString>(Record.getOperand(NameField))->getString();
}

std::pair<uint32_t, uint32_t> registerOf(const MDNode &Record) {
  return {field(Record, Space), field(Record, Register)};
}

/// From shader model 6.6, each handle repeats the properties of its resource.
static void amendAnnotations(Module &M, const MDNode &Record, unsigned Class,
                             const ResourceTraits &Traits, bool Typed) {
  Function *Annotate = M.getFunction("dx.op.annotateHandle");
  if (!Annotate)
    return;
  for (User *U : Annotate->users()) {
    const Value &Binding = *cast<CallInst>(U->getOperand(1))->getArgOperand(1);
    if (field(Binding, 0) != field(Record, Register) ||
        field(Binding, 2) != field(Record, Space) || field(Binding, 3) != Class)
      continue;
    const Value &Old = *U->getOperand(2);
    uint32_t Basic = field(Old, 0);
    uint32_t Detail = field(Old, 1);
    constexpr uint32_t CoherentBit = 1 << 14;
    constexpr uint32_t FormatMask = 0xFF;
    if (Traits.GloballyCoherent)
      Basic |= CoherentBit;
    if (Typed)
      Detail =
          (Detail & ~FormatMask) | normalize(Detail & FormatMask, Traits.Norm);
    if (Traits.TextureBufferBytes) {
      Basic = to_underlying(ResourceKind::TBuffer);
      Detail = *Traits.TextureBufferBytes;
    }
    IRBuilder<> B(M.getContext());
    U->setOperand(2,
                  ConstantStruct::get(cast<StructType>(Old.getType()),
                                      B.getInt32(Basic), B.getInt32(Detail)));
  }
}

static void amendRecord(Module &M, MDNode &Record, dxil::ResourceClass Class,
                        ResourceTraits Traits) {
  IRBuilder<> B(M.getContext());
  Traits.GloballyCoherent &= Class == dxil::ResourceClass::UAV;
  if (Traits.GloballyCoherent)
    Record.replaceOperandWith(Coherent, ConstantAsMetadata::get(B.getTrue()));
  if (Traits.TextureBufferBytes)
    Record.replaceOperandWith(
        Shape, ConstantAsMetadata::get(
                   B.getInt32(to_underlying(ResourceKind::TBuffer))));

  // The last field lists tags and values; tag 0 is the format of an element.
  const unsigned Last = Record.getNumOperands() - 1;
  auto *Tags = cast_or_null<MDNode>(Record.getOperand(Last));
  const bool Typed = Tags && field(*Tags, 0) == 0;
  if (Typed) {
    Metadata *Format = ConstantAsMetadata::get(
        B.getInt32(normalize(field(*Tags, 1), Traits.Norm)));
    Record.replaceOperandWith(
        Last, MDNode::get(M.getContext(), {Tags->getOperand(0).get(), Format}));
  }
  amendAnnotations(M, Record, to_underlying(Class), Traits, Typed);
}

void applyModifiers(Module &M, const TraitsByName &Traits) {
  for (auto Class : {dxil::ResourceClass::SRV, dxil::ResourceClass::UAV})
    for (MDNode *Record : findRecords(M, Class))
      if (auto Declared = Traits.find(nameOf(*Record));
          Declared != Traits.end())
        amendRecord(M, *Record, Class, Declared->second);
}

} // namespace dxstep
