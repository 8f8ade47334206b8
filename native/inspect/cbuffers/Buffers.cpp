// A structured buffer's layout is that of its element. A byte-address buffer
// has none of its own, so it is told by how the shader uses it:
//
//   Raw.Load<Vertex>(at)     Vertex, with its size as the stride
//   Raw.Load3(i * 32 + 4)    12 bytes at 4, with a stride of 32

#include "inspect/cbuffers/Buffers.h"
#include "dxil/Operands.h"
#include "dxil/Operations.h"
#include "inspect/bindings/Resources.h"
#include "inspect/cbuffers/Describe.h"
#include "inspect/cbuffers/Names.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/InstIterator.h"
#include <map>

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

namespace {
/// The accesses to one byte-address buffer that have one stride.
struct Accesses {
  /// By offset and size.
  std::map<std::pair<uint64_t, uint64_t>, Member> Places;
  std::vector<CBufferLoad> Loads;
};
using AccessesByStride = std::map<uint64_t, Accesses>;
} // namespace

/// The source's layout if it has the IR's size, or else the IR's own.
static std::optional<Member> findElement(const Resource &R,
                                         const api::Declaration *Declared,
                                         const DataLayout &DL) {
  if (Declared && Declared->Elements)
    if (Member Element = placeType(Declared->Elements->front());
        Element.Size == R.Bytes)
      return Element;
  Type *Ty = nullptr;
  if (const auto *Handle = dyn_cast_or_null<dxil::RawBufferExtType>(R.HandleTy))
    Ty = Handle->getResourceType();
  else if (const auto *Symbol = dyn_cast_or_null<GlobalVariable>(R.Symbol)) {
    // The record's variable is a struct around the element, or an array of it.
    for (Ty = Symbol->getValueType(); Ty->isArrayTy();)
      Ty = Ty->getArrayElementType();
    Ty = Ty->getNumContainedTypes() ? Ty->getContainedType(0) : nullptr;
  }
  if (Ty && Ty->isSized() && !Ty->isScalableTy() &&
      DL.getTypeAllocSize(Ty) == R.Bytes)
    return readElement(Ty, DL);
  return std::nullopt;
}

/// A record's pointer no longer says which type it points to, so this takes the
/// only one that it can be.
static std::optional<Member>
findAnnotated(const Resource &R, ArrayRef<AnnotatedElement> Annotated) {
  const Member *Found = nullptr;
  for (const auto &[Class, Layout] : Annotated) {
    if (R.FromHeap || Class != R.Class || Layout.Size != R.Bytes)
      continue;
    if (Found && Found->Type != Layout.Type)
      return std::nullopt;
    Found = &Layout;
  }
  return Found ? std::optional(*Found) : std::nullopt;
}

static std::vector<Member> membersOf(Member Element) {
  if (Element.Is == Member::Shape::Struct)
    return std::move(Element.Parts);
  // As in DXC's reflection.
  Element.Name = "$Element";
  return {std::move(Element)};
}

static api::BufferLayout describe(const CBufferLayout &Layout, StringRef Type,
                                  ArrayRef<CBufferLoad> Loads,
                                  const Snapshot &Text) {
  return {describeCBuffer(Layout, Loads, Text, Packing::Natural),
          api::nonEmpty(Type), Layout.Size};
}

static std::vector<api::BufferLayout>
describeStructured(const StepView &Step, const DeclarationIndex &Declared,
                   ArrayRef<AnnotatedElement> Annotated) {
  std::vector<CBufferLayout> Layouts;
  std::vector<std::string> Types;
  for (const Resource &R : Step.Resources.withHeap()) {
    if (R.Kind != dxil::ResourceKind::StructuredBuffer)
      continue;
    std::optional<Member> Element = findAnnotated(R, Annotated);
    if (!Element)
      Element =
          findElement(R, findDeclaration(Declared, R), Step.M.getDataLayout());
    Types.push_back(Element ? Element->Type : "");
    Layouts.push_back(
        {R.Name, R.Bytes,
         Element ? membersOf(std::move(*Element)) : std::vector<Member>(), &R});
  }
  std::vector<api::BufferLayout> Described;
  const auto Loads = findLoads(Step.M, Step.Resources, Layouts);
  for (const auto &[Layout, Type, Own] : zip_equal(Layouts, Types, Loads))
    Described.push_back(describe(Layout, Type, Own, *Step.Text));
  return Described;
}

