// Says what a number means, from the name of the operand that holds it:
//
//   mask = 7                 ->  "xyz"
//   props = { 4108, 24 }     ->  "StructuredBuffer, UAV, stride 24"

#include "dxil/Resources.h"
#include "inspect/hover/Explanation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/DXILABI.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;

std::vector<std::string> dxstep::expandOperandNames(StringRef Operands) {
  std::vector<std::string> Names;
  SmallVector<StringRef> Words;
  SplitString(Operands, Words);
  for (StringRef Word : Words) {
    auto [Name, Repeat] = Word.split('*');
    unsigned Count = 0;
    if (!to_integer(Repeat, Count))
      Names.push_back(Name.str());
    for (unsigned I = 0; I < Count; ++I)
      Names.push_back((Name + Twine(I)).str());
  }
  return Names;
}

namespace {
/// The meanings of 0, 1, 2 and so on, between commas.
struct Choices {
  StringLiteral Operand;
  StringLiteral Meanings;
};
} // namespace

static constexpr Choices Enumerations[] = {
    {"atomicOp", "add,and,or,xor,signed minimum,signed maximum,unsigned "
                 "minimum,unsigned maximum,exchange"},
    {"bitOp", "and,or,xor"},
    {"channel", "red,green,blue,alpha"},
    {"colIndex", "x,y,z,w"},
    {"component", "x,y,z,w"},
    {"elementType",
     "invalid,i1,i16,u16,i32,u32,i64,u64,f16,f32,f64,snorm_f16,unorm_f16,"
     "snorm_f32,unorm_f32,snorm_f64,unorm_f64,p32i8,p32u8"},
    {"feedbackType", "MinMip,MipRegionUsed"},
    {"isROV", "not rasterizer ordered,rasterizer ordered"},
    {"isSigned", "unsigned or floating point,signed integer"},
    {"isWriteable", "read-only (SRV),writable (UAV)"},
    {"nonUniformIndex", "the same in every thread,may differ between threads"},
    {"prefixOp", "sum,and,or,xor,product"},
    {"quadOp", "across x,across y,across the diagonal"},
    {"samplerType", "default,comparison,mono"},
    {"signedness", "signed or floating point,unsigned"},
    {"voteOp", "any,all"},
    {"waveOp", "sum,product,minimum,maximum"},
};

static std::string joinSetBits(uint64_t Value, ArrayRef<StringRef> Bits,
                               StringRef Separator) {
  SmallVector<StringRef> Set;
  for (auto [Bit, Name] : enumerate(Bits))
    if (Value >> Bit & 1)
      Set.push_back(Name);
  return join(Set, Separator);
}

std::string dxstep::decodeOperand(StringRef Name, uint64_t Value) {
  for (const Choices &Entry : Enumerations) {
    if (Entry.Operand != Name)
      continue;
    SmallVector<StringRef> Meanings;
    Entry.Meanings.split(Meanings, ',');
    return Value < Meanings.size() ? Meanings[Value].str() : "";
  }
  if (Name == "resourceClass" &&
      Value <= to_underlying(dxil::ResourceClass::LastEntry))
    return getResourceClassName(dxil::ResourceClass(Value)).str();
  if (Name == "kind" && Value < to_underlying(dxil::ResourceKind::NumEntries))
    return getKindName(dxil::ResourceKind(Value)).str();
  if (Name == "mask")
    return joinSetBits(Value, {"x", "y", "z", "w"}, "");
  if (Name == "barrierMode")
    return joinSetBits(Value,
                       {"waits for the group", "UAV fence (device)",
                        "UAV fence (group)", "groupshared fence"},
                       ", ");
  if (Name == "rayFlags")
    return joinSetBits(Value,
                       {"all is opaque", "nothing is opaque",
                        "the first hit ends the search",
                        "skips the closest-hit shader", "culls back faces",
                        "culls front faces", "culls what is opaque",
                        "culls what is not opaque", "skips triangles",
                        "skips procedural primitives"},
                       ", ");
  if (Name == "row")
    return formatv("bytes {0} to {1}", Value * 16, Value * 16 + 15);
  if (Name == "rangeSize" && (Value == 0 || Value == UINT32_MAX))
    return "unbounded";
  if (Name == "direction")
    return Value == 1 ? "increment" : "decrement";
  if (Name == "shaderFlags")
    return "0x" + utohexstr(Value, /*LowerCase=*/true);
  return "";
}

/// The fields of a constant struct of \p Count integers; none for any other.
static SmallVector<uint64_t> readFields(const Value &V, unsigned Count) {
  const auto *C = dyn_cast<Constant>(&V);
  if (!C || !C->getType()->isStructTy())
    return {};
  SmallVector<uint64_t> Fields;
  for (unsigned I = 0; I < Count; ++I) {
    const auto *Field =
        dyn_cast_or_null<ConstantInt>(C->getAggregateElement(I));
    if (!Field)
      return {};
    Fields.push_back(Field->getLimitedValue());
  }
  return Fields;
}

static std::string decodeBinding(uint64_t Lower, uint64_t Upper, uint64_t Space,
                                 uint64_t Class) {
  if (Class > to_underlying(dxil::ResourceClass::LastEntry))
    return "";
  return formatv("{0} {1}, space {2}", decodeOperand("resourceClass", Class),
                 formatRegisters(dxil::ResourceClass(Class), Lower, Upper),
                 Space);
}

static std::string decodeProperties(HandleProperties P) {
  using enum dxil::ResourceKind;
  SmallVector<std::string> Parts{decodeOperand("kind", to_underlying(P.Kind))};
  if (P.Kind == CBuffer || P.Kind == TBuffer)
    return formatv("{0}, {1} bytes", Parts[0], P.Detail);
  if (P.Kind == RTAccelerationStructure)
    return Parts[0];
  if (P.Kind == Sampler)
    return Parts[0] + (P.ComparesOrCounts ? ", comparison" : "");

  Parts.push_back(P.IsUAV ? "UAV" : "SRV");
  if (P.RasterizerOrdered)
    Parts.push_back("rasterizer ordered");
  if (P.GloballyCoherent)
    Parts.push_back("globally coherent");
  if (P.ComparesOrCounts)
    Parts.push_back("has a counter");
  if (P.Kind == StructuredBuffer) {
    Parts.push_back(formatv("stride {0}", P.Detail));
    if (P.AlignLog2)
      Parts.push_back(formatv("aligned to {0}", 1U << P.AlignLog2));
  } else if (P.Kind == FeedbackTexture2D || P.Kind == FeedbackTexture2DArray) {
    Parts.push_back(decodeOperand("feedbackType", P.Detail));
  } else if (isTyped(P.Kind)) {
    Parts.push_back(
        formatv("{0} x {1}", P.components(),
                decodeOperand("elementType", to_underlying(P.format()))));
    if (P.samples())
      Parts.push_back(formatv("{0} samples", P.samples()));
  }
  return join(Parts, ", ");
}

std::string dxstep::decodeOperand(StringRef Name, const Value &V) {
  if (isa<UndefValue>(V))
    return "not used";
  if (const auto *Number = dyn_cast<ConstantInt>(&V))
    return decodeOperand(Name, Number->getLimitedValue());
  if (Name == "bind")
    if (SmallVector<uint64_t> F = readFields(V, 4); !F.empty())
      return decodeBinding(F[0], F[1], F[2], F[3]);
  if (Name == "props")
    if (auto Properties = HandleProperties::read(&V))
      return decodeProperties(*Properties);
  if (StringRef Text; Name == "name" && getConstantStringInfo(&V, Text))
    return Text.str();
  return "";
}
