// Names the operands of the llvm.dx intrinsics and the dx target types. An
// intrinsic that maps straight to a DXIL operation takes its names from that,
// through LLVM's own table of such pairs.

#include "DXILConstants.h"
#include "dxil/Operations.h"
#include "inspect/hover/Explanation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;

namespace {
template <typename Key> struct Entry {
  Key Name;
  StringLiteral Operands;
  StringLiteral Summary = "";
};
} // namespace

static constexpr Entry<Intrinsic::ID> Intrinsics[] = {
    {Intrinsic::dx_resource_handlefrombinding,
     "space lowerBound rangeSize index name",
     "Makes a handle for one resource of a range of registers. index counts "
     "from the start of the range."},
    {Intrinsic::dx_resource_handlefromimplicitbinding,
     "orderId space rangeSize index name",
     "Makes a handle for a resource that has no register yet. Registers are "
     "given out in the order of orderId."},
    {Intrinsic::dx_resource_getpointer, "handle index",
     "Gives a pointer to an element, or for a cbuffer to a byte offset. "
     "dxil-resource-access replaces its loads and stores."},
    {Intrinsic::dx_resource_getbasepointer, "handle",
     "Gives a pointer to the start of a constant buffer."},
    {Intrinsic::dx_resource_nonuniformindex, "index",
     "Marks an index into an array of resources as one that may differ between "
     "threads."},
    {Intrinsic::dx_resource_load_typedbuffer, "handle index",
     "Reads an element of a typed buffer, and whether its memory is mapped."},
    {Intrinsic::dx_resource_store_typedbuffer, "handle index value",
     "Writes an element of a typed buffer."},
    {Intrinsic::dx_resource_load_rawbuffer, "handle index elementOffset",
     "Reads from a structured or byte-address buffer, and tells whether its "
     "memory is mapped."},
    {Intrinsic::dx_resource_store_rawbuffer, "handle index elementOffset value",
     "Writes to a structured or byte-address buffer."},
    {Intrinsic::dx_resource_load_cbufferrow_2, "handle row",
     "Reads a cbuffer row as two 64-bit values."},
    {Intrinsic::dx_resource_load_cbufferrow_4, "handle row",
     "Reads a cbuffer row as four 32-bit values."},
    {Intrinsic::dx_resource_load_cbufferrow_8, "handle row",
     "Reads a cbuffer row as eight 16-bit values."},
    {Intrinsic::dx_resource_updatecounter, "handle direction",
     "Moves a structured buffer's hidden counter by one."},
    {Intrinsic::dx_resource_getdimensions_x, "handle",
     "Gives the length of a buffer."},
    {Intrinsic::dx_resource_getdimensions_xy, "handle",
     "Gives the width and height of a texture."},
    {Intrinsic::dx_resource_getdimensions_levels_xy, "handle mipLevel",
     "Gives the width and height of a mip level, and the number of levels."},
    {Intrinsic::dx_resource_sample, "texture sampler coord offset"},
    {Intrinsic::dx_resource_sample_clamp, "texture sampler coord offset clamp"},
    {Intrinsic::dx_resource_samplebias, "texture sampler coord bias offset"},
    {Intrinsic::dx_resource_samplebias_clamp,
     "texture sampler coord bias offset clamp"},
    {Intrinsic::dx_resource_samplegrad, "texture sampler coord ddx ddy offset"},
    {Intrinsic::dx_resource_samplegrad_clamp,
     "texture sampler coord ddx ddy offset clamp"},
    {Intrinsic::dx_resource_samplelevel, "texture sampler coord lod offset"},
    {Intrinsic::dx_resource_samplecmp,
     "texture sampler coord compareValue offset"},
    {Intrinsic::dx_resource_samplecmp_clamp,
     "texture sampler coord compareValue offset clamp"},
    {Intrinsic::dx_resource_samplecmplevelzero,
     "texture sampler coord compareValue offset"},
    {Intrinsic::dx_resource_load_level, "texture coord mipLevel offset",
     "Reads one texel, without a sampler."},
    {Intrinsic::dx_resource_calculate_lod, "texture sampler coord"},
    {Intrinsic::dx_resource_calculate_lod_unclamped, "texture sampler coord"},
    {Intrinsic::dx_resource_gather, "texture sampler coord channel offset"},
    {Intrinsic::dx_resource_gather_cmp,
     "texture sampler coord compareValue channel offset"},
    {Intrinsic::dx_resource_casthandle, "handle",
     "Stands between a typed handle and a %dx.types.Handle while dxil-op-lower "
     "works."},
    {Intrinsic::dx_load_input, "sigPoint inputId rowIndex colIndex gsVertex",
     "Reads an input of the shader."},
    {Intrinsic::dx_store_output,
     "sigPoint outputId rowIndex colIndex gsVertex value",
     "Writes an output of the shader."},
    {Intrinsic::dx_interlocked_add, "address value"},
    {Intrinsic::dx_interlocked_or, "address value"},
    {Intrinsic::dx_uclamp, "value min max"},
    {Intrinsic::dx_sclamp, "value min max"},
    {Intrinsic::dx_nclamp, "value min max"},
    {Intrinsic::dx_lerp, "from to amount"},
    {Intrinsic::dx_step, "edge value"},
};

