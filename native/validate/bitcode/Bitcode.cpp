// Walks the blocks of the bitstream, and reads the records of the module.

#include "validate/bitcode/Body.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"

using namespace llvm;
using namespace llvm::bitc;
using namespace dxstep::validate;
using namespace dxstep::validate::bitcode;

namespace {
class Walker {
public:
  explicit Walker(StringRef Bitcode) : Stream(Bitcode) {}

  std::vector<Flaw> walk();

private:
  Error readFile();
  Error readBlock(unsigned ID, function_ref<void(const Record &)> Take);
  Error readInner(unsigned ID, unsigned Outer);
  Error readFunction();
  void addToModule(const Record &R);
  void checkAttributes(const Record &R);
  void note(std::string Detail) {
    if (!Detail.empty())
      T.Flaws.push_back({std::move(Detail), std::nullopt, /*OfWriter=*/true});
  }

  BitstreamCursor Stream;
  std::optional<BitstreamBlockInfo> Abbreviations;
  Tables T;
  uint64_t Version = 0;
  /// The types of the functions that have a body, and how many are read.
  std::vector<FunctionType *> Definitions;
  unsigned BodiesRead = 0;
  /// The number and the wanted type of each global's initializer.
  std::vector<std::pair<uint64_t, Type *>> Initializers;
};
} // namespace

static Error refuseBlock(unsigned ID) {
  return createStringError("it has a block of the kind " + Twine(ID) +
                           " where DXIL has none");
}

static bool mayHold(unsigned Outer, unsigned ID) {
  switch (ID) {
  case CONSTANTS_BLOCK_ID:
  case METADATA_BLOCK_ID:
  case VALUE_SYMTAB_BLOCK_ID:
  case USELIST_BLOCK_ID:
    return Outer == MODULE_BLOCK_ID || Outer == FUNCTION_BLOCK_ID;
  case METADATA_ATTACHMENT_ID:
    return Outer == FUNCTION_BLOCK_ID;
  case BLOCKINFO_BLOCK_ID:
  case PARAMATTR_BLOCK_ID:
  case PARAMATTR_GROUP_BLOCK_ID:
  case TYPE_BLOCK_ID_NEW:
  case FUNCTION_BLOCK_ID:
    return Outer == MODULE_BLOCK_ID;
  default:
    return false;
  }
}

Error Walker::readBlock(unsigned ID, function_ref<void(const Record &)> Take) {
  if (Error E = Stream.EnterSubBlock(ID))
    return E;
  for (Record R;;) {
    BitstreamEntry Next;
    if (Error E = Stream.advance().moveInto(Next))
      return E;
    if (Next.Kind == BitstreamEntry::EndBlock)
      return Error::success();
    if (Next.Kind == BitstreamEntry::Error)
      return createStringError("a block has no end");
    if (Next.Kind == BitstreamEntry::SubBlock) {
      if (Error E = readInner(Next.ID, ID))
        return E;
      continue;
    }
    R.Fields.clear();
    if (Error E = Stream.readRecord(Next.ID, R.Fields).moveInto(R.Code))
      return E;
    Take(R);
  }
}

Error Walker::readFunction() {
  if (BodiesRead >= Definitions.size() || !Definitions[BodiesRead])
    return createStringError("a body belongs to no function");
  Body Code(T, *Definitions[BodiesRead], BodiesRead, /*Relative=*/Version > 0);
  ++BodiesRead;
  Error E = readBlock(FUNCTION_BLOCK_ID, [&](const Record &R) { Code.add(R); });
  if (!E)
    Code.finish();
  return E;
}

