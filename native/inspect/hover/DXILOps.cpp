// Names the dx.op calls and their operands.

#include "dxil/Operands.h"
#include "dxil/Operations.h"
#include "inspect/hover/Explanation.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxstep;

/// LLVM's diagnostics spell some names in their own way.
static StringRef nameInLLVM(const Operation &Op) {
  switch (Op.Opcode) {
#define DXIL_OPCODE(Number, Name)                                              \
  case Number:                                                                 \
    return #Name;
#include "DXILOperation.inc"
  default:
    return Op.Name;
  }
}

OperationNote dxstep::describeOperation(const Operation &Op) {
  OperationNote Note{nameInLLVM(Op).str(), Op.Summary.str(), ""};
  for (const OperandGroup &Group : Op.groups())
    Note.Operands += Group.Name.str() +
                     (Group.Count > 1 ? "*" + utostr(Group.Count) : "") + " ";
  return Note;
}

std::optional<OperationNote> dxstep::describeDXILOp(const CallBase &Call) {
  std::optional<uint64_t> Opcode = operands::opcodeOf(Call);
  if (!Opcode)
    return std::nullopt;
  if (const Operation *Op = findOperation(*Opcode))
    return describeOperation(*Op);
  StringRef Class = Call.getCalledOperand()->getName().split("dx.op.").second;
  return OperationNote{convertToCamelFromSnakeCase(Class.split('.').first,
                                                   /*capitalizeFirst=*/true),
                       "", Call.arg_size() == 2 ? "value" : ""};
}