static constexpr Entry<StringLiteral> Types[] = {
    {"dx.TypedBuffer", "element isWriteable isROV isSigned",
     "The handle of a Buffer or RWBuffer, whose elements the hardware converts "
     "from the view's format."},
    {"dx.RawBuffer", "element isWriteable isROV",
     "The handle of a structured buffer, or with i8 for its element, of a "
     "byte-address buffer."},
    {"dx.Texture", "element isWriteable isROV isSigned kind",
     "The handle of a texture."},
    {"dx.MSTexture", "element isWriteable sampleCount isSigned kind",
     "The handle of a multisampled texture."},
    {"dx.FeedbackTexture", "feedbackType kind",
     "The handle of a texture that records what was sampled."},
    {"dx.CBuffer", "layout", "The handle of a constant buffer."},
    {"dx.Sampler", "samplerType", "The handle of a sampler."},
    {"dx.Padding", "bytes", "Bytes that cbuffer packing leaves unused."},
    {"dx.Layout", "struct size offset*64",
     "A struct with its size and its members' offsets, as LLVM 21 wrote "
     "cbuffers."},
};

static std::optional<dxil::OpCode> findDirectOp(Intrinsic::ID ID) {
  static constexpr std::pair<Intrinsic::ID, dxil::OpCode> Pairs[] = {
#define DXIL_OP_INTRINSIC(Op, Intrinsic, ...) {Intrinsic, Op},
#include "DXILOperation.inc"
  };
  for (auto [Source, Op] : Pairs)
    if (Source == ID)
      return Op;
  return std::nullopt;
}

std::optional<OperationNote> dxstep::describeIntrinsic(const CallBase &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if (ID == Intrinsic::not_intrinsic)
    return std::nullopt;
  StringRef Name = Intrinsic::getBaseName(ID);
  if (!Name.starts_with("llvm.dx."))
    return std::nullopt;
  for (const auto &Known : Intrinsics)
    if (Known.Name == ID)
      return OperationNote{Name.str(), Known.Summary.str(),
                           Known.Operands.str()};

  OperationNote Note{Name.str(), "", Call.arg_size() == 1 ? "value" : "a b c"};
  if (std::optional<dxil::OpCode> Op = findDirectOp(ID)) {
    OperationNote Lowered =
        describeOperation(*findOperation(to_underlying(*Op)));
    Note.Summary = formatv("dxil-op-lower turns it into {0}, opcode {1}.",
                           Lowered.Title, to_underlying(*Op));
    Note.Operands = Lowered.Operands;
  }
  return Note;
}

std::optional<OperationNote> dxstep::describeTargetType(StringRef Name) {
  for (const auto &Known : Types)
    if (Known.Name == Name)
      return OperationNote{Name.str(), Known.Summary.str(),
                           Known.Operands.str()};
  return std::nullopt;
}
