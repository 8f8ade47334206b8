// Names the fields of the metadata that describes resources and entry points.

#include "dxil/Metadata.h"
#include "dxil/Operands.h"
#include "inspect/hover/Explanation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DXILABI.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

/// The operand names of a list of tags, each followed by its value.
static std::string nameTaggedValues(const MDNode &List,
                                    ArrayRef<StringRef> Tags) {
  std::string Names;
  for (unsigned I = 0; I < List.getNumOperands(); I += 2) {
    auto *Tag = mdconst::dyn_extract_or_null<ConstantInt>(List.getOperand(I));
    bool Known = Tag && Tag->getLimitedValue() < Tags.size();
    Names +=
        ("tag " + (Known ? Tags[Tag->getZExtValue()] : "value") + " ").str();
  }
  return Names;
}

static void describeRecords(const MDNode &List, dxil::ResourceClass Class,
                            NodeVisitor Visit) {
  static constexpr StringLiteral OwnFields[] = {
      "kind sampleCount", "kind globallyCoherent hasCounter isROV", "bytes",
      "samplerType"};
  std::string Name = getResourceClassName(Class).str();
  Visit(List, {Name + " list", "A record for each binding of this class.",
               "record*" + utostr(List.getNumOperands())});
  for (unsigned I = 0; I < List.getNumOperands(); ++I) {
    const MDNode *Record = nodeAt(&List, I);
    if (!Record || Record->getNumOperands() == 0)
      continue;
    Visit(*Record, {Name + " record",
                    "One binding. Its id counts within its class, and is not "
                    "its register.",
                    ("id symbol name space lowerBound rangeSize " +
                     OwnFields[to_underlying(Class)] + " properties")
                        .str()});
    if (const MDNode *Tags = nodeAt(Record, Record->getNumOperands() - 1))
      Visit(*Tags, {"Resource properties", "Tags, each followed by its value.",
                    nameTaggedValues(*Tags, {"elementType", "stride",
                                             "feedbackType", "atomic64"})});
  }
}

static void describeResources(const MDNode &Root, NodeVisitor Visit) {
  Visit(Root, {"Resources", "The records of the bindings, by class.",
               "SRVs UAVs CBuffers Samplers"});
  for (unsigned I = 0; I <= to_underlying(dxil::ResourceClass::LastEntry); ++I)
    if (const MDNode *List = nodeAt(&Root, I))
      describeRecords(*List, dxil::ResourceClass(I), Visit);
}

static void describeEntryPoint(EntryRecord Entry, NodeVisitor Visit) {
  Visit(Entry.node(),
        {"Entry point",
         "A shader, or without a function, the library as a whole.",
         "function name signatures resources properties"});
  if (const MDNode *Tags = Entry.properties())
    Visit(*Tags, {"Entry point properties", "Tags, each followed by its value.",
                  nameTaggedValues(
                      *Tags, {"shaderFlags", "geometryState", "domainState",
                              "hullState", "numThreads", "autoBindingSpace",
                              "rayPayloadSize", "rayAttributeSize",
                              "shaderKind", "meshState", "amplificationState",
                              "waveSize", "rootSignature"})});
}

static void visitCBuffer(const MDNode &Node, NodeVisitor Visit) {
  Visit(Node, {"cbuffer members",
               "Ties a cbuffer's handle to the globals that stand for its "
               "members. A member that was optimized away is null.",
               "handle member*" + utostr(Node.getNumOperands())});
}

void dxstep::describeMetadata(const Module &M, NodeVisitor Visit) {
  if (const MDNode *Root = findResourceLists(M))
    describeResources(*Root, Visit);
  for (EntryRecord Entry : readEntryRecords(M))
    describeEntryPoint(Entry, Visit);
  for (const CBufferRecord &Record : readCBufferRecords(M))
    visitCBuffer(*Record.Node, Visit);
}
