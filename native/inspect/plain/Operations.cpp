// Intrinsics, placeholders and dx.op calls. How an operand is printed follows
// from its name in the table of operations, so a new row needs nothing here:
//
//   call @dx.op.sampleLevel.f32(i32 62, %1, %3, float %u, float %v,
//       float undef, float undef, i32 0, i32 0, i32 undef, float 2.0)
//   sampleLevel %Photo, %Smooth, (%u, %v), lod 2.0

#include "dxil/Operands.h"
#include "inspect/hover/Explanation.h"
#include "inspect/plain/Instructions.h"
#include "inspect/plain/Spelling.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;
using namespace dxstep::plain;

/// Whether the operand's place in the call tells what it is.
static bool needsNoLabel(StringRef Name) {
  return Name.size() <= 1 ||
         is_contained<StringRef>({"handle", "texture", "sampler", "feedback",
                                  "scene", "resource", "query", "value",
                                  "coord", "index", "address", "condition",
                                  "status"},
                                 Name);
}

/// Whether the operand does nothing when it is zero.
static bool isOptional(StringRef Name) {
  return Name == "offset" || Name == "nonUniformIndex" || Name == "alignment";
}

/// Empty if the call does not use the group.
std::string Printer::group(const OperationCall::Group &G) const {
  ArrayRef<const Value *> Values = G.Values;
  while (Values.size() > 1 && isa<UndefValue>(Values.back()))
    Values = Values.drop_back();
  const bool IsLabelled = !needsNoLabel(G.Name);
  auto IsIdle = [&](const Value *V) {
    const auto *C = dyn_cast<Constant>(V);
    return isa<UndefValue>(V) || (C && C->isNullValue() && isOptional(G.Name));
  };
  if (IsLabelled && all_of(Values, IsIdle))
    return "";

  const StringRef Label = StringSwitch<StringRef>(G.Name)
                              .Case("elementOffset", "offset")
                              .Case("rowIndex", "row")
                              .Case("mipLevelOrSample", "level")
                              .Case("gsVertex", "vertex")
                              .Default(G.Name);
  std::string Text = list(Values);
  if (Values.size() > 1) {
    Text = "(" + Text + ")";
  } else if (G.Name != "row" && G.Name != "name" && IsLabelled) {
    const std::string Meaning = decodeOperand(G.Name, *Values.front());
    if (!Meaning.empty() && G.Name != "mask" && G.Name != "rangeSize")
      return Meaning;
    if (!Meaning.empty())
      Text = Meaning;
  }
  return IsLabelled ? (Label + " " + Text).str() : Text;
}

/// A component of a signature's element, such as "TEXCOORD1.x".
std::string Printer::element(const OperationCall &Call) const {
  const SignatureElement *Element = Known.elementOf(Call);
  const Value *Input = Call.find("inputId");
  const Value *Row = Call.find("rowIndex");
  const std::optional<uint64_t> RowNumber = asNumber(Row);
  const bool HasRow = Element && RowNumber && *RowNumber < Element->rows();
  std::string Text = Element ? spellSemantic(*Element, HasRow ? *RowNumber : 0)
                     : Input ? "input" + operand(Input)
                             : "output" + operand(Call.find("outputId"));
  if (Row && !HasRow && RowNumber != 0U)
    Text += "[" + operand(Row) + "]";
  if (const std::optional<uint64_t> Column = Call.number("colIndex"))
    return Text + "." + spellComponent(*Column);
  const Value *Column = Call.find("colIndex");
  return Column ? Text + "[" + operand(Column) + "]" : Text;
}

std::string Printer::handle(const OperationCall &Call,
                            const Resource &R) const {
  std::string Text = "handle " + spellResource(R, DL) + " " + spellRegisters(R);
  // An intrinsic counts from the start of the range, and DXIL from register 0.
  const bool IsLowered = Call.Opcode != opcodes::None;
  const Value *Index = Call.find("index");
  if (Index && (R.Count != 1U || R.FromHeap ||
                asNumber(Index) != (IsLowered ? R.Register.value_or(0) : 0)))
    Text += (IsLowered && !R.FromHeap ? ", register " : ", index ") +
            operand(Index);
  if (Call.number("nonUniformIndex").value_or(0))
    Text += ", non-uniform";
  if (IsLowered)
    return Text + "  ; " + Call.Prefix.str() + Call.Name;
  return R.Register || R.FromHeap
             ? Text
             : Text + "  ; no register yet, order " + utostr(R.OrderID);
}

std::string Printer::operation(const OperationCall &Call) const {
  if (const Resource *R = Known.Resources.find(*Call.Call))
    return handle(Call, *R);

  const bool HasElement = Call.find("inputId") || Call.find("outputId");
  Words Items;
  if (HasElement)
    Items.push_back(element(Call));
  for (const OperationCall::Group &G : Call.Groups) {
    if (HasElement &&
        is_contained<StringRef>(
            {"sigPoint", "inputId", "outputId", "rowIndex", "colIndex"},
            G.Name))
      continue;
    if (std::string Text = group(G); !Text.empty())
      Items.push_back(std::move(Text));
  }
  return Call.Prefix.str() + Call.Name + (Items.empty() ? "" : " ") +
         join(Items, ", ");
}
