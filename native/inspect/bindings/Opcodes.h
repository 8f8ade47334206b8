// The DXIL operations that the tables look for. LLVM's own list holds only
// those it can emit, and a container may come from DXC.

#ifndef DXSTEP_INSPECT_BINDINGS_OPCODES_H
#define DXSTEP_INSPECT_BINDINGS_OPCODES_H

#include <cstdint>

namespace dxstep::opcodes {

enum : uint32_t {
  Fma = 47,
  Msad = 50,
  CreateHandle = 57,
  CBufferLoadLegacy = 59,
  Sample = 60,
  SampleBias = 61,
  SampleLevel = 62,
  SampleGrad = 63,
  SampleCmp = 64,
  SampleCmpLevelZero = 65,
  TextureLoad = 66,
  BufferLoad = 68,
  CheckAccessFullyMapped = 71,
  AtomicBinOp = 78,
  AtomicCompareExchange = 79,
  CalculateLOD = 81,
  DerivCoarseX = 83,
  DerivFineY = 86,
  InnerCoverage = 92,
  WaveIsFirstLane = 110,
  QuadOp = 123,
  WaveAllBitCount = 135,
  WavePrefixBitCount = 136,
  AttributeAtVertex = 137,
  ViewID = 138,
  CreateHandleForLib = 160,
  WaveMatch = 165,
  WaveMultiPrefixBitCount = 167,
  WriteSamplerFeedback = 174,
  WriteSamplerFeedbackGrad = 177,
  AllocateRayQuery = 178,
  GeometryIndex = 213,
  AnnotateHandle = 216,
  CreateHandleFromBinding = 217,
  CreateHandleFromHeap = 218,
  QuadVote = 222,
  TextureGatherRaw = 223,
  SampleCmpLevel = 224,
  TextureStoreSample = 225,
  SampleCmpGrad = 254,
  SampleCmpBias = 255,
  StartVertexLocation = 256,
  StartInstanceLocation = 257,
  AllocateRayQuery2 = 258,
};

} // namespace dxstep::opcodes

#endif
