// The command "operands": explains every DirectX call, target type and
// resource metadata node of a step, operand by operand.

#include "api/OperandsCommand.h"
#include "inspect/Snapshot.h"
#include "inspect/hover/Explanation.h"
#include "support/Command.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ModuleSlotTracker.h"

using namespace llvm;
using namespace dxstep;

namespace {
/// Pairs operands, as they are added, with the names that a note gives.
class OperandList {
public:
  explicit OperandList(const OperationNote &Note)
      : Note(Note), Names(expandOperandNames(Note.Operands)) {}

  std::string nextName() const {
    return Rows.size() < Names.size() ? Names[Rows.size()]
                                      : "operand" + utostr(Rows.size());
  }

  void add(StringRef Value, StringRef Meaning = "") {
    Rows.push_back({.Name = nextName(),
                    .Value = Value.str(),
                    .Meaning = api::nonEmpty(Meaning)});
  }

  void add(const Value &V, ModuleSlotTracker &Slots) {
    std::string Text;
    raw_string_ostream OS(Text);
    V.printAsOperand(OS, /*PrintType=*/false, Slots);
    add(Text, decodeOperand(nextName(), V));
  }

  api::Explanation finish() {
    return {.Title = Note.Title,
            .Summary = Note.Summary,
            .Operands = std::move(Rows)};
  }

private:
  const OperationNote &Note;
  std::vector<std::string> Names;
  std::vector<api::ExplanationOperands> Rows;
};
} // namespace

static std::optional<OperationNote> describeCall(const CallBase &Call) {
  std::optional<OperationNote> Note = describeDXILOp(Call);
  if (!Note)
    return describeIntrinsic(Call);
  Note->Operands.insert(0, "opcode ");
  return Note;
}

static void explainCalls(const Snapshot &Step, ModuleSlotTracker &Slots,
                         api::Operands &Result) {
  for (const Function &F : Step.module()) {
    Slots.incorporateFunction(F);
    for (const Instruction &I : instructions(F)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      std::optional<OperationNote> Note =
          Call ? describeCall(*Call) : std::nullopt;
      if (!Note)
        continue;
      OperandList Operands(*Note);
      for (const Value *Argument : Call->args())
        Operands.add(*Argument, Slots);
      Result.Lines.push_back({Operands.finish(), Step.irLine(I)});
    }
  }
}

static void explainMetadata(const Snapshot &Step, ModuleSlotTracker &Slots,
                            api::Operands &Result) {
  DenseSet<std::pair<const MDNode *, hash_code>> Seen;
  describeMetadata(
      Step.module(), [&](const MDNode &Node, const OperationNote &Note) {
        if (!Seen.insert({&Node, hash_value(Note.Title)}).second)
          return;
        OperandList Operands(Note);
        for (const Metadata *Field : Node.operands()) {
          if (const auto *Wrapped = dyn_cast_or_null<ValueAsMetadata>(Field)) {
            Operands.add(*Wrapped->getValue(), Slots);
            continue;
          }
          std::string Text = Field ? "" : "null";
          raw_string_ostream OS(Text);
          if (Field)
            Field->printAsOperand(OS, Slots, &Step.module());
          Operands.add(Text);
        }
        Result.Lines.push_back({Operands.finish(), Step.irLine(Node)});
      });
}

static SetVector<Type *> collectTypes(const Module &M) {
  SetVector<Type *> Types;
  Types.insert_range(M.getIdentifiedStructTypes());
  for (const GlobalValue &G : M.global_values())
    Types.insert(G.getValueType());
  for (const Function &F : M) {
    for (const Instruction &I : instructions(F)) {
      Types.insert(I.getType());
      if (const auto *Slot = dyn_cast<AllocaInst>(&I))
        Types.insert(Slot->getAllocatedType());
      if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
        Types.insert(Address->getSourceElementType());
    }
  }
  for (size_t Next = 0; Next < Types.size(); ++Next)
    Types.insert_range(Types[Next]->subtypes());
  return Types;
}

static std::string printType(const Type &T) {
  std::string Text;
  raw_string_ostream OS(Text);
  T.print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Text;
}

static void explainTypes(const Module &M, api::Operands &Result) {
  for (const Type *T : collectTypes(M)) {
    const auto *Target = dyn_cast<TargetExtType>(T);
    std::optional<OperationNote> Note =
        Target ? describeTargetType(Target->getName()) : std::nullopt;
    if (!Note)
      continue;
    OperandList Operands(*Note);
    for (const Type *Parameter : Target->type_params())
      Operands.add(printType(*Parameter));
    for (unsigned Parameter : Target->int_params())
      Operands.add(utostr(Parameter),
                   decodeOperand(Operands.nextName(), Parameter));
    Result.Types.push_back({Operands.finish(), printType(*T)});
  }
}

static Expected<api::Operands> operands(const api::Empty &, Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  ModuleSlotTracker Slots(&(*Step)->module());
  api::Operands Result;
  explainCalls(**Step, Slots, Result);
  explainMetadata(**Step, Slots, Result);
  explainTypes((*Step)->module(), Result);
  return Result;
}

static const RegisterCommand<api::OperandsCommand, operands> OperandsCommand;
