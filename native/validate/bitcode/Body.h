// Works out the type of each instruction of a function, and checks those of
// its operands.

#ifndef DXSTEP_VALIDATE_BITCODE_BODY_H
#define DXSTEP_VALIDATE_BITCODE_BODY_H

#include "validate/bitcode/Tables.h"
#include "llvm/IR/DerivedTypes.h"

namespace dxstep::validate::bitcode {

class Body {
public:
  /// \p Relative says that operands count back from the instruction.
  Body(Tables &T, llvm::FunctionType &Signature, unsigned Number,
       bool Relative);

  /// Takes each record of the function's block.
  void add(const Record &R);
  void finish();

private:
  /// Void for an instruction without a value, and null for one not known.
  llvm::Type *readInstruction();
  llvm::Type *readAccess();
  llvm::Type *readAddress();
  llvm::Type *readCall();
  llvm::Type *readUnknown();

  size_t left() const { return Now->Fields.size() - Read; }
  uint64_t field();
  uint32_t operandID();
  llvm::Type *use(uint32_t ID, llvm::Type *Wanted);
  /// An operand whose type the record does not give.
  void operand(llvm::Type *Wanted) { use(operandID(), Wanted); }
  /// One with its type, if it is defined later.
  llvm::Type *typedOperand(uint64_t *Number = nullptr);
  void note(std::string Detail, bool OfWriter = false);

  Tables &T;
  llvm::FunctionType &Signature;
  const size_t FirstValue;
  const bool Relative;
  Position Here;
  /// What each use of a later value takes it for.
  std::vector<std::tuple<uint32_t, llvm::Type *, Position>> EarlyUses;
  /// After a record that cannot be read, the values' numbers are not known.
  bool Lost = false;

  /// These describe the present record.
  const Record *Now = nullptr;
  size_t Read = 0;
  bool Flawed = false;
  bool Counts = true;
};

} // namespace dxstep::validate::bitcode

#endif