static void addAccess(const CallInst &Call, bool Reads, AccessesByStride &To) {
  constexpr unsigned AddressAt = 2, ValueAt = 4, MaskAt = 8;
  Type *Ty = Reads ? Call.getType() : Call.getArgOperand(ValueAt)->getType();
  if (Ty->isStructTy() && Ty->getNumContainedTypes())
    Ty = Ty->getContainedType(0);
  if (!Ty->isIntegerTy() && !Ty->isFloatingPointTy())
    return;
  const Member Scalar = readElement(Ty, Call.getDataLayout());
  const Address At = splitAddress(Call.getArgOperand(AddressAt), 1);
  // An index that is not scaled is a base, as in start + i * 32.
  Accesses &Group = To[At.Step == 1 ? At.LargestStep : At.Step];

  CBufferLoad Load{&Call, /*WholeRow=*/false,
                   findUsedBytes(Call, 4, Scalar.Size), At.Offset};
  if (!Reads)
    Load.Bytes = {
        {0,
         Scalar.Size * bit_width(asNumber(argAt(Call, MaskAt)).value_or(1))}};
  for (auto &[Offset, Size] : Load.Bytes) {
    Offset += At.Offset;
    const unsigned Count = Size / Scalar.Size;
    auto [Place, IsNew] = Group.Places.try_emplace(
        {Offset, Size},
        makeNumbers(Scalar.Type, Scalar.Size, Count > 1 ? Count : 0, Offset));
    const char *Verb = Reads ? "read" : "written";
    Place->second.Name =
        IsNew || Place->second.Name == Verb ? Verb : "read and written";
  }
  if (Reads)
    Group.Loads.push_back(std::move(Load));
}

static std::map<const Resource *, AccessesByStride>
findAccesses(const StepView &Step) {
  std::map<const Resource *, AccessesByStride> Found;
  for (const Function &F : Step.M) {
    for (const Instruction &I : instructions(F)) {
      const uint64_t Opcode = opcodeOf(I).value_or(opcodes::None);
      const bool Reads =
          Opcode == opcodes::RawBufferLoad || Opcode == opcodes::BufferLoad;
      if (!Reads && Opcode != opcodes::RawBufferStore &&
          Opcode != opcodes::BufferStore)
        continue;
      const auto &Call = cast<CallInst>(I);
      if (argAt(Call, Reads ? 2 : 4))
        for (const Resource *R : Step.Resources.trace(*argAt(Call, 1)))
          if (R->Kind == dxil::ResourceKind::RawBuffer)
            addAccess(Call, Reads, Found[R]);
    }
  }
  return Found;
}

static api::BufferLayout describeAccesses(const Resource &R, uint64_t Stride,
                                          const Accesses &Group,
                                          const Snapshot &Text) {
  CBufferLayout Layout{R.Name, Stride > 1 ? Stride : 0, {}};
  for (const Member &Place : make_second_range(Group.Places)) {
    Layout.Members.push_back(Place);
    Layout.Size = std::max(Layout.Size, Place.end());
  }
  api::BufferLayout Result = describe(Layout, "", Group.Loads, Text);
  Result.Stride = Stride;
  Result.Wasted.reset();
  for (api::CBufferMember &Place : Result.Members) {
    Place.Rule = api::PackingRule::Packoffset;
    Place.Reason = "That is the constant part of the address in the code.";
  }
  return Result;
}

BufferLayouts dxstep::describeBuffers(const StepView &Step,
                                      const DeclarationIndex &Declared,
                                      ArrayRef<AnnotatedElement> Annotated) {
  BufferLayouts Result{describeStructured(Step, Declared, Annotated), {}};
  auto IsRaw = [](const Resource &R) {
    return R.Kind == dxil::ResourceKind::RawBuffer;
  };
  if (none_of(Step.Resources.withHeap(), IsRaw))
    return Result;
  std::map<const Resource *, AccessesByStride> Found = findAccesses(Step);
  for (const Resource &R :
       make_filter_range(Step.Resources.withHeap(), IsRaw)) {
    if (const api::Declaration *Own = findDeclaration(Declared, R);
        Own && Own->Elements) {
      for (const api::DeclaredType &Type : *Own->Elements) {
        const Member Element = placeType(Type);
        Result.ByteAddress.push_back(
            describe({R.Name, Element.Size, Element.Parts}, Element.Type, {},
                     *Step.Text));
      }
    }
    for (const auto &[Stride, Group] : Found[&R])
      Result.ByteAddress.push_back(
          describeAccesses(R, Stride, Group, *Step.Text));
  }
  return Result;
}