Error Walker::readInner(unsigned ID, unsigned Outer) {
  if (!mayHold(Outer, ID))
    return refuseBlock(ID);
  switch (ID) {
  case BLOCKINFO_BLOCK_ID: {
    Error E = Stream.ReadBlockInfoBlock().moveInto(Abbreviations);
    Stream.setBlockInfo(Abbreviations ? &*Abbreviations : nullptr);
    return E;
  }
  case PARAMATTR_GROUP_BLOCK_ID:
    return readBlock(ID, [&](const Record &R) { checkAttributes(R); });
  case TYPE_BLOCK_ID_NEW:
    return readBlock(ID, [&](const Record &R) { note(T.addType(R)); });
  case CONSTANTS_BLOCK_ID: {
    std::vector<Record> All;
    Error E = readBlock(ID, [&](const Record &R) { All.push_back(R); });
    T.addConstants(All);
    return E;
  }
  case FUNCTION_BLOCK_ID:
    return readFunction();
  case METADATA_BLOCK_ID:
    return readBlock(ID, [&](const Record &R) {
      if (R.Code == METADATA_VALUE)
        note(checkType(T.value(R[1]).Ty, T.type(R[0])));
    });
  case VALUE_SYMTAB_BLOCK_ID:
    if (Outer == FUNCTION_BLOCK_ID)
      break;
    return readBlock(ID, [&](const Record &R) {
      if (R.Fields.size() > 1 && R[0] < T.Values.size())
        T.Values[R[0]].IsMarker =
            isMarker(std::string(R.Fields.begin() + 1, R.Fields.end()));
    });
  default:
    break;
  }
  return Stream.SkipBlock();
}

void Walker::checkAttributes(const Record &R) {
  enum Form : uint8_t { Plain, WithNumber, Text = 3, TextWithValue };
  // The group's number and its place come first.
  for (size_t I = 2; I < R.Fields.size();) {
    const uint64_t Given = R[I++];
    if (Given == Text || Given == TextWithValue) {
      for (unsigned Strings = Given == Text ? 1 : 2; Strings;)
        Strings -= R[I++] == 0;
    } else if (Given > WithNumber || R[I] > ATTR_KIND_ARGMEMONLY) {
      return note("An attribute has the code " + std::to_string(R[I]) +
                  ", which DXIL lacks.");
    } else {
      I += Given == Plain ? 1 : 2;
    }
  }
}

void Walker::addToModule(const Record &R) {
  Type *Ty = T.type(R[0]);
  switch (R.Code) {
  case MODULE_CODE_VERSION:
    Version = R[0];
    break;
  case MODULE_CODE_GLOBALVAR: {
    constexpr unsigned HasExplicitType = 2;
    if (R[1] & HasExplicitType)
      Ty = pointerTo(Ty, R[1] >> 2);
    T.Values.push_back({Ty});
    if (R[2])
      Initializers.emplace_back(R[2] - 1, pointeeOf(Ty));
    break;
  }
  case MODULE_CODE_FUNCTION:
    if (pointeeOf(Ty))
      Ty = pointeeOf(Ty);
    T.Values.push_back({pointerTo(Ty, 0)});
    if (const bool IsDeclaration = R[2]; !IsDeclaration)
      Definitions.push_back(dyn_cast_or_null<FunctionType>(Ty));
    break;
  case MODULE_CODE_ALIAS_OLD:
    T.Values.push_back({Ty});
    break;
  default:
    break;
  }
}

Error Walker::readFile() {
  constexpr uint32_t Magic = 0xDEC04342;
  if (expectedToOptional(Stream.Read(32)) != Magic)
    return createStringError("it does not start as bitcode does");
  BitstreamEntry First;
  if (Error E = Stream.advance().moveInto(First))
    return E;
  if (First.Kind != BitstreamEntry::SubBlock)
    return createStringError("it has no module");
  if (First.ID != MODULE_BLOCK_ID)
    return refuseBlock(First.ID);
  if (Error E =
          readBlock(MODULE_BLOCK_ID, [&](const Record &R) { addToModule(R); }))
    return E;
  if (Version > 1)
    return createStringError("its module has the version " + Twine(Version));
  if (!Stream.AtEndOfStream())
    return createStringError("it goes on after the module");
  for (auto [ID, Wanted] : Initializers)
    note(checkType(T.value(ID).Ty, Wanted));
  T.dropValues(0);
  return Error::success();
}

std::vector<Flaw> Walker::walk() {
  if (Error E = readFile())
    note("It cannot be read: " + toString(std::move(E)) + ".");
  return std::move(T.Flaws);
}

std::vector<Flaw> dxstep::validate::checkBitcode(StringRef Bitcode) {
  return Walker(Bitcode).walk();
}
