// Reads and writes an RDAT part. It is a list of sections: three pools, of
// strings, of arrays and of bytes, and tables whose records point into those.

#include "dxil/RuntimeData.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Endian.h"
#include <map>

using namespace llvm;
using namespace dxstep;

namespace {
enum Section : uint8_t {
  StringPool = 1,
  ArrayPool,
  ResourceTable,
  FunctionTable,
  BytePool,
  SubobjectTable
};
using Words = std::vector<uint32_t>;
} // namespace

constexpr uint32_t Version = 0x10, NoReference = UINT32_MAX;
constexpr unsigned ResourceWords = 8, FunctionWords = 11, SubobjectWords = 6;

ArrayRef<Subobject::Form> Subobject::forms() {
  static constexpr Form Forms[] = {{0, "StateObjectConfig", "n"},
                                   {1, "GlobalRootSignature", "b"},
                                   {2, "LocalRootSignature", "b"},
                                   {8, "SubobjectToExportsAssociation", "sl"},
                                   {9, "RaytracingShaderConfig", "nn"},
                                   {10, "RaytracingPipelineConfig", "n"},
                                   {11, "HitGroup", "nsss"},
                                   {12, "RaytracingPipelineConfig1", "nn"}};
  return Forms;
}

const Subobject::Form *Subobject::formOf(uint32_t Kind) {
  const Form *Found =
      find_if(forms(), [&](const Form &F) { return F.Kind == Kind; });
  return Found == forms().end() ? nullptr : Found;
}

static std::string bytesOf(ArrayRef<uint32_t> List) {
  std::string Bytes(4 * List.size(), '\0');
  for (auto [I, Word] : enumerate(List))
    support::endian::write32le(&Bytes[4 * I], Word);
  return Bytes;
}

namespace {

class Writer {
public:
  Writer() { string(""); }

  uint32_t string(const std::string &Text) {
    return add(StringPool, Text + '\0');
  }
  uint32_t array(ArrayRef<uint32_t> List) {
    return add(ArrayPool, bytesOf(List.size()) + bytesOf(List)) / 4;
  }
  uint32_t strings(ArrayRef<std::string> List) {
    return array(map_to_vector(List, [&](auto &S) { return string(S); }));
  }

  /// A pool holds each item once.
  uint32_t add(Section Pool, const std::string &Item) {
    auto [Place, IsNew] =
        Known.try_emplace({Pool, Item}, Sections[Pool].size());
    if (IsNew)
      Sections[Pool] += Item;
    return Place->second;
  }

  void addRecord(Section Table, const Words &Record) {
    std::string &Bytes = Sections[Table];
    const uint32_t Stride = 4 * Record.size();
    if (Bytes.empty())
      Bytes = bytesOf({0, Stride});
    Bytes += bytesOf(Record);
    support::endian::write32le(Bytes.data(), (Bytes.size() - 8) / Stride);
  }

  std::string finish() {
    Words Offsets;
    std::string Body;
    for (Section Kind : {StringPool, ResourceTable, FunctionTable, ArrayPool,
                         BytePool, SubobjectTable}) {
      std::string &Bytes = Sections[Kind];
      if (Bytes.empty())
        continue;
      const uint32_t Size = alignTo(Bytes.size(), 4);
      Bytes.resize(Size);
      Offsets.push_back(Body.size());
      Body += bytesOf({Kind, Size}) + Bytes;
    }
    const uint32_t Count = Offsets.size();
    for (uint32_t &Offset : Offsets)
      Offset += 8 + (4 * Count);
    return bytesOf({Version, Count}) + bytesOf(Offsets) + Body;
  }

private:
  std::map<Section, std::string> Sections;
  std::map<std::pair<Section, std::string>, uint32_t> Known;
};

/// Whatever lies outside its section reads as empty, and sets IsCorrupt.
class Reader {
public:
  explicit Reader(StringRef Part) {
    for (uint32_t Offset : words(Part, 8, word(Part, 4)))
      Sections[word(Part, Offset)] =
          slice(Part, uint64_t{Offset} + 8, word(Part, uint64_t{Offset} + 4));
  }

  StringRef slice(StringRef Bytes, uint64_t Offset, uint64_t Size) {
    const bool Fits = Offset + Size <= Bytes.size();
    IsCorrupt |= !Fits;
    return Fits ? Bytes.substr(Offset, Size) : "";
  }
  Words words(StringRef Bytes, uint64_t Offset, uint64_t Count) {
    Words List;
    for (Bytes = slice(Bytes, Offset, 4 * Count); !Bytes.empty();
         Bytes = Bytes.drop_front(4))
      List.push_back(support::endian::read32le(Bytes.data()));
    return List;
  }
  uint32_t word(StringRef Bytes, uint64_t Offset) {
    const Words One = words(Bytes, Offset, 1);
    return One.empty() ? 0 : One[0];
  }

  std::string string(uint32_t Offset) {
    const StringRef Rest = Sections[StringPool].substr(Offset);
    IsCorrupt |= !Rest.contains('\0');
    return Rest.split('\0').first.str();
  }
  Words array(uint32_t Index) {
    const StringRef Pool = Sections[ArrayPool];
    const uint64_t Offset = uint64_t{4} * Index;
    return Index == NoReference ? Words()
                                : words(Pool, Offset + 4, word(Pool, Offset));
  }

