#include "dxil/Heap.h"
#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;
using dxil::ResourceClass;
using dxil::ResourceKind;

static bool calls(const Value &V, Intrinsic::ID ID) {
  const auto *Call = dyn_cast<IntrinsicInst>(&V);
  return Call && Call->getIntrinsicID() == ID;
}

static bool performs(const Value &V, opcodes::Opcode Opcode) {
  const auto *I = dyn_cast<CallInst>(&V);
  const Operation *Op = I ? matchPlaceholder(*I) : nullptr;
  return Op ? Op->Opcode == Opcode : opcodeOf(V) == Opcode;
}

bool dxstep::isHeapBinding(const Value &V) {
  return calls(V, Intrinsic::dx_resource_handlefrombinding) &&
         asNumber(argAt(cast<CallInst>(V), 0)) == HeapSpace;
}

bool dxstep::isHeapCreation(const Value &V) {
  return performs(V, opcodes::CreateHandleFromHeap);
}

bool dxstep::isMarkedNonUniform(const Value &Index) {
  SmallSetVector<const Value *, 16> Sources;
  Sources.insert(&Index);
  for (size_t I = 0; I < Sources.size(); ++I) {
    if (calls(*Sources[I], Intrinsic::dx_resource_nonuniformindex))
      return true;
    if (const auto *Made = dyn_cast<Instruction>(Sources[I]))
      Sources.insert_range(Made->operand_values());
    // Unoptimized code passes an index through variables and parameters.
    if (isa<AllocaInst>(Sources[I]))
      for (const User *U : Sources[I]->users())
        if (const auto *Store = dyn_cast<StoreInst>(U))
          Sources.insert(Store->getValueOperand());
    if (const auto *Parameter = dyn_cast<Argument>(Sources[I]))
      for (const CallInst *Call : callsOf(*Parameter->getParent()))
        Sources.insert(Call->getArgOperand(Parameter->getArgNo()));
  }
  return false;
}

ResourceClass dxstep::classOf(HandleProperties Given) {
  return Given.IsUAV                           ? ResourceClass::UAV
         : Given.Kind == ResourceKind::CBuffer ? ResourceClass::CBuffer
         : Given.Kind == ResourceKind::Sampler ? ResourceClass::Sampler
                                               : ResourceClass::SRV;
}

static void setProperties(Resource &R, HandleProperties Given) {
  R.Kind = Given.Kind;
  R.Class = classOf(Given);
  R.RasterizerOrdered = Given.RasterizerOrdered;
  R.GloballyCoherent = Given.GloballyCoherent;
  (Given.IsUAV ? R.Counter : R.ComparisonSampler) = Given.ComparesOrCounts;
  if (isTyped(R.Kind)) {
    R.Format = Given.format();
    R.Components = Given.components();
  } else {
    R.Bytes = Given.Detail;
  }
}

std::vector<Resource> dxstep::readHeapCreations(const Module &M) {
  std::vector<Resource> List;
  // The name, or else the call, and the annotation.
  DenseMap<std::tuple<StringRef, const Value *, const Value *>, size_t> Seen;
  for (const Function &F : M) {
    for (const Instruction &I : instructions(F)) {
      if (!performs(I, opcodes::AnnotateHandle))
        continue;
      const auto &Annotation = cast<CallInst>(I);
      const auto *Call = dyn_cast_or_null<CallInst>(argAt(Annotation, 1));
      const Value *Words = argAt(Annotation, 2);
      auto Given = HandleProperties::read(Words);
      if (!Call || !Given || !isHeapCreation(*Call))
        continue;
      // After the last dot comes the number that tells copies apart.
      const StringRef Name = Call->getName().starts_with(HeapPrefix)
                                 ? Call->getName().rsplit('.').first
                                 : "";
      auto [Place, IsNew] = Seen.try_emplace(
          {Name, Name.empty() ? Call : nullptr, Words}, List.size());
      Resource &R = IsNew ? List.emplace_back() : List[Place->second];
      R.Name = Name;
      R.FromHeap = true;
      R.Count.reset();
      R.NonUniform |= asNumber(argAt(*Call, 3)) == 1U;
      setProperties(R, *Given);
      if (!is_contained(R.Creations, Call))
        R.Creations.push_back(Call);
    }
  }
  return List;
}

std::optional<uint32_t> dxstep::findConstantIndex(const Resource &R) {
  SmallVector<std::optional<uint32_t>, 1> Indices;
  for (const CallInst *Call : R.Creations)
    Indices.push_back(isHeapCreation(*Call)  ? asNumber(argAt(*Call, 1))
                      : isHeapBinding(*Call) ? asNumber(argAt(*Call, 3))
                                             : std::nullopt);
  return Indices.empty() || !all_equal(Indices) ? std::nullopt : Indices[0];
}

std::optional<std::string> dxstep::findMissingFlag(const RootSignature &Root,
                                                   const Resource &R) {
  const dxbc::RootFlags Needed =
      R.Class == ResourceClass::Sampler
          ? dxbc::RootFlags::SamplerHeapDirectlyIndexed
          : dxbc::RootFlags::CBVSRVUAVHeapDirectlyIndexed;
  if (!R.FromHeap || Root.Flags & to_underlying(Needed))
    return std::nullopt;
  return R.Class == ResourceClass::Sampler
             ? "SAMPLER_HEAP_DIRECTLY_INDEXED"
             : "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED";
}
