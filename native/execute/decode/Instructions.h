// Decodes the instructions that neither branch nor call.

#ifndef DXSTEP_EXECUTE_DECODE_INSTRUCTIONS_H
#define DXSTEP_EXECUTE_DECODE_INSTRUCTIONS_H

#include "execute/decode/Decoder.h"

namespace dxstep::exec {

Slots decodeValueInstruction(Decoder &D, const llvm::Instruction &I);
Slots decodeMemoryInstruction(Decoder &D, const llvm::Instruction &I);

/// Of a struct, an array or a vector.
uint64_t elementCount(const llvm::Type *Ty);

/// Cuts the bits of \p Value into other pieces, adding zeros if they run out.
Slots repack(Decoder &D, const Slots &Value, const Leaves &From,
             const Leaves &To);

/// The result has one more slot than \p Parts: whether all was mapped.
Slots emitLoad(Decoder &D, Slot Pointer, const Leaves &Parts);
void emitStore(Decoder &D, Slot Pointer, const Leaves &Parts,
               const Slots &Value);
void emitCopy(Decoder &D, Slot To, Slot From, Slot Size);
void emitFill(Decoder &D, Slot To, Slot Byte, Slot Size);
void emitForget(Decoder &D, Slot Pointer);
/// Both return the old value.
Slots emitAtomic(Decoder &D, llvm::AtomicRMWInst::BinOp Op, Slot Pointer,
                 Leaf L, Slot Value);
Slot emitCompareExchange(Decoder &D, Slot Pointer, Leaf L, Slot Expected,
                         Slot Value);

} // namespace dxstep::exec

#endif