  std::vector<Words> records(Section Table, unsigned LeastWords) {
    const StringRef Bytes = Sections[Table];
    if (Bytes.empty())
      return {};
    const uint64_t Count = word(Bytes, 0), Stride = word(Bytes, 4);
    const StringRef Rows = slice(Bytes, 8, Count * Stride);
    IsCorrupt |= Stride / 4 < LeastWords;
    std::vector<Words> Records;
    for (uint64_t I = 0; I < Count && !IsCorrupt; ++I)
      Records.push_back(words(Rows, I * Stride, Stride / 4));
    return Records;
  }

  std::map<uint32_t, StringRef> Sections;
  bool IsCorrupt = false;
};

} // namespace

static Words writeSubobject(const Subobject &S, Writer &Out) {
  Words Record = {S.Kind, Out.string(S.Name)};
  ArrayRef<uint32_t> Numbers = S.Numbers;
  ArrayRef<std::string> Strings = S.Strings;
  for (char Field : Subobject::formOf(S.Kind)->Fields) {
    if (Field == 'n')
      Record.push_back(Numbers.consume_front());
    else if (Field == 's')
      Record.push_back(Out.string(Strings.consume_front()));
    else if (Field == 'l')
      Record.push_back(Out.strings(Strings));
    else
      append_values(Record, Out.add(BytePool, Strings[0]), Strings[0].size());
  }
  Record.resize(SubobjectWords);
  return Record;
}

std::string RuntimeData::write() const {
  Writer Out;
  for (const Binding &R : Resources)
    Out.addRecord(ResourceTable,
                  {to_underlying(R.Class), to_underlying(R.Kind), R.ID, R.Space,
                   R.First, R.Last, Out.string(R.Name), R.Flags});
  for (const std::string &Name : Imports)
    Out.string(Name);
  for (const Export &F : Functions) {
    Words Record = {Out.string(F.Name),
                    Out.string(F.PlainName),
                    F.Resources.empty() ? NoReference : Out.array(F.Resources),
                    F.Imports.empty() ? NoReference : Out.strings(F.Imports),
                    F.Kind,
                    F.PayloadBytes,
                    F.AttributeBytes,
                    Lo_32(F.Features),
                    Hi_32(F.Features),
                    F.Stages,
                    F.Kind << 16 | F.Major << 4 | F.Minor};
    if (HasLanes)
      append_values(Record, F.LeastLanes | F.MostLanes << 8, NoReference);
    Out.addRecord(FunctionTable, Record);
  }
  for (const Subobject &S : Subobjects)
    Out.addRecord(SubobjectTable, writeSubobject(S, Out));
  return Out.finish();
}

static Subobject readSubobject(ArrayRef<uint32_t> Record, Reader &In) {
  Subobject S{Record[0], In.string(Record[1]), {}, {}};
  const Subobject::Form *Form = Subobject::formOf(S.Kind);
  In.IsCorrupt |= !Form;
  for (auto [Field, Word] :
       zip(Form ? StringRef(Form->Fields) : "", Record.drop_front(2))) {
    if (Field == 'n')
      S.Numbers.push_back(Word);
    else if (Field == 's')
      S.Strings.push_back(In.string(Word));
    else if (Field == 'b')
      S.Strings.emplace_back(In.slice(In.Sections[BytePool], Word, Record[3]));
    else
      for (uint32_t Name : In.array(Word))
        S.Strings.push_back(In.string(Name));
  }
  return S;
}

Expected<RuntimeData> RuntimeData::read(StringRef Part) {
  Reader In(Part);
  if (const uint32_t Given = In.word(Part, 0); Given != Version)
    return createStringError("there is no version " + Twine(Given));
  RuntimeData Data;
  Data.HasNodes = In.Sections.upper_bound(SubobjectTable) != In.Sections.end();
  for (const Words &R : In.records(ResourceTable, ResourceWords)) {
    In.IsCorrupt |= R[0] > to_underlying(dxil::ResourceClass::Sampler);
    Data.Resources.push_back({In.string(R[6]), dxil::ResourceClass(R[0]),
                              dxil::ResourceKind(R[1]), R[2], R[3], R[4], R[5],
                              R[7]});
  }
  std::map<uint32_t, std::string> Imports;
  for (const Words &R : In.records(FunctionTable, FunctionWords)) {
    Export &F = Data.Functions.emplace_back(
        Export{.Name = In.string(R[0]),
               .PlainName = In.string(R[1]),
               .Resources = In.array(R[2]),
               .Kind = R[4],
               .PayloadBytes = R[5],
               .AttributeBytes = R[6],
               .Features = Make_64(R[8], R[7]),
               .Stages = R[9],
               .Major = static_cast<uint8_t>(R[10] >> 4 & 0xF),
               .Minor = static_cast<uint8_t>(R[10] & 0xF)});
    for (uint32_t Name : In.array(R[3]))
      F.Imports.push_back(Imports[Name] = In.string(Name));
    for (uint32_t Index : F.Resources)
      In.IsCorrupt |= Index >= Data.Resources.size();
    Data.HasLanes = R.size() > FunctionWords;
    if (Data.HasLanes) {
      F.LeastLanes = R[FunctionWords] & 0xFF;
      F.MostLanes = R[FunctionWords] >> 8 & 0xFF;
    }
  }
  append_range(Data.Imports, make_second_range(Imports));
  for (const Words &R : In.records(SubobjectTable, SubobjectWords))
    Data.Subobjects.push_back(readSubobject(R, In));
  if (In.IsCorrupt)
    return createStringError("one of its records is malformed, or points "
                             "outside its section");
  return Data;
}
