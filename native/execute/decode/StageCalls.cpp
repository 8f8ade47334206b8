// What vertex and pixel shaders have: inputs, outputs, samples and `discard`.

#include "execute/decode/Arithmetic.h"
#include "execute/decode/Calls.h"
#include "execute/machine/Texture.h"

using namespace llvm;

namespace dxstep::exec {

/// The port that an element's ID, a row and a column from argument \p First
/// name. It is undefined for a row that is not there.
static std::optional<Slot> emitPort(const Builtin &B, const Ports &Side,
                                    unsigned First) {
  const uint64_t ID = B.number(First), Column = B.number(First + 2);
  if (ID >= Side.Elements.size() || Column >= RegisterWidth) {
    B.D.unsupported(Side.Elements.empty()
                        ? "inputs and outputs without a signature, as stock "
                          "LLVM leaves them; --repair adds it"
                        : "an input or output that is not in the signature");
    return std::nullopt;
  }
  return B.D.perValue(
      [Start = Side.Starts[ID] + Column,
       Rows = Side.Elements[ID].rows()](Machine &, Thread &, Cell Row) {
        return Row.Bits < Rows
                   ? Cell(Start + Row.Bits * RegisterWidth, Row.Marks)
                   : Cell(0, Undefined);
      },
      B.one(First + 1));
}

/// The same, if it is known without running the shader.
static std::optional<unsigned> fixedPort(const Builtin &B, const Ports &Side,
                                         unsigned First) {
  if (First + 2 >= B.Args.size() ||
      !all_of(ArrayRef(B.Args).slice(First, 3), IsaPred<ConstantInt>))
    return std::nullopt;
  const uint64_t ID = B.number(First), Row = B.number(First + 1),
                 Column = B.number(First + 2);
  if (ID >= Side.Elements.size() || Row >= Side.Elements[ID].rows() ||
      Column >= RegisterWidth)
    return std::nullopt;
  return Side.Starts[ID] + Row * RegisterWidth + Column;
}

static Slots narrow(const Builtin &B, Slot Word) {
  const Leaf To = B.result();
  if (To.Width >= 32)
    return {Word};
  if (To.Kind == Leaf::Float)
    return {emitFloatCast(B.D, Word, 32, To.Width)};
  return {B.D.map([To](uint64_t A) { return A & lowBits(To.Width); }, Word)};
}

/// \p Read gives a lane's value of a port.
template <typename Fn>
static Slots emitInput(const Builtin &B, unsigned First, Fn Read) {
  const std::optional<Slot> Port = emitPort(B, B.D.P.Inputs, First);
  if (!Port)
    return {};
  const Slot Out = B.D.fresh(1).front();
  B.D.emit([=](Wave &W) {
    for (unsigned Lane : W.Active) {
      const Cell At = W[*Port][Lane];
      W[Out][Lane] = At.Marks & Undefined ? At : Read(W, Lane, At.Bits);
    }
  });
  return narrow(B, Out);
}

static Slots emitLoadInput(const Builtin &B, unsigned First) {
  const Slot Base = B.D.P.FirstInput;
  if (std::optional<unsigned> Port = fixedPort(B, B.D.P.Inputs, First))
    return narrow(B, Base + *Port);
  return emitInput(B, First, [Base](Wave &W, unsigned Lane, unsigned Port) {
    return W[Base + Port][Lane];
  });
}

static Slots emitStoreOutput(const Builtin &B, unsigned First) {
  Decoder &D = B.D;
  const Ports &Side = D.P.Outputs;
  const unsigned Last = B.Args.size() - 1;
  const Leaf From = B.leaf(Last);
  const uint64_t ID = B.number(First);
  Slot Word = B.one(Last);
  if (From.Kind == Leaf::Float && From.Width != 32)
    Word = emitFloatCast(D, Word, From.Width, 32);
  else if (From.Width == 16 && ID < Side.Elements.size() &&
           Side.Elements[ID].Type == dxil::ElementType::I16)
    Word = D.map([](uint64_t A) { return SignExtend64<16>(A) & lowBits(32); },
                 Word);
  if (std::optional<unsigned> Fixed = fixedPort(B, Side, First))
    D.copy({D.P.FirstOutput + *Fixed}, {Word});
  else if (std::optional<Slot> Port = emitPort(B, Side, First))
    D.emit([=, Base = D.P.FirstOutput](Wave &W) {
      for (unsigned Lane : W.Active)
        if (const Cell At = W[*Port][Lane]; !(At.Marks & Undefined))
          W[Base + At.Bits][Lane] = W[Word][Lane];
    });
  return {};
}

static Slots emitEvaluation(const Builtin &B) {
  return emitInput(B, 0,
                   [Code = B.Code, X = B.one(3),
                    Y = B.one(4)](Wave &W, unsigned Lane, unsigned Port) {
                     const uint64_t Given = W[X][Lane].Bits;
                     if (Code == Op::AttributeAtVertex)
                       return W.Covered->atVertex(Port, Given % 3);
                     if (Code == Op::EvalCentroid)
                       return W.Covered->evaluate(Lane, Port, std::nullopt);
                     if (Code == Op::EvalSampleIndex)
                       return W.Covered->evaluate(
                           Lane, Port, samplePosition(W.M.SampleCount, Given));
                     return W.Covered->evaluate(
                         Lane, Port,
                         std::array{SignExtend32<4>(Given),
                                    SignExtend32<4>(W[Y][Lane].Bits)});
                   });
}

/// Until a later step, an evaluation has a value and not the name of an input.
/// That is enough only where the answer is the pixel's centre.
static Slots emitEarlyEvaluation(const Builtin &B) {
  const uint64_t Code = B.number(0);
  B.D.emit([Code](Wave &W) {
    if (W.M.SampleCount > 1 || Code == Op::EvalSnapped ||
        Code == Op::AttributeAtVertex)
      W.M.stop(Ending::Unsupported,
               "the interpreter cannot evaluate this attribute before the step "
               "dxstep-evaluate-attributes");
  });
  return B.all(1);
}

static Slots emitDiscard(const Builtin &B) {
  B.D.emit([Condition = B.one(0)](Wave &W) {
    for (unsigned Lane : W.Active) {
      const Cell On = W[Condition][Lane];
      if (On.Marks)
        W.M.steer(W.Threads[Lane], On.Marks);
      W.Threads[Lane].Helper |= On.Bits != 0;
    }
  });
  return {};
}

/// Of a texture if there is a \p Handle, and else of the render targets.
static Slots emitSamplePosition(Decoder &D, std::optional<Slot> Handle,
                                Slot Index) {
  return map_to_vector<4>(seq(2U), [&](unsigned Axis) {
    return D.perValue(
        [=](Machine &M, Thread &, Cell Texture, Cell Sample) {
          const Buffer *Data = M.Mem.object(Texture.Bits).Bound.Data;
          const uint32_t Count = !Handle ? M.SampleCount
                                 : Data  ? Data->Texture.SampleCount
                                         : 1;
          return floatCell(samplePosition(Count, Sample.Bits)[Axis] / 16.0,
                           Sample.Marks);
        },
        Handle.value_or(D.constant(0)), Index);
  });
}

static Decoded decodePixelCall(const Builtin &B) {
  Decoder &D = B.D;
  if (B.ID == Intrinsic::dx_discard)
    return emitDiscard(B);
  if (B.Call.getCalledFunction()->getName().contains("dxstep.evaluate"))
    return emitEarlyEvaluation(B);
  switch (B.Code) {
  case Op::Discard:
    return emitDiscard(B);
  case Op::EvalSnapped:
  case Op::EvalSampleIndex:
  case Op::EvalCentroid:
  case Op::AttributeAtVertex:
    return emitEvaluation(B);
  case Op::Coverage:
    return Slots{
        D.perThread([](Machine &, Thread &T) { return Cell(T.Coverage); })};
  case Op::SampleIndex:
    return Slots{
        D.perThread([](Machine &, Thread &T) { return Cell(T.Sample); })};
  case Op::RenderTargetGetSampleCount:
    return Slots{
        D.perThread([](Machine &M, Thread &) { return Cell(M.SampleCount); })};
  case Op::RenderTargetGetSamplePosition:
    return emitSamplePosition(D, std::nullopt, B.one(0));
  default:
    return std::nullopt;
  }
}

Decoded decodeStageCall(const Builtin &B) {
  Decoder &D = B.D;
  // Clang's first IR has placeholders, and LLVM's intrinsics keep the opcode.
  const StringRef Name = B.Call.getCalledFunction()->getName();
  if (B.ID == Intrinsic::dx_load_input)
    return emitLoadInput(B, 1);
  if (B.ID == Intrinsic::dx_store_output)
    return emitStoreOutput(B, 1);
  if (B.Code == Op::LoadInput || Name.contains("dxstep.load."))
    return emitLoadInput(B, 0);
  if (B.Code == Op::StoreOutput || Name.contains("dxstep.store."))
    return emitStoreOutput(B, 0);
  switch (B.Code) {
  case Op::IsHelperLane:
    return Slots{
        D.perThread([](Machine &, Thread &T) { return Cell(T.Helper); })};
  case Op::Texture2DMSGetSamplePosition:
    return emitSamplePosition(D, B.one(0), B.one(1));
  case Op::ViewID:
  case Op::StartVertexLocation:
  case Op::StartInstanceLocation:
    return Slots{D.constant(0)};
  default:
    return D.P.Stage == ShaderStage::Pixel ? decodePixelCall(B) : std::nullopt;
  }
}

} // namespace dxstep::exec
