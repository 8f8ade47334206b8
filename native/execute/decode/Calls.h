// Decodes calls to intrinsics and to DXIL operations. An operation that means
// the same as an intrinsic is decoded as that intrinsic.

#ifndef DXSTEP_EXECUTE_DECODE_CALLS_H
#define DXSTEP_EXECUTE_DECODE_CALLS_H

#include "execute/decode/Decoder.h"
#include "llvm/IR/IntrinsicsDirectX.h"

namespace dxstep::exec {

/// DXIL's numbers for the operations that no intrinsic stands for. LLVM's own
/// list has only those that it can emit.
enum class Op : uint8_t {
  None = 0,
  IsFinite = 10,
  IsNormal = 11,
  CountBits = 31,
  UDiv = 43,
  Ibfe = 51,
  Ubfe = 52,
  Bfi = 53,
  CreateHandle = 57,
  CBufferLoad = 58,
  CBufferLoadLegacy = 59,
  Sample = 60,
  SampleBias = 61,
  SampleLevel = 62,
  SampleGrad = 63,
  SampleCmp = 64,
  SampleCmpLevelZero = 65,
  TextureLoad = 66,
  TextureStore = 67,
  BufferLoad = 68,
  BufferStore = 69,
  CheckAccessFullyMapped = 71,
  GetDimensions = 72,
  TextureGather = 73,
  TextureGatherCmp = 74,
  AtomicBinOp = 78,
  AtomicCompareExchange = 79,
  Barrier = 80,
  CalculateLOD = 81,
  WaveReadLaneFirst = 118,
  WaveActiveOp = 119,
  WaveActiveBit = 120,
  WavePrefixOp = 121,
  QuadReadLaneAt = 122,
  QuadOp = 123,
  RawBufferLoad = 139,
  RawBufferStore = 140,
  WaveMatch = 165,
  WaveMultiPrefixOp = 166,
  WaveMultiPrefixBitCount = 167,
  AnnotateHandle = 216,
  CreateHandleFromBinding = 217,
  CreateHandleFromHeap = 218,
  Unpack4x8 = 219,
  Pack4x8 = 220,
  IsHelperLane = 221,
  QuadVote = 222,
  SampleCmpLevel = 224,
  BarrierByMemoryType = 244,
  BarrierByMemoryHandle = 245,
};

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

/// The change in a float across its quad, along X (0) or Y (1).
Slot emitDerivative(Decoder &D, Slot Value, unsigned Width, unsigned Axis,
                    bool Fine);

} // namespace dxstep::exec

#endif
