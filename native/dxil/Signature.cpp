// Writes and reads signatures in the layout of DXIL's metadata:
//
//   !{inputs, outputs, patch constants}, each null or a list of
//   !{ID, name, type, kind, indices, interpolation, rows, columns, row, column,
//     null or !{tag, value, ...}}

#include "dxil/Signature.h"
#include "dxil/Placeholders.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Metadata.h"

using namespace llvm;

namespace dxstep {

namespace {
enum ElementField : uint8_t {
  IDField,
  NameField,
  TypeField,
  KindField,
  IndicesField,
  InterpolationField,
  RowsField,
  ColumnsField,
  StartRowField,
  StartColumnField,
  PropertiesField,
  ElementFields
};
} // namespace

constexpr int UsedComponentsTag = 3;

bool hasKind(const Signature &Elements, ArrayRef<SemanticKind> Kinds) {
  return any_of(Elements, [&](const SignatureElement &E) {
    return is_contained(Kinds, E.Kind);
  });
}

static MDNode *writeSignature(LLVMContext &Context, const Signature &Elements) {
  auto Integer = [&](unsigned Bits, auto Value) -> Metadata * {
    return ConstantAsMetadata::get(ConstantInt::getSigned(
        Type::getIntNTy(Context, Bits), static_cast<int32_t>(Value)));
  };
  SmallVector<Metadata *> Nodes;
  for (const auto &[ID, E] : enumerate(Elements)) {
    SmallVector<Metadata *> Indices;
    for (uint32_t Index : E.Indices)
      Indices.push_back(Integer(32, Index));
    MDNode *Properties =
        E.Used ? MDNode::get(Context, {Integer(32, UsedComponentsTag),
                                       Integer(32, E.Used)})
               : nullptr;
    Nodes.push_back(MDNode::get(
        Context,
        {Integer(32, ID), MDString::get(Context, E.Name), Integer(8, E.Type),
         Integer(8, E.Kind), MDNode::get(Context, Indices),
         Integer(8, E.Interpolation), Integer(32, E.rows()),
         Integer(8, E.Columns), Integer(32, E.StartRow),
         Integer(8, E.StartColumn), Properties}));
  }
  return Nodes.empty() ? nullptr : MDNode::get(Context, Nodes);
}

MDNode *writeSignatures(LLVMContext &Context, const Signatures &S) {
  Metadata *Parts[] = {writeSignature(Context, S.Inputs),
                       writeSignature(Context, S.Outputs),
                       writeSignature(Context, S.PatchConstants)};
  return all_of(Parts, equal_to(nullptr)) ? nullptr
                                          : MDNode::get(Context, Parts);
}

static std::optional<SignatureElement> readElement(const Metadata *Source) {
  const auto *Node = dyn_cast_or_null<MDNode>(Source);
  if (!Node || Node->getNumOperands() != ElementFields)
    return std::nullopt;
  const auto *Name = dyn_cast_or_null<MDString>(Node->getOperand(NameField));
  const auto *Indices =
      dyn_cast_or_null<MDNode>(Node->getOperand(IndicesField));
  if (!Name || !Indices)
    return std::nullopt;

  bool Valid = true;
  auto Integer = [&](const MDNode *From, unsigned Field) {
    const auto *Value =
        mdconst::dyn_extract_or_null<ConstantInt>(From->getOperand(Field));
    Valid &= Value && Value->getBitWidth() <= 32;
    return Valid ? static_cast<int>(Value->getSExtValue()) : 0;
  };
  SignatureElement E;
  E.Name = Name->getString();
  for (unsigned I = 0; I < Indices->getNumOperands(); ++I)
    E.Indices.push_back(Integer(Indices, I));
  E.Type = static_cast<dxil::ElementType>(Integer(Node, TypeField));
  E.Kind = static_cast<SemanticKind>(Integer(Node, KindField));
  E.Interpolation =
      static_cast<InterpolationMode>(Integer(Node, InterpolationField));
  E.Columns = Integer(Node, ColumnsField);
  E.StartRow = Integer(Node, StartRowField);
  E.StartColumn = Integer(Node, StartColumnField);
  if (const auto *Tagged =
          dyn_cast_or_null<MDNode>(Node->getOperand(PropertiesField)))
    for (unsigned I = 0; I + 1 < Tagged->getNumOperands(); I += 2)
      if (Integer(Tagged, I) == UsedComponentsTag)
        E.Used = Integer(Tagged, I + 1);

  if (!Valid || E.Columns > RegisterWidth ||
      std::max(E.StartColumn, 0) + E.Columns > RegisterWidth)
    return std::nullopt;
  return E;
}

static bool readSignature(const Metadata *Source, Signature &Into) {
  const auto *List = dyn_cast_or_null<MDNode>(Source);
  if (!List)
    return !Source;
  for (const Metadata *Node : List->operands()) {
    std::optional<SignatureElement> E = readElement(Node);
    if (!E)
      return false;
    Into.push_back(std::move(*E));
  }
  return true;
}

Expected<Signatures> readSignatures(const Metadata *Node) {
  Signatures S;
  const auto *Parts = dyn_cast_or_null<MDNode>(Node);
  if (!Node || (Parts && Parts->getNumOperands() == 3 &&
                readSignature(Parts->getOperand(0), S.Inputs) &&
                readSignature(Parts->getOperand(1), S.Outputs) &&
                readSignature(Parts->getOperand(2), S.PatchConstants)))
    return S;
  return createStringError("the signature metadata is malformed");
}

static void markUsed(const CallInst &Call, Signature &Elements) {
  const auto *ID = dyn_cast<ConstantInt>(Call.getArgOperand(1));
  const auto *Column = dyn_cast<ConstantInt>(Call.getArgOperand(3));
  if (ID && Column && ID->getZExtValue() < Elements.size() &&
      Column->getZExtValue() < RegisterWidth)
    Elements[ID->getZExtValue()].Used |= 1U << Column->getZExtValue();
}

Expected<Signatures> readPendingSignatures(const Function &Entry) {
  Expected<Signatures> S = readSignatures(Entry.getMetadata(PendingSignatures));
  if (!S)
    return S;
  for (const Instruction &I : instructions(Entry)) {
    const auto *Call = dyn_cast<CallInst>(&I);
    const Operation *Op = matchPlaceholder(I);
    if (Op ? Op->findOperand("inputId").has_value()
           : Call && Call->getIntrinsicID() == Intrinsic::dx_load_input)
      markUsed(*Call, S->Inputs);
    else if (Call && Call->getIntrinsicID() == Intrinsic::dx_store_output &&
             !isa<UndefValue>(Call->getArgOperand(5)))
      markUsed(*Call, S->Outputs);
  }
  return S;
}

} // namespace dxstep
