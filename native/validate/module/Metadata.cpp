// The rules on a module's named metadata: its versions, and the form of the
// records of its entry points and resources.

#include "validate/module/Checker.h"

using namespace llvm;
using namespace dxstep::operands;

namespace dxstep::validate {

using enum Rule;

/// Of DXIL, of the shader model and of the validator alike.
constexpr unsigned NewestMinor = 10;
/// The shader model of a library that is only for linking.
constexpr unsigned OfflineMinor = 15;

static bool isNumber(const Metadata *Field) {
  return mdconst::dyn_extract_or_null<ConstantInt>(Field);
}

static bool fitsField(const Metadata *Field, char Shape) {
  const auto *Node = dyn_cast_or_null<MDTuple>(Field);
  switch (Shape) {
  case 'n':
    return isNumber(Field);
  case 'f':
    return mdconst::dyn_extract_or_null<ConstantFP>(Field);
  case 's':
    return isa_and_present<MDString>(Field);
  case 'v':
    return isa_and_present<ValueAsMetadata>(Field);
  case 'F':
    return !Field || mdconst::dyn_extract<Function>(Field);
  case '3':
    return Node && Node->getNumOperands() == 3 &&
           all_of(Node->operands(), isNumber);
  default:
    return !Field || Node;
  }
}

/// \p Shape has a letter for each field: a number, a float, a string, a value,
/// a Function or null, 3 numbers, and a tuple or null.
static bool fits(const Metadata *Given, StringRef Shape) {
  const auto *Node = dyn_cast_or_null<MDTuple>(Given);
  return Node && equal(Node->operands(), Shape, fitsField);
}

/// Null if \p Name is absent, or does not have one node of that form.
static const MDNode *requireSingle(Checker &C, StringRef Name, StringRef Shape,
                                   bool Optional = false) {
  const NamedMDNode *List = C.M.getNamedMetadata(Name);
  if (!List) {
    C.require(Optional, MetaRequired, Subject(), "It is " + Name + ".");
    return nullptr;
  }
  const MDNode *Node = firstNode(C.M, Name);
  return C.require(List->getNumOperands() == 1 && fits(Node, Shape),
                   MetaWellFormed, Node, "It is " + Name + ".")
             ? Node
             : nullptr;
}

static void checkShaderModel(Checker &C, const MDNode *Node) {
  constexpr unsigned Never = UINT_MAX;
  const unsigned First = StringSwitch<unsigned>(textAt(Node, 0))
                             .Cases({"vs", "ps", "cs", "gs", "hs", "ds"}, 0)
                             .Case("lib", 1)
                             .Cases({"ms", "as"}, 5)
                             .Default(Never);
  const uint64_t Minor = numberAt(Node, 2);
  C.require(
      numberAt(Node, 1) == 6 && Minor >= First &&
          (Minor <= NewestMinor || (Minor == OfflineMinor && C.IsLibrary)),
      SmName, Node,
      formatv("It is {0}_{1}_{2}.", textAt(Node, 0), numberAt(Node, 1), Minor));
}

static void checkVersions(Checker &C) {
  auto Exists = [&](const MDNode *Node, StringRef Of) {
    return Node &&
           C.require(numberAt(Node, 0) == 1 && numberAt(Node, 1) <= NewestMinor,
                     MetaVersionSupported, Node,
                     formatv("It is version {0}.{1} of {2}.", numberAt(Node, 0),
                             numberAt(Node, 1), Of));
  };
  Exists(requireSingle(C, "dx.valver", "nn", /*Optional=*/true),
         "the validator");
  const MDNode *Model = requireSingle(C, "dx.shaderModel", "snn");
  if (Model)
    checkShaderModel(C, Model);
  const MDNode *Version = requireSingle(C, "dx.version", "nn");
  if (Exists(Version, "DXIL") && Model && C.Model <= NewestMinor)
    C.require(numberAt(Version, 1) == C.Model, SmDxilVersion, Version,
              formatv("Shader model 6.{0} needs DXIL 1.{0}.", C.Model));
}

/// Checks a list of tags and values, whose tags must lie below \p Tags.
static bool checkTags(Checker &C, const MDNode *List, uint64_t Tags) {
  for (unsigned I = 0; List && I < List->getNumOperands(); I += 2)
    if (!C.require(isNumber(at(List, I)) && at(List, I + 1), MetaWellFormed,
                   List, "A list of tags and values lacks one of the two.") ||
        !C.require(numberAt(List, I) < Tags, MetaWellFormed, List,
                   formatv("There is no tag {0}.", numberAt(List, I))))
      return false;
  return true;
}

static void checkWaveTag(Checker &C, const MDNode *Properties, PropertyTag Tag,
                         const MDNode *Sizes) {
  const bool IsRange = Tag == PropertyTag::WaveRange;
  if (IsRange)
    C.require(C.Model >= 8, SmWaveSizeRangeNeedsSM68Plus, Properties);
  else
    C.require(C.Model == 6 || C.Model == 7, SmWaveSizeNeedsSM66or67,
              Properties);
  if (C.require(Sizes && Sizes->getNumOperands() == (IsRange ? 3 : 1),
                IsRange ? SmWaveSizeRangeExpectsThreeParams
                        : SmWaveSizeExpectsOneParam,
                Properties))
    C.require(all_of(Sizes->operands(), isNumber),
              SmWaveSizeNeedsConstantOperands, Sizes);
}

static bool fitsProperty(PropertyTag Tag, const Metadata *Value) {
  using enum PropertyTag;
  switch (Tag) {
  case Flags:
  case PayloadBytes:
  case AttributeBytes:
  case Stage:
    return isNumber(Value);
  case Geometry:
    return fits(Value, "nnnnn");
  case Domain:
    return fits(Value, "nn");
  case Hull:
    return fits(Value, "Fnnnnnf") && at(cast<MDNode>(Value), 0);
  case Threads:
    return fits(Value, "nnn");
  case AutoBindingSpace:
    return fits(Value, "n");
  case Mesh:
    return fits(Value, "3nnnn");
  case Amplification:
    return fits(Value, "3n");
  default:
    return true;
  }
}

static void checkProperties(Checker &C, const MDNode *List) {
  const PropertyTag Last =
      C.Model < 10 ? PropertyTag::WaveRange : PropertyTag::GroupSharedLimit;
  if (!List || !checkTags(C, List, to_underlying(Last) + 1))
    return;
  unsigned WaveSizes = 0;
  for (unsigned I = 0; I < List->getNumOperands(); I += 2) {
    const auto Tag = static_cast<PropertyTag>(numberAt(List, I));
    C.require(fitsProperty(Tag, at(List, I + 1)), MetaWellFormed, List,
              formatv("It is the entry point's property with tag {0}.",
                      numberAt(List, I)));
    if ((Tag == PropertyTag::WaveSize || Tag == PropertyTag::WaveRange) &&
        C.require(++WaveSizes == 1, SmWaveSizeTagDuplicate, List))
      checkWaveTag(C, List, Tag, nodeAt(List, I + 1));
  }
}

static void checkEntryRecords(Checker &C) {
  const SmallVector<EntryRecord, 1> Records = readEntryRecords(C.M);
  C.require(!Records.empty(), MetaRequired, Subject(), "It is dx.entryPoints.");
  for (auto [Index, Record] : enumerate(Records)) {
    const MDNode *Node = &Record.node();
    C.require(Index == 0 || C.IsLibrary, MetaWellFormed, Node,
              "Only a library has several entry points.");
    if (!C.require(fits(Node, "Fsttt"), MetaWellFormed, Node,
                   "It is the record of an entry point."))
      continue;
    C.require(Record.function() || (C.IsLibrary && Index == 0),
              MetaNoEntryPropsForEntry, Node);
    checkProperties(C, Record.properties());
  }
  for (const Entry &E : C.Entries) {
    const auto *Sides = dyn_cast_or_null<MDNode>(E.Record.signatures());
    if (!C.require(E.Elements.has_value(), MetaWellFormed, Sides,
                   "It is a signature, or one of its elements."))
      continue;
    for (const MDNode *Side : nodesOf(Sides))
      for (const MDNode *Element : nodesOf(Side))
        checkTags(C, nodeAt(Element, Element->getNumOperands() - 1), 4);
  }
}

static void checkResourceRecords(Checker &C) {
  struct Class {
    StringLiteral Shape;
    unsigned Tags;
  };
  constexpr Class Classes[] = {
      {"nvsnnnnnt", 2}, {"nvsnnnnnnnt", 5}, {"nvsnnnnt", 1}, {"nvsnnnnt", 1}};
  const MDNode *Lists =
      requireSingle(C, "dx.resources", "tttt", /*Optional=*/true);
  for (auto [Index, Of] : enumerate(Classes)) {
    const MDNode *List = nodeAt(Lists, Index);
    for (unsigned ID = 0; List && ID < List->getNumOperands(); ++ID) {
      const MDNode *Record = nodeAt(List, ID);
      if (!C.require(fits(Record, Of.Shape), MetaWellFormed,
                     Record ? Record : List, "It is the record of a resource."))
        continue;
      C.require(numberAt(Record, 0) == ID, MetaDenseResIDs, Record,
                formatv("This one is number {0}, where {1} is due.",
                        numberAt(Record, 0), ID));
      checkTags(C, nodeAt(Record, Of.Shape.size() - 1), Of.Tags);
    }
  }
}

static void checkNames(Checker &C, Form Is) {
  const Triple &Target = C.M.getTargetTriple();
  C.require(Target.str() == "dxil-ms-dx" ||
                (Is == Form::BeforeWriter && Target.isDXIL()),
            MetaTarget, Subject(), "It is \"" + Target.str() + "\".");
  static constexpr StringLiteral Known[] = {
      "dx.version",     "dx.valver",        "dx.shaderModel",
      "dx.entryPoints", "dx.resources",     "dx.typeAnnotations",
      "dx.viewIdState", "dx.targetTypes",   "dx.dxrPayloadAnnotations",
      "llvm.ident",     "llvm.module.flags"};
  for (const NamedMDNode &List : C.M.named_metadata()) {
    const StringRef Name = List.getName();
    const bool IsDebug =
        Name == "llvm.dbg.cu" || Name.starts_with("dx.source.");
    C.require(is_contained(Known, Name) ||
                  (IsDebug && Is == Form::BeforeWriter),
              MetaKnown, firstNode(C.M, Name), "It is " + Name + ".");
  }
}

void checkMetadata(Checker &C, Form Is) {
  checkNames(C, Is);
  checkVersions(C);
  checkEntryRecords(C);
  checkResourceRecords(C);
  requireSingle(C, "dx.viewIdState", "v", /*Optional=*/true);
  // A list holds the annotations of structs (tag 0) or of functions (tag 1).
  for (const MDNode *List : nodesOf(C.M, "dx.typeAnnotations"))
    C.require(isNumber(at(List, 0)) && numberAt(List, 0) <= 1 &&
                  List->getNumOperands() % 2 == 1 &&
                  (List->getNumOperands() > 1 || C.Model < 2),
              MetaWellFormed, List, "It is dx.typeAnnotations.");
}

} // namespace dxstep::validate
