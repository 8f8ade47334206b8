#include "inspect/plain/Facts.h"
#include "dxil/Metadata.h"
#include "inspect/bindings/Resources.h"
#include "inspect/plain/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/DXILResource.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::plain;

std::string plain::spellSemantic(const SignatureElement &E, uint64_t Row) {
  const uint32_t Index = Row < E.rows() ? E.Indices[Row] : 0;
  return spellName(E.Name) + (Index ? utostr(Index) : "");
}

/// DXC keeps the names of resources apart from the program.
static void restoreName(Resource &R, ArrayRef<api::Binding> Bindings) {
  for (const api::Binding &B : Bindings)
    if (R.Register && B.Register && uint32_t(*B.Register) == *R.Register &&
        uint32_t(B.Space) == R.Space && B.Class == describeClass(R.Class))
      R.Name = B.Name;
}

Facts::Facts(const Module &M, const api::PlainRequest &Run) : Resources(M) {
  for (Resource &R : Resources.all())
    if (R.Name.empty() && R.Record)
      restoreName(R, Run.Bindings);

  const std::vector<CBufferLayout> Layouts = readCBuffers(M, Resources);
  const auto Loads = findLoads(M, Resources, Layouts);
  for (auto [Layout, Own] : zip(Layouts, Loads))
    for (const api::CBuffer &Named : Run.CBuffers)
      if (!Named.Name.empty() && Named.Name == Layout.Name)
        for (const CBufferLoad &Load : Own)
          Reads.try_emplace(Load.I, Read{Load, &Named});

  auto Add = [&](const Function *F, const Metadata *Node) {
    if (F && Node)
      if (auto Found = expectedToOptional(readSignatures(Node)))
        Entries[F] = std::move(*Found);
  };
  for (const Function &F : M)
    Add(&F, F.getMetadata(PendingSignatures));
  for (EntryRecord Entry : readEntryRecords(M))
    Add(Entry.function(), Entry.signatures());
}

const Resource *Facts::resourceOf(const Value &V) const {
  const auto *Struct = dyn_cast<StructType>(V.getType());
  if (!isa<dxil::AnyResourceExtType>(V.getType()) &&
      !(Struct && Struct->hasName() && Struct->getName() == "dx.types.Handle"))
    return nullptr;
  const auto Found = Resources.trace(V);
  return Found.size() == 1 ? Found.front() : nullptr;
}

static bool overlaps(const api::CBufferMember &Part, uint64_t Offset,
                     uint64_t Size) {
  return uint64_t(Part.Offset) < Offset + Size &&
         Offset < uint64_t(Part.Offset + Part.Size);
}

static std::string listMembers(ArrayRef<api::CBufferMember> Members,
                               const CBufferLoad &Load) {
  // The one member of a ConstantBuffer<T> is its T.
  if (Members.size() == 1 && Members.front().Members)
    return listMembers(*Members.front().Members, Load);
  SmallVector<std::string> Names;
  for (const api::CBufferMember &Part : Members)
    if (!Part.Name.empty() && any_of(Load.Bytes, [&](auto Range) {
          return overlaps(Part, Range.first, Range.second);
        }))
      Names.push_back(spellName(Part.Name));
  return join(Names, ", ");
}

std::string Facts::membersRead(const Instruction &I) const {
  const auto Found = Reads.find(&I);
  return Found == Reads.end()
             ? ""
             : listMembers(Found->second.From->Members, Found->second.Load);
}

static std::string findMember(ArrayRef<api::CBufferMember> Members,
                              uint64_t Offset, uint64_t Size, bool IsScalar) {
  for (const api::CBufferMember &Part : Members) {
    if (!overlaps(Part, Offset, 1) || Part.Name.empty())
      continue;
    if (uint64_t(Part.Offset) == Offset && uint64_t(Part.Size) == Size)
      return spellName(Part.Name);
    if (Part.Members)
      return findMember(*Part.Members, Offset, Size, IsScalar);
    if (Part.Kind == api::CBufferValueKind::Vector && IsScalar)
      return spellName(Part.Name) + "." +
             spellComponent((Offset - Part.Offset) / Size);
  }
  return "";
}

std::string Facts::memberGiven(const Instruction &I) const {
  const auto *Extract = dyn_cast<ExtractValueInst>(&I);
  const auto Found = Reads.find(Extract ? Extract->getAggregateOperand() : &I);
  if (Found == Reads.end())
    return "";
  const CBufferLoad &Load = Found->second.Load;
  const uint64_t Size = I.getType()->getPrimitiveSizeInBits() / 8;
  if (Load.Stride != 0 || Load.WholeRow != (Extract != nullptr) || Size == 0)
    return "";
  return findMember(Found->second.From->Members,
                    Load.Offset +
                        (Extract ? Extract->getIndices()[0] * Size : 0),
                    Size, !I.getType()->isVectorTy());
}

const SignatureElement *Facts::elementOf(const OperationCall &Access) const {
  // A patch constant function works on the signatures of its hull shader.
  const auto Entry = Entries.size() == 1
                         ? Entries.begin()
                         : Entries.find(Access.Call->getFunction());
  const std::optional<uint64_t> Input = Access.number("inputId");
  const std::optional<uint64_t> ID = Input ? Input : Access.number("outputId");
  if (Entry == Entries.end() || !ID)
    return nullptr;
  using namespace opcodes;
  const Signatures &All = Entry->second;
  const Signature &Elements =
      is_contained(
          {LoadPatchConstant, StorePatchConstant, StorePrimitiveOutput},
          Access.Opcode)
          ? All.PatchConstants
      : Input && Access.Opcode != LoadOutputControlPoint ? All.Inputs
                                                         : All.Outputs;
  return *ID < Elements.size() ? &Elements[*ID] : nullptr;
}
