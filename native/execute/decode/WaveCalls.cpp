// Operations across the active lanes of a wave or a quad.

#include "execute/decode/Arithmetic.h"
#include "execute/decode/Calls.h"

using namespace llvm;
using namespace dxstep::exec;
namespace ID = llvm::Intrinsic;

using Word = uint64_t;

namespace {
/// The first four are in the order of DXIL's WaveOpKind.
enum class Fold : uint8_t { Sum, Product, Min, Max, And, Or, Xor };

struct Reduction {
  Fold By;
  bool Signed = false;
  /// Each lane gets the result for the lanes before it.
  bool Prefix = false;
};

/// A Reduction in one type.
struct Folder {
  IntegerFn Integer = nullptr;
  FloatFn Float = nullptr;
  unsigned Width;
  /// The result for no lanes; only a prefix needs it.
  Word Identity = 0;

  Folder(Reduction R, Leaf Type);
  Cell operator()(Cell A, Cell B) const {
    return {Float ? fromDouble(Float(toDouble(A.Bits, Width),
                                     toDouble(B.Bits, Width), 0),
                               Width)
                  : Integer(A.Bits, B.Bits, Width).Bits & lowBits(Width),
            static_cast<unsigned>(A.Marks | B.Marks)};
  }
};
} // namespace

Folder::Folder(Reduction R, Leaf Type) : Width(Type.Width) {
  static constexpr unsigned Opcodes[] = {
      Instruction::Add, Instruction::Mul, 0, 0, Instruction::And,
      Instruction::Or,  Instruction::Xor};
  bool Extreme = R.By == Fold::Min || R.By == Fold::Max;
  Integer = Extreme ? integerExtreme(R.By == Fold::Max, R.Signed)
                    : integerOperator(Opcodes[to_underlying(R.By)]);
  if (Type.Kind == Leaf::Float)
    Float = Extreme ? floatExtreme(R.By == Fold::Max)
                    : floatOperator(R.By == Fold::Sum ? Instruction::FAdd
                                                      : Instruction::FMul);
  if (R.By == Fold::Product)
    Identity = Float ? fromDouble(1, Width) : 1;
  if (R.By == Fold::And)
    Identity = lowBits(Width);
}

static std::optional<Reduction> reductionOf(const Builtin &B) {
  if (B.Code == Op::WaveActiveOp || B.Code == Op::WavePrefixOp)
    return Reduction{static_cast<Fold>(B.number(1) % 4), B.number(2) == 0,
                     B.Code == Op::WavePrefixOp};
  if (B.Code == Op::WaveActiveBit)
    return Reduction{
        std::array{Fold::And, Fold::Or, Fold::Xor}[B.number(1) % 3]};
  static constexpr std::pair<ID::ID, Reduction> Known[] = {
      {ID::dx_wave_all, {Fold::And}},
      {ID::dx_wave_any, {Fold::Or}},
      {ID::dx_wave_reduce_and, {Fold::And}},
      {ID::dx_wave_reduce_or, {Fold::Or}},
      {ID::dx_wave_reduce_xor, {Fold::Xor}},
      {ID::dx_wave_reduce_max, {Fold::Max, /*Signed=*/true}},
      {ID::dx_wave_reduce_min, {Fold::Min, /*Signed=*/true}},
      {ID::dx_wave_reduce_umax, {Fold::Max}},
      {ID::dx_wave_reduce_umin, {Fold::Min}},
      {ID::dx_wave_reduce_sum, {Fold::Sum}},
      {ID::dx_wave_reduce_usum, {Fold::Sum}},
      {ID::dx_wave_active_countbits, {Fold::Sum}},
      {ID::dx_wave_product, {Fold::Product}},
      {ID::dx_wave_uproduct, {Fold::Product}},
      {ID::dx_wave_prefix_sum, {.By = Fold::Sum, .Prefix = true}},
      {ID::dx_wave_prefix_usum, {.By = Fold::Sum, .Prefix = true}},
      {ID::dx_wave_prefix_bit_count, {.By = Fold::Sum, .Prefix = true}},
      {ID::dx_wave_prefix_product, {.By = Fold::Product, .Prefix = true}},
      {ID::dx_wave_prefix_uproduct, {.By = Fold::Product, .Prefix = true}}};
  for (auto [Which, R] : Known)
    if (Which == B.ID)
      return R;
  return std::nullopt;
}

