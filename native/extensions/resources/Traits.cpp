// Writes into the IR what only a resource's declaration said. For
// Texture2DMS<float, 4>,
//
//   target("dx.Texture", float, 0, 0, 0, 2)
// becomes
//   target("dx.MSTexture", float, 0, 4, 0, 3)

#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "dxil/Resources.h"
#include "extensions/handles/Handles.h"
#include "extensions/resources/Classes.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using dxil::ResourceKind;

namespace dxstep {

std::string distinctName(StringRef Name, bool IsImplicit, unsigned First,
                         unsigned Second) {
  return (Name + (IsImplicit ? "@i" : "@") + Twine(First) + "." + Twine(Second))
      .str();
}

/// A binding that shares its name keeps its key as one until applyModifiers.
static ResourceTraits takeTraits(IntrinsicInst &Binding,
                                 const TraitsByName &Traits) {
  StringRef Name;
  getConstantStringInfo(Binding.getArgOperand(ResourceName), Name);
  const auto Own = Traits.find(distinctName(
      Name,
      Binding.getIntrinsicID() != Intrinsic::dx_resource_handlefrombinding,
      operands::asNumber(Binding.getArgOperand(0)).value_or(0),
      operands::asNumber(Binding.getArgOperand(1)).value_or(0)));
  if (Own == Traits.end())
    return Traits.lookup(Name);
  if (Own->second.hasModifiers()) {
    auto *Shared = cast<GlobalVariable>(Binding.getArgOperand(ResourceName));
    Value *Key = Binding.getModule()->getNamedGlobal(Own->first());
    Binding.setArgOperand(ResourceName,
                          Key ? Key
                              : IRBuilder<>(&Binding).CreateGlobalString(
                                    Own->first(), Own->first()));
    if (Shared->use_empty())
      Shared->eraseFromParent();
  }
  return Own->second;
}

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
  if (isFeedback(Traits.Kind))
    return TargetExtType::get(
        Context, "dx.FeedbackTexture", {},
        {Texture->isSigned(), to_underlying(Traits.Kind)});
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
    const ResourceTraits Declared = takeTraits(*Binding, Traits);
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

static dxil::ElementType normalize(dxil::ElementType Format,
                                   ResourceTraits::Normalized Norm) {
  using enum dxil::ElementType;
  const bool Signed = Norm == ResourceTraits::Normalized::Signed;
  if (Norm == ResourceTraits::Normalized::No ||
      (Format != F16 && Format != F32))
    return Format;
  if (Format == F16)
    return Signed ? SNormF16 : UNormF16;
  return Signed ? SNormF32 : UNormF32;
}

/// From shader model 6.6, each handle repeats the properties of its resource.
static void amendAnnotation(User &Annotation, const Resource &R) {
  Value *Old = Annotation.getOperand(2);
  HandleProperties Properties = *HandleProperties::read(Old);
  Properties.Kind = R.Kind;
  Properties.GloballyCoherent = R.GloballyCoherent;
  if (R.Kind == ResourceKind::TBuffer)
    Properties.Detail = R.Bytes;
  else if (isTyped(R.Kind))
    Properties.setFormat(R.Format);
  Annotation.setOperand(2, Properties.write(Old->getType()));
}

void applyModifiers(Module &M, const TraitsByName &Traits) {
  const ResourceTable Table(M);
  for (Resource R : Table.withHeap()) {
    if (R.Class > dxil::ResourceClass::UAV || !Traits.contains(R.Name))
      continue;
    const ResourceTraits Declared = Traits.lookup(R.Name);
    R.Name = StringRef(R.Name).split('@').first.str();
    R.GloballyCoherent =
        Declared.GloballyCoherent && R.Class == dxil::ResourceClass::UAV;
    R.Format = normalize(R.Format, Declared.Norm);
    if (Declared.TextureBufferBytes) {
      R.Kind = ResourceKind::TBuffer;
      R.Bytes = *Declared.TextureBufferBytes;
    }
    if (R.Record)
      updateRecord(R);
    for (const CallInst *Creation : R.Creations)
      for (User *U : const_cast<CallInst *>(Creation)->users())
        if (operands::opcodeOf(*U) == opcodes::AnnotateHandle)
          amendAnnotation(*U, R);
  }
}

} // namespace dxstep
