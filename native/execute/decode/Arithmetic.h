// Scalar arithmetic, shared by instructions, intrinsics, atomics and waves.

#ifndef DXSTEP_EXECUTE_DECODE_ARITHMETIC_H
#define DXSTEP_EXECUTE_DECODE_ARITHMETIC_H

#include "execute/decode/Decoder.h"

namespace dxstep::exec {

/// Integers are kept zero-extended; the result need not be.
using IntegerFn = Cell (*)(uint64_t A, uint64_t B, unsigned Width);
/// Floats are computed as doubles and rounded once, which for the basic
/// operations on halves and floats gives the correctly rounded result.
using FloatFn = double (*)(double A, double B, double C);

/// For an instruction's opcode; null if it is not of that kind.
IntegerFn integerOperator(unsigned Opcode);
FloatFn floatOperator(unsigned Opcode);
IntegerFn integerExtreme(bool Max, bool Signed);
/// Gives the other operand if one is NaN.
FloatFn floatExtreme(bool Max);

Slot emitInteger(Decoder &D, IntegerFn Fn, unsigned Width, Slot A, Slot B);
/// Takes one to three operands, and the current instruction's fast-math flags.
Slot emitFloat(Decoder &D, FloatFn Fn, unsigned Width,
               llvm::ArrayRef<Slot> Operands);
Slot emitFloatCast(Decoder &D, Slot Value, unsigned From, unsigned To);
/// Saturates as D3D does. \p Beyond marks a value that is out of range.
Slot emitFloatToInteger(Decoder &D, Slot Value, unsigned From, unsigned To,
                        bool Signed, uint8_t Beyond);
Slot emitSelect(Decoder &D, Slot Condition, Slot IfTrue, Slot IfFalse);

/// The mark for a NaN or an infinity at the current instruction.
uint8_t nonFiniteMark(const Decoder &D);

/// Whether the interpreter can compute with the scalars of \p Ty.
bool isNative(const llvm::Type *Ty);

} // namespace dxstep::exec

#endif
