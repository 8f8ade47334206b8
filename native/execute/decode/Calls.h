// Decodes calls to intrinsics and to DXIL operations. An operation that means
// the same as an intrinsic is decoded as that intrinsic.

#ifndef DXSTEP_EXECUTE_DECODE_CALLS_H
#define DXSTEP_EXECUTE_DECODE_CALLS_H

#include "dxil/Operations.h"
#include "execute/decode/Decoder.h"
#include "llvm/IR/IntrinsicsDirectX.h"

namespace dxstep::exec {

using Op = opcodes::Opcode;

struct Builtin {
  Decoder &D;
  const llvm::CallInst &Call;
  /// At most one of these is set.
  llvm::Intrinsic::ID ID = llvm::Intrinsic::not_intrinsic;
  Op Code = Op::None;
  /// Without a DXIL operation's opcode.
  llvm::SmallVector<const llvm::Value *, 8> Args;

  /// An argument that the call lacks is undefined.
  Slots all(unsigned N) const;
  Slot one(unsigned N) const { return all(N).front(); }
  /// The scalars of \p Count arguments in a row.
  Slots span(unsigned First, unsigned Count) const;
  /// An argument that has to be a constant.
  uint64_t number(unsigned N) const;
  bool isGiven(unsigned N) const;
  /// The first scalar of an argument, and of the result.
  Leaf leaf(unsigned N) const;
  Leaf result() const;
};

/// Empty if the call is not of that group.
using Decoded = std::optional<Slots>;

Slots decodeBuiltin(Decoder &D, const llvm::CallInst &Call);
Decoded decodeFloatCall(const Builtin &B);
Decoded decodeIntegerCall(const Builtin &B);
Decoded decodeVectorCall(const Builtin &B);
Decoded decodeWaveCall(const Builtin &B);
Decoded decodeHandleCall(const Builtin &B);
Decoded decodeResourceCall(const Builtin &B);
Decoded decodeSampleCall(const Builtin &B);
Decoded decodeStageCall(const Builtin &B);

/// The change in a float across its quad, along X (0) or Y (1).
Slot emitDerivative(Decoder &D, Slot Value, unsigned Width, unsigned Axis,
                    bool Fine);

} // namespace dxstep::exec

#endif
