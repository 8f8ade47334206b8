// Names the members of a layout. In a cbuffer, offsets and sizes stay those of
// the IR.

#include "inspect/cbuffers/Names.h"

using namespace llvm;
using namespace dxstep;

static bool
applyFields(std::vector<Member> &Fields,
            const std::optional<std::vector<api::DeclaredMember>> &Declared);

static bool applyType(Member &Part, const api::DeclaredType &Declared) {
  if (Declared.Element) {
    if (!Part.repeats() || !applyType(Part.Parts[0], *Declared.Element))
      return false;
    Part.Type = spellArray(Part.Parts[0].Type, Part.Count);
    return true;
  }

  Part.Type = Declared.Type.value_or("");
  Part.Numbers = Declared.Numbers;
  if (Declared.Scalar) {
    if (!Part.repeats() || Part.Parts[0].ScalarSize == 0)
      return false;
    Member &Vector = Part.Parts[0];
    Vector.Type =
        (*Declared.Scalar + Twine(Vector.Size / Vector.ScalarSize)).str();
    Vector.Numbers = Declared.Numbers;
    Part.Is = Member::Shape::Matrix;
    Part.RowMajor = Declared.RowMajor.value_or(false);
    return true;
  }
  if (Part.Is == Member::Shape::Struct)
    return applyFields(Part.Parts, Declared.Members);
  return !Part.repeats();
}

static void applyName(Member &Part, const api::DeclaredMember &Declared) {
  Part.Name = Declared.Name;
  Part.File = Declared.File.value_or("");
  Part.Line = Declared.Line.value_or(0);
  Part.Pinned = Declared.Pinned.value_or(false);
  Part.Bits = Declared.Bits;
}

static bool applyMember(Member &Part, const api::DeclaredMember &Declared) {
  applyName(Part, Declared);
  return applyType(Part, Declared);
}

Member dxstep::placeType(const api::DeclaredType &Declared, uint64_t Offset) {
  const uint64_t Size = Declared.Size.value_or(0);
  const uint64_t Count = Declared.Count.value_or(0);
  const uint32_t ScalarSize = Declared.ScalarSize.value_or(0);
  if (Declared.Element && Count)
    return repeatMember(placeType(*Declared.Element, Offset), Count,
                        Size / Count);

  Member Part;
  if (Declared.Members) {
    Part.Is = Member::Shape::Struct;
    Part.Offset = Offset;
    Part.Size = Size;
    for (const api::DeclaredMember &Field : *Declared.Members) {
      Part.Parts.push_back(placeType(Field, Offset + Field.Offset.value_or(0)));
      applyName(Part.Parts.back(), Field);
    }
    Part.Type = Declared.Type.value_or("");
    return Part;
  }
  if (Declared.Scalar && Count && ScalarSize)
    Part = repeatMember(
        makeNumbers("", ScalarSize, Size / Count / ScalarSize, Offset), Count,
        Size / Count);
  else
    Part = makeNumbers("", ScalarSize, Count, Offset);
  applyType(Part, Declared);
  return Part;
}

static bool
applyFields(std::vector<Member> &Fields,
            const std::optional<std::vector<api::DeclaredMember>> &Declared) {
  if (!Declared)
    return false;
  for (const auto &[I, Field] : enumerate(*Declared))
    if (Field.SharesWord && I > 0 && I <= Fields.size())
      Fields.insert(std::next(Fields.begin(), I), Member(Fields[I - 1]));
  if (Declared->size() != Fields.size())
    return false;
  return all_of(zip_equal(Fields, *Declared), [](const auto &Pair) {
    return applyMember(std::get<0>(Pair), std::get<1>(Pair));
  });
}

bool dxstep::applyDeclaration(CBufferLayout &Layout,
                              const api::Declaration &Declaration) {
  Member Whole;
  Whole.Is = Member::Shape::Struct;
  Whole.Size = Layout.Size;
  Whole.Parts = Layout.Members;
  // As in DXC's reflection, a ConstantBuffer<T> has one member: its T.
  if (Declaration.Whole) {
    if (!applyMember(Whole, *Declaration.Whole))
      return false;
    Layout.Members = {std::move(Whole)};
    return true;
  }
  if (!applyFields(Whole.Parts, Declaration.Members))
    return false;
  Layout.Members = std::move(Whole.Parts);
  return true;
}

static bool isSame(const CBufferLayout &L, const CBufferLayout &R) {
  if (L.Size != R.Size)
    return false;
  if (L.Binding && R.Binding && L.Binding->Register && R.Binding->Register)
    return L.Binding->Register == R.Binding->Register &&
           L.Binding->Space == R.Binding->Space &&
           L.Binding->Name == R.Binding->Name;
  return L.Name == R.Name;
}

void dxstep::inheritMembers(CBufferLayout &Layout,
                            ArrayRef<CBufferLayout> Earlier) {
  const CBufferLayout *Same = find_if(
      Earlier, [&](const CBufferLayout &Old) { return isSame(Old, Layout); });
  if (Same == Earlier.end())
    return;
  if (Layout.Name.empty())
    Layout.Name = Same->Name;
  if (Layout.Members.empty())
    Layout.Members = Same->Members;
  else if (Layout.Members.size() == Same->Members.size())
    for (auto [New, Old] : zip_equal(Layout.Members, Same->Members))
      if (New.Name.empty() && New.Offset == Old.Offset)
        New.Name = Old.Name;
}
