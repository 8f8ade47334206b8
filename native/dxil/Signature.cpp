// Writes and reads signatures in the layout of DXIL's metadata:
//
//   !{inputs, outputs, patch constants}, each null or a list of
//   !{ID, name, type, kind, indices, interpolation, rows, columns, row, column,
//     null or !{tag, value, ...}}

#include "dxil/Signature.h"
#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "dxil/StageState.h"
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

/// The tagged properties of an element. One that is 0 is left out.
constexpr std::pair<int, unsigned SignatureElement::*> Properties[] = {
    {0, &SignatureElement::Stream},
    {2, &SignatureElement::Indexed},
    {3, &SignatureElement::Used}};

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
    SmallVector<Metadata *> Tagged;
    for (auto [Tag, Field] : Properties)
      if (E.*Field)
        Tagged.append({Integer(32, Tag), Integer(32, E.*Field)});
    Nodes.push_back(MDNode::get(
        Context, {Integer(32, ID), MDString::get(Context, E.Name),
                  Integer(8, E.Type), Integer(8, E.Kind),
                  MDNode::get(Context, Indices), Integer(8, E.Interpolation),
                  Integer(32, E.rows()), Integer(8, E.Columns),
                  Integer(32, E.StartRow), Integer(8, E.StartColumn),
                  Tagged.empty() ? nullptr : MDNode::get(Context, Tagged)}));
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
      for (auto [Tag, Field] : Properties)
        if (Integer(Tagged, I) == Tag)
          E.*Field = Integer(Tagged, I + 1);

  if (!Valid || E.Columns > RegisterWidth || E.Stream >= MaxStreams ||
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

static Signature Signatures::*signatureOf(const Operation &Op) {
  switch (Op.Opcode) {
  case opcodes::StoreOutput:
  case opcodes::StoreVertexOutput:
  case opcodes::LoadOutputControlPoint:
    return &Signatures::Outputs;
  case opcodes::LoadPatchConstant:
  case opcodes::StorePatchConstant:
  case opcodes::StorePrimitiveOutput:
    return &Signatures::PatchConstants;
  default:
    return Op.findOperand("inputId") ? &Signatures::Inputs : nullptr;
  }
}

std::optional<SignatureAccess> matchSignatureAccess(const Instruction &I) {
  using namespace operands;
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return std::nullopt;
  const bool IsIntrinsicStore =
      Call->getIntrinsicID() == Intrinsic::dx_store_output;
  const Operation *Op =
      IsIntrinsicStore ? findOperation(opcodes::StoreOutput)
      : Call->getIntrinsicID() == Intrinsic::dx_load_input
          ? findOperation(opcodes::LoadInput)
          : findOperation(opcodeOf(I).value_or(opcodes::None));
  Op = Op ? Op : matchPlaceholder(I);
  const std::optional<uint64_t> ID = asNumber(argAt(*Call, 1)),
                                Column = asNumber(argAt(*Call, 3));
  if (!Op || !ID || !Column || *Column >= RegisterWidth || !signatureOf(*Op))
    return std::nullopt;
  return SignatureAccess{signatureOf(*Op), static_cast<unsigned>(*ID),
                         static_cast<unsigned>(*Column),
                         asNumber(argAt(*Call, 2)),
                         Op->Result == Operation::Returns::Nothing
                             ? argAt(*Call, IsIntrinsicStore ? 5 : 4)
                             : nullptr};
}

static void markUsed(const Function &F, Signatures &S) {
  for (const Instruction &I : instructions(F)) {
    const std::optional<SignatureAccess> Access = matchSignatureAccess(I);
    // A hull shader may read outputs, which does not make them written.
    if (!Access || Access->ID >= (S.*Access->Of).size() ||
        (Access->Stored ? isa<UndefValue>(Access->Stored)
                        : Access->Of == &Signatures::Outputs))
      continue;
    SignatureElement &E = (S.*Access->Of)[Access->ID];
    E.Used |= 1U << Access->Column;
    if (!Access->Row)
      E.Indexed |= 1U << Access->Column;
  }
}

Expected<Signatures> readPendingSignatures(const Function &Entry) {
  Expected<Signatures> S = readSignatures(Entry.getMetadata(PendingSignatures));
  if (!S)
    return S;
  markUsed(Entry, *S);
  if (const Function *Phase = readPendingState(Entry).PatchConstantFunction)
    markUsed(*Phase, *S);
  return S;
}

} // namespace dxstep
