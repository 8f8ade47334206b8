// Names the dx.op calls and their operands. Opcodes come from LLVM's table.
// That has no operand names, so those are listed here for each class of
// operations, which is the word after "dx.op." in the callee's name.

#include "inspect/hover/Explanation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;
using namespace dxstep;

namespace {
struct OpClass {
  StringLiteral Name;
  StringLiteral Operands;
  StringLiteral Summary = "";
};
} // namespace

/// A class that is not here takes nothing, or a single value.
static constexpr OpClass Classes[] = {
    {"annotateHandle", "handle props",
     "Attaches the resource's type to a handle, which every access needs from "
     "shader model 6.6 on."},
    {"atomicBinOp", "handle atomicOp coord*3 value",
     "Combines a value with an element in one indivisible step, and returns "
     "the old element."},
    {"atomicCompareExchange", "handle coord*3 compareValue value",
     "Replaces an element if it equals compareValue, in one indivisible step, "
     "and returns the old element."},
    {"attributeAtVertex", "inputId rowIndex colIndex vertex",
     "Reads an input as one vertex has it, without interpolation."},
    {"barrier", "barrierMode",
     "Orders memory accesses, and may wait for the whole thread group."},
    {"binary", "a b"},
    {"binaryWithCarryOrBorrow", "a b"},
    {"binaryWithTwoOuts", "a b"},
    {"bufferLoad", "handle index elementOffset",
     "Reads four values and a status from a buffer."},
    {"bufferStore", "handle index elementOffset value*4 mask",
     "Writes up to four values to a buffer."},
    {"bufferUpdateCounter", "handle direction",
     "Moves a structured buffer's hidden counter by one."},
    {"calculateLOD", "texture sampler coord*3 clamped",
     "Gives the mip level that sampling would use."},
    {"cbufferLoad", "handle byteOffset alignment",
     "Reads one value of a cbuffer."},
    {"cbufferLoadLegacy", "handle row", "Reads one 16-byte row of a cbuffer."},
    {"checkAccessFullyMapped", "status",
     "Tells whether the access that gave this status touched only mapped "
     "tiles."},
    {"createHandle", "resourceClass rangeId index nonUniformIndex",
     "Makes a handle. rangeId is the ID of a metadata record, and index is the "
     "register."},
    {"createHandleFromBinding", "bind index nonUniformIndex",
     "Makes a handle from a range of registers. index is the register, not the "
     "place in the range."},
    {"createHandleFromHeap", "index isSampler nonUniformIndex",
     "Makes a handle from a place in a descriptor heap."},
    {"cutStream", "stream"},
    {"discard", "condition", "Drops the pixel if the condition holds."},
    {"dispatchMesh", "groupsX groupsY groupsZ payload"},
    {"domainLocation", "component"},
    {"dot2", "ax ay bx by"},
    {"dot2AddHalf", "accumulator ax ay bx by"},
    {"dot3", "ax ay az bx by bz"},
    {"dot4", "ax ay az aw bx by bz bw"},
    {"dot4AddPacked", "accumulator a b"},
    {"emitIndices", "primitive vertex*3"},
    {"emitStream", "stream"},
    {"emitThenCutStream", "stream"},
    {"evalCentroid", "inputId rowIndex colIndex"},
    {"evalSampleIndex", "inputId rowIndex colIndex sample"},
    {"evalSnapped", "inputId rowIndex colIndex offsetX offsetY"},
    {"flattenedThreadIdInGroup", "", "Reads SV_GroupIndex."},
    {"getDimensions", "handle mipLevel",
     "Gives the size of a buffer or texture."},
    {"groupId", "component", "Reads a component of SV_GroupID."},
    {"loadInput", "inputId rowIndex colIndex gsVertex",
     "Reads one component of an element of the input signature."},
    {"loadOutputControlPoint", "inputId rowIndex colIndex controlPoint"},
    {"loadPatchConstant", "inputId rowIndex colIndex"},
    {"makeDouble", "low high"},
    {"pack4x8", "packMode x y z w"},
    {"quadOp", "value quadOp",
     "Reads the value from a neighbour in the 2 by 2 quad."},
    {"quadReadLaneAt", "value lane"},
    {"quadVote", "condition voteOp"},
    {"quaternary", "width offset value replaced"},
    {"rawBufferLoad", "handle index elementOffset mask alignment",
     "Reads up to four values and a status. index counts elements in a "
     "structured buffer and bytes in a byte-address buffer."},
    {"rawBufferStore", "handle index elementOffset value*4 mask alignment",
     "Writes up to four values. index counts elements in a structured buffer "
     "and bytes in a byte-address buffer."},
    {"renderTargetGetSamplePosition", "sample"},
    {"sample", "texture sampler coord*4 offset*3 clamp",
     "Samples a texture, at a mip level chosen from derivatives."},
    {"sampleBias", "texture sampler coord*4 offset*3 bias clamp",
     "Samples a texture, with a bias added to the mip level."},
    {"sampleCmp", "texture sampler coord*4 offset*3 compareValue clamp",
     "Compares texels with a value, and filters the results."},
    {"sampleCmpBias",
     "texture sampler coord*4 offset*3 compareValue bias clamp"},
    {"sampleCmpGrad",
     "texture sampler coord*4 offset*3 compareValue ddx*3 ddy*3 clamp"},
    {"sampleCmpLevel", "texture sampler coord*4 offset*3 compareValue lod"},
    {"sampleCmpLevelZero", "texture sampler coord*4 offset*3 compareValue",
     "Compares texels of mip level 0 with a value, and filters the results."},
    {"sampleGrad", "texture sampler coord*4 offset*3 ddx*3 ddy*3 clamp",
     "Samples a texture, at a mip level chosen from the given gradients."},
    {"sampleLevel", "texture sampler coord*4 offset*3 lod",
     "Samples a texture at the given mip level."},
    {"setMeshOutputCounts", "vertices primitives"},
    {"storeOutput", "outputId rowIndex colIndex value",
     "Writes one component of an element of the output signature."},
    {"storePatchConstant", "outputId rowIndex colIndex value"},
    {"storePrimitiveOutput", "outputId rowIndex colIndex value primitive"},
    {"storeVertexOutput", "outputId rowIndex colIndex value vertex"},
    {"tertiary", "a b c"},
    {"texture2DMSGetSamplePosition", "texture sample"},
    {"textureGather", "texture sampler coord*4 offset*2 channel",
     "Reads one channel of the four texels that filtering would use."},
    {"textureGatherCmp",
     "texture sampler coord*4 offset*2 channel compareValue",
     "Compares each of the four texels that filtering would use with a value."},
    {"textureGatherRaw", "texture sampler coord*4 offset*2"},
    {"textureLoad", "texture mipLevelOrSample coord*3 offset*3",
     "Reads one texel and a status, without a sampler."},
    {"textureStore", "texture coord*3 value*4 mask", "Writes one texel."},
    {"textureStoreSample", "texture coord*3 value*4 mask sample"},
    {"threadId", "component", "Reads a component of SV_DispatchThreadID."},
    {"threadIdInGroup", "component", "Reads a component of SV_GroupThreadID."},
    {"unpack4x8", "unpackMode packed"},
    {"waveActiveBallot", "condition",
     "Gives a bit for each lane in which the condition holds."},
    {"waveActiveBit", "value bitOp",
     "Combines the value's bits over the active lanes."},
    {"waveActiveOp", "value waveOp signedness",
     "Combines the value over the active lanes."},
    {"waveAllOp", "condition"},
    {"waveAllTrue", "condition"},
    {"waveAnyTrue", "condition"},
    {"waveMultiPrefixBitCount", "condition laneMask*4"},
    {"waveMultiPrefixOp", "value laneMask*4 prefixOp signedness"},
    {"wavePrefixOp", "value waveOp signedness",
     "Combines the value over the active lanes before this one."},
    {"waveReadLaneAt", "value lane", "Reads the value as another lane has it."},
};