/// \p Fn gives one lane's result, and may look at all lanes.
template <typename Function> static Slot perLane(Decoder &D, Function Fn) {
  Slot Out = D.fresh(1).front();
  D.emit([=](Wave &W) {
    for (unsigned Lane : W.Active)
      W[Out][Lane] = Fn(W, Lane);
  });
  return Out;
}

static Slot emitReduction(Decoder &D, Reduction R, Leaf Type, Slot In) {
  Slot Out = D.fresh(1).front();
  D.emit([=, Combine = Folder(R, Type)](Wave &W) {
    Cell Total = Combine.Identity;
    for (unsigned Lane : W.Active) {
      W[Out][Lane] = Total;
      Total =
          Lane == W.Active.front() ? W[In][Lane] : Combine(Total, W[In][Lane]);
    }
    if (!R.Prefix)
      for (unsigned Lane : W.Active)
        W[Out][Lane] = Total;
  });
  return Out;
}

/// A lane that is not active has no value to give.
static Cell readLane(Wave &W, Slot Value, Cell From) {
  Cell Result = From.Bits < W.Size ? W[Value][From.Bits] : Cell();
  Result.Marks |= From.Marks | (W.isActive(From.Bits) ? 0 : Undefined);
  return Result;
}

static Slot emitFirstLane(Decoder &D, Slot Value) {
  return perLane(D, [=](Wave &W, unsigned) { return W[Value][W.Active[0]]; });
}

/// Reads lane (own & Keep) ^ Flip.
static Slot emitQuadRead(Decoder &D, Slot Value, unsigned Keep, Slot Flip) {
  D.useQuads();
  return perLane(D, [=](Wave &W, unsigned Lane) {
    Cell Which = W[Flip][Lane];
    return readLane(W, Value, {(Lane & Keep) ^ (Which.Bits & 3), Which.Marks});
  });
}

Slot dxstep::exec::emitDerivative(Decoder &D, Slot Value, unsigned Width,
                                  unsigned Axis, bool Fine) {
  unsigned Keep = Fine ? ~(1U << Axis) : ~3U;
  return emitFloat(D, floatOperator(Instruction::FSub), Width,
                   {emitQuadRead(D, Value, Keep, D.constant(1U << Axis)),
                    emitQuadRead(D, Value, Keep, D.constant(0))});
}

/// Four words with a bit for each lane whose \p Value equals this lane's \p
/// Key.
static Slots emitLaneMask(Decoder &D, Slot Value, Slot Key) {
  return map_to_vector<4>(seq(4U), [&](unsigned Part) {
    return perLane(D, [=](Wave &W, unsigned Lane) {
      Cell Mask(0, W[Key][Lane].Marks);
      for (unsigned Other : W.Active) {
        if (Other / 32 != Part)
          continue;
        Mask.Bits |= Word{W[Value][Other].Bits == W[Key][Lane].Bits}
                     << Other % 32;
        Mask.Marks |= W[Value][Other].Marks;
      }
      return Mask;
    });
  });
}

static Slot emitMultiPrefix(const Builtin &B) {
  static constexpr Fold Kinds[] = {Fold::Sum, Fold::And, Fold::Or, Fold::Xor,
                                   Fold::Product};
  Fold By =
      B.Code == Op::WaveMultiPrefixOp ? Kinds[B.number(5) % 5] : Fold::Sum;
  return perLane(B.D, [Combine = Folder({By}, B.result()), Value = B.one(0),
                       Mask = B.span(1, 4)](Wave &W, unsigned Lane) {
    Cell Total = Combine.Identity;
    for (unsigned Other : W.Active)
      if (Other < Lane && W[Mask[Other / 32]][Lane].Bits >> Other % 32 & 1)
        Total = Combine(Total, W[Value][Other]);
    return Total;
  });
}

static Slot emitQuadVote(const Builtin &B) {
  Decoder &D = B.D;
  IntegerFn Vote =
      integerOperator(B.number(1) ? Instruction::And : Instruction::Or);
  Slot Result = B.one(0);
  for (unsigned Flip = 1; Flip < 4; ++Flip)
    Result = emitInteger(D, Vote, 1, Result,
                         emitQuadRead(D, B.one(0), ~0U, D.constant(Flip)));
  return Result;
}

