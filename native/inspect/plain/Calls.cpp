#include "inspect/plain/Calls.h"
#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "inspect/hover/Explanation.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::plain;

const Value *OperationCall::find(StringRef Wanted) const {
  for (const Group &G : Groups)
    if (G.Name == Wanted)
      return G.Values.front();
  return nullptr;
}

std::optional<uint64_t> OperationCall::number(StringRef Wanted) const {
  return operands::asNumber(find(Wanted));
}

/// Shares out the arguments from \p Next on among an OperationNote's operands.
static void addGroups(OperationCall &Result, StringRef Names, unsigned Next) {
  SmallVector<StringRef> Words;
  SplitString(Names, Words);
  const CallInst &Call = *Result.Call;
  for (size_t Word = 0; Next < Call.arg_size(); ++Word) {
    auto [Name, Repeat] =
        (Word < Words.size() ? Words[Word] : StringRef()).split('*');
    unsigned Count = 1;
    to_integer(Repeat, Count);
    // The table lists a dot product's vectors as ax, ay, bx and by.
    const bool IsComponent =
        Name.size() == 2 && is_contained({'a', 'b'}, Name[0]);
    if (IsComponent)
      Name = Name.take_front();
    if (!IsComponent || Result.Groups.empty() ||
        Result.Groups.back().Name != Name)
      Result.Groups.push_back({Name.str(), {}});
    for (; Count != 0 && Next < Call.arg_size(); --Count)
      Result.Groups.back().Values.push_back(Call.getArgOperand(Next++));
  }
}

std::optional<OperationCall> plain::readOperation(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  if (!Call)
    return std::nullopt;
  OperationCall Result;
  Result.Call = Call;
  StringRef Callee = Call->getCalledOperand()->getName();
  const std::optional<uint64_t> Opcode = operands::opcodeOf(V);

  if (const Operation *Op =
          Opcode ? findOperation(*Opcode) : matchPlaceholder(*Call)) {
    const StringRef Capitals = Op->Name.take_while(isUpper);
    Result.Prefix = Opcode ? "" : "dxstep.";
    Result.Name = Capitals.lower() + Op->Name.substr(Capitals.size()).str();
    Result.Opcode = Op->Opcode;
    addGroups(Result, describeOperation(*Op).Operands, 1);
  } else if (Intrinsic::ID ID = Call->getIntrinsicID()) {
    StringRef Name = Intrinsic::getBaseName(ID);
    for (StringRef Prefix : {"llvm.", "dx.", "resource."})
      Name.consume_front(Prefix);
    Result.Prefix = "llvm.";
    Result.Name = Name;
    addGroups(Result,
              describeIntrinsic(*Call).value_or(OperationNote()).Operands, 0);
  } else if (const bool Loads = Callee.starts_with("dxstep.load.");
             Loads || Callee.starts_with("dxstep.store.")) {
    Result.Prefix = "dxstep.";
    Result.Name = Loads ? "load" : "store";
    addGroups(Result,
              Loads ? "inputId rowIndex colIndex"
                    : "outputId rowIndex colIndex value",
              0);
  } else {
    return std::nullopt;
  }
  return Result;
}