StringRef dxstep::getDXILOpName(uint64_t Opcode) {
  switch (Opcode) {
#define DXIL_OPCODE(Number, Name)                                              \
  case Number:                                                                 \
    return #Name;
#include "DXILOperation.inc"
  // LLVM lacks these, and they share their class with other operations.
  case 43:
    return "UDiv";
  case 45:
    return "USubb";
  case 50:
    return "Msad";
  case 51:
    return "Ibfe";
  case 52:
    return "Ubfe";
  case 53:
    return "Bfi";
  default:
    return "";
  }
}

std::optional<OperationNote> dxstep::describeDXILOpClass(StringRef Class) {
  for (const OpClass &Entry : Classes)
    if (Entry.Name.equals_insensitive(Class))
      return OperationNote{Class.str(), Entry.Summary.str(),
                           Entry.Operands.str()};
  return std::nullopt;
}

std::optional<OperationNote> dxstep::describeDXILOp(const CallBase &Call) {
  StringRef Callee = Call.getCalledOperand()->getName();
  if (!Callee.consume_front("dx.op.") || Call.arg_empty())
    return std::nullopt;
  StringRef Class = Callee.split('.').first;
  const auto *Opcode = dyn_cast<ConstantInt>(Call.getArgOperand(0));
  if (!Opcode || Class.empty())
    return std::nullopt;

  OperationNote Note = describeDXILOpClass(Class).value_or(
      OperationNote{"", "", Call.arg_size() == 2 ? "value" : ""});
  Note.Title = getDXILOpName(Opcode->getLimitedValue());
  // An operation that is alone in its class has the class's name.
  if (Note.Title.empty())
    Note.Title = toUpper(Class.front()) + Class.drop_front().str();
  return Note;
}