static Decoded decodeAcrossLanes(const Builtin &B) {
  Decoder &D = B.D;
  auto Each = [&](auto Make) {
    return D.each({B.all(0)}, [&](ArrayRef<Slot> X) { return Make(X[0]); });
  };
  auto Across = [&](unsigned Keep, Slot Flip) {
    return Each([&](Slot X) { return emitQuadRead(D, X, Keep, Flip); });
  };
  if (std::optional<Reduction> R = reductionOf(B))
    return Each([&](Slot X) { return emitReduction(D, *R, B.result(), X); });

  switch (B.Code) {
  case Op::WaveReadLaneFirst:
    return Each([&](Slot X) { return emitFirstLane(D, X); });
  case Op::QuadReadLaneAt:
    return Across(~3U, B.one(1));
  case Op::QuadOp:
    return Across(~0U, D.constant(B.number(1) + 1));
  case Op::QuadVote:
    return Slots{emitQuadVote(B)};
  case Op::WaveMatch:
    return emitLaneMask(D, B.one(0), B.one(0));
  case Op::WaveMultiPrefixOp:
  case Op::WaveMultiPrefixBitCount:
    return Slots{emitMultiPrefix(B)};
  default:
    break;
  }

  switch (B.ID) {
  case ID::dx_wave_getlaneindex:
    return Slots{perLane(D, [](Wave &, unsigned Lane) { return Cell(Lane); })};
  case ID::dx_wave_get_lane_count:
    return Slots{D.perThread(
        [](Machine &M, Thread &) { return Cell(M.Result.WaveSize); })};
  case ID::dx_wave_is_first_lane:
    return Slots{perLane(
        D, [](Wave &W, unsigned Lane) { return Cell(Lane == W.Active[0]); })};
  case ID::dx_wave_ballot:
    return emitLaneMask(D, B.one(0), D.constant(1));
  case ID::dx_wave_all_equal:
    return Each([&](Slot X) {
      Slot Same = D.map(
          [L = B.leaf(0)](Word Own, Word First) {
            return Word{L.Kind == Leaf::Float
                            ? toDouble(Own, L.Width) == toDouble(First, L.Width)
                            : Own == First};
          },
          X, emitFirstLane(D, X));
      return emitReduction(D, {Fold::And}, B.result(), Same);
    });
  case ID::dx_wave_readlane:
    return Each([&](Slot X) {
      return perLane(D, [X, From = B.one(1)](Wave &W, unsigned Lane) {
        return readLane(W, X, W[From][Lane]);
      });
    });
  case ID::dx_quad_read_across_x:
    return Across(~0U, D.constant(1));
  case ID::dx_quad_read_across_y:
    return Across(~0U, D.constant(2));
  case ID::dx_quad_read_across_diagonal:
    return Across(~0U, D.constant(3));
  case ID::dx_ddx_coarse:
  case ID::dx_ddx_fine:
  case ID::dx_ddy_coarse:
  case ID::dx_ddy_fine:
    return Each([&](Slot X) {
      return emitDerivative(D, X, B.result().Width,
                            B.ID == ID::dx_ddy_coarse ||
                                B.ID == ID::dx_ddy_fine,
                            B.ID == ID::dx_ddx_fine || B.ID == ID::dx_ddy_fine);
    });
  default:
    return std::nullopt;
  }
}

/// Whether the call looks at lanes beyond its own quad.
static bool spansWave(const Builtin &B) {
  if (B.ID == ID::dx_wave_getlaneindex || B.ID == ID::dx_wave_get_lane_count)
    return false;
  if (B.ID != ID::not_intrinsic)
    return Intrinsic::getBaseName(B.ID).starts_with("llvm.dx.wave.");
  const dxstep::Operation *Code = dxstep::findOperation(B.Code);
  return Code && Code->Name.starts_with("Wave");
}

Decoded dxstep::exec::decodeWaveCall(const Builtin &B) {
  Decoder &D = B.D;
  D.P.HasWaveOperations |= spansWave(B) || B.ID == ID::dx_wave_getlaneindex;
  if (D.P.Stage != ShaderStage::Pixel || !spansWave(B) ||
      B.Call.getFunction()->hasFnAttribute("waveops-include-helper-lanes"))
    return decodeAcrossLanes(B);
  D.emit([](Wave &W) { W.dismissHelpers(); });
  Decoded Result = decodeAcrossLanes(B);
  D.emit([Values = Result.value_or(Slots())](Wave &W) {
    W.recallHelpers(Values);
  });
  return Result;
}
