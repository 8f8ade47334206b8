// DXIL's operations. LLVM's own list holds only those that it can emit.

#ifndef DXSTEP_DXIL_OPERATIONS_H
#define DXSTEP_DXIL_OPERATIONS_H

#include "dxil/Flags.h"
#include "llvm/TargetParser/Triple.h"
#include <optional>

namespace dxstep {

namespace opcodes {
enum Opcode : uint32_t {
#define OP(Number, Name, ...) Name = Number,
#include "dxil/Operations.def"
  None = UINT32_MAX
};
} // namespace opcodes

/// Operands in a row that have one purpose, such as four coordinates.
struct OperandGroup {
  llvm::StringRef Name;
  /// One of the letters that Operations.def explains.
  char Type;
  unsigned Count;

  /// A buffer's offset is a single number.
  bool isTexelOffset() const { return Name == "offset" && Count == 3; }
};

struct Operation {
  enum class Returns : uint8_t {
    Nothing,
    /// One value of the overload's type.
    Same,
    Bool,
    Short,
    Int,
    Long,
    Half,
    Float,
    Double,
    Handle,
    NodeHandle,
    RecordHandle,
    /// Four values of the overload's type, and a status.
    Texel,
    /// As many values of the overload's type as a cbuffer's row holds.
    Row,
    FourSame,
    Dimensions,
    SamplePosition,
    LaneMask,
    TwoInts,
    IntAndCarry,
    DoubleHalves,
  };
  /// The function's attribute: readnone, readonly, none, noduplicate, noreturn.
  enum class Effect : uint8_t { Pure, Reads, Writes, Syncs, Exits };
  /// Whether the result depends on other threads: those of its quad, for a
  /// derivative, or those that are active in its wave.
  enum class Lanes : uint8_t { Alone, Derives, Wave };

  opcodes::Opcode Opcode;
  llvm::StringLiteral Name;
  /// What follows "dx.op." in its function's name, if that is not its own name.
  llvm::StringLiteral Class;
  Returns Result;
  /// Those after the opcode.
  llvm::StringLiteral Operands;
  llvm::StringLiteral Overloads;
  /// A bit for each kind of shader that may use it, by DXIL's numbers.
  uint16_t Stages;
  /// The first shader model that has it is 6.MinorModel.
  uint8_t MinorModel;
  Effect Memory;
  Lanes Needs = Lanes::Alone;
  /// The shader flag that any use of it sets.
  std::optional<Flag> Sets = {};
  llvm::StringLiteral Summary = "";

  /// Such as "sampleBias" or "unary".
  std::string functionName() const;
  llvm::SmallVector<OperandGroup, 8> groups() const;
  /// The group of each operand after the opcode.
  llvm::SmallVector<OperandGroup, 16> operands() const;
  /// The place among a call's arguments of the first operand called \p Name.
  std::optional<unsigned> findOperand(llvm::StringRef Name) const;
  bool allows(llvm::Triple::EnvironmentType Stage) const;
  bool isAtomic() const {
    return Opcode == opcodes::AtomicBinOp ||
           Opcode == opcodes::AtomicCompareExchange;
  }
};

/// Null for a number that is reserved or unknown.
const Operation *findOperation(uint64_t Opcode);

} // namespace dxstep

#endif
