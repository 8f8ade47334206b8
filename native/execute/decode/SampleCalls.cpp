// The sample and gather operations. They differ only in which operands they
// have, and where.

#include "execute/decode/Calls.h"
#include "execute/machine/Texture.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace dxstep::exec;
namespace ID = llvm::Intrinsic;

namespace {
/// After the texture, the sampler and the position, each operand is a letter:
/// Offset, Bias, Level, gradients along X and Y, Reference, Clamp, or the
/// channel to Gather. Z is level 0, and takes no operand; Q and U ask for the
/// level, clamped or unclamped, and K says which by an operand.
struct Form {
  ID::ID Intrinsic;
  StringLiteral Operands;
};

struct Request {
  Slot Texture, Sampler;
  Slots Position, Offset, DX, DY;
  std::optional<Slot> Bias, Level, Reference, Clamp, Channel;
  /// Set if only the level is asked for: whether to clamp it.
  std::optional<bool> Query;
  Leaf Type;
};
} // namespace

static constexpr Form Forms[] = {
    {ID::dx_resource_sample, "O"},
    {ID::dx_resource_sample_clamp, "OC"},
    {ID::dx_resource_samplebias, "BO"},
    {ID::dx_resource_samplebias_clamp, "BOC"},
    {ID::dx_resource_samplegrad, "XYO"},
    {ID::dx_resource_samplegrad_clamp, "XYOC"},
    {ID::dx_resource_samplelevel, "LO"},
    {ID::dx_resource_samplecmp, "RO"},
    {ID::dx_resource_samplecmp_clamp, "ROC"},
    {ID::dx_resource_samplecmplevelzero, "ROZ"},
    {ID::dx_resource_gather, "GO"},
    {ID::dx_resource_gather_cmp, "RGO"},
    {ID::dx_resource_calculate_lod, "Q"},
    {ID::dx_resource_calculate_lod_unclamped, "U"}};

/// The letters of an intrinsic or a DXIL operation; empty if it does not
/// sample.
static std::string findLetters(const Builtin &B) {
  for (const Form &F : Forms)
    if (F.Intrinsic == B.ID)
      return F.Operands.str();
  const dxstep::Operation *Code = dxstep::findOperation(B.Code);
  if (!Code || Code->findOperand("sampler") != 2U)
    return "";
  std::string Letters;
  for (const dxstep::OperandGroup &Group : drop_begin(Code->groups(), 3))
    Letters.append(Group.Count, StringSwitch<char>(Group.Name)
                                    .Case("offset", 'O')
                                    .Case("bias", 'B')
                                    .Case("lod", 'L')
                                    .Case("ddx", 'X')
                                    .Case("ddy", 'Y')
                                    .Case("compareValue", 'R')
                                    .Case("clamp", 'C')
                                    .Case("channel", 'G')
                                    .Case("clamped", 'K'));
  return B.Code == Op::SampleCmpLevelZero ? Letters + "Z" : Letters;
}

static Request readOperands(const Builtin &B, StringRef Letters) {
  Decoder &D = B.D;
  Slot Zero = D.constant(0);
  unsigned Coordinates = B.Code == Op::None           ? 1
                         : B.Code == Op::CalculateLOD ? 3
                                                      : 4;
  // DXIL leaves out an operand by making it undef.
  auto Operand = [&](unsigned N) {
    return B.isGiven(N) ? B.all(N) : Slots{Zero};
  };
  Request R{};
  R.Texture = B.one(0);
  R.Sampler = B.one(1);
  R.Type = B.result();
  unsigned N = 2;
  for (; N < 2 + Coordinates; ++N)
    R.Position.append(Operand(N));
  for (char Letter : Letters) {
    Slots Value = Operand(N);
    if (Letter == 'O' || Letter == 'X' || Letter == 'Y')
      (Letter == 'O' ? R.Offset : Letter == 'X' ? R.DX : R.DY).append(Value);
    else if (Letter == 'L' || Letter == 'Z')
      R.Level = Value.front();
    else if (Letter == 'B')
      R.Bias = Value.front();
    else if (Letter == 'R')
      R.Reference = Value.front();
    else if (Letter == 'G')
      R.Channel = Value.front();
    else if (Letter != 'C')
      R.Query = Letter == 'K' ? B.number(N) : Letter == 'Q';
    else if (B.isGiven(N))
      R.Clamp = Value.front();
    ++N;
  }
  R.Position.resize(3, Zero);
  if (!R.Level && !R.Channel && R.DX.empty())
    for (Slot Coordinate : R.Position) {
      R.DX.push_back(emitDerivative(D, Coordinate, 32, 0, /*Fine=*/false));
      R.DY.push_back(emitDerivative(D, Coordinate, 32, 1, /*Fine=*/false));
    }
  for (Slots *Vector : {&R.Offset, &R.DX, &R.DY})
    Vector->resize(3, Zero);
  return R;
}

/// Writes four channels and the status.
static void runLane(Wave &W, unsigned Lane, const Request &R,
                    const Slots &Out) {
  uint8_t Marks = 0;
  auto Bits = [&](Slot S) {
    Marks |= W[S][Lane].Marks;
    return W[S][Lane].Bits;
  };
  auto Real = [&](Slot S) { return toDouble(Bits(S), 32); };
  auto Vector = [&](const Slots &S) {
    return Vector3{Real(S[0]), Real(S[1]), Real(S[2])};
  };
  const Object &SamplerObject = W.M.Mem.object(Bits(R.Sampler));
  Sampling S{Bits(R.Texture),
             SamplerObject.Bound.Filtering,
             Vector(R.Position),
             {},
             {},
             R.Type};
  if (!S.Filtering)
    return W.M.stop(Ending::Error,
                    "no sampler is bound at " + SamplerObject.At.str());
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    S.Offset[Axis] = static_cast<int32_t>(Bits(R.Offset[Axis]));
  if (R.Reference)
    S.Reference = Real(*R.Reference);

  const Object &Texture = W.M.Mem.object(S.Texture);
  double Level = R.Level ? Real(*R.Level)
                         : levelOfDetail(Texture, Vector(R.DX), Vector(R.DY));
  Level += S.Filtering->Bias + (R.Bias ? Real(*R.Bias) : 0);
  if (R.Clamp)
    Level = std::fmax(Level, Real(*R.Clamp));
  if (R.Query) {
    W[Out[0]][Lane] = {
        fromDouble(*R.Query ? clampLevel(Texture, *S.Filtering, Level) : Level,
                   32),
        Marks};
    return;
  }
  Thread &T = W.Threads[Lane];
  T.Faulted = false;
  for (unsigned I = 0; I < 4; ++I) {
    Cell Value = R.Channel ? gather(W.M, T, S, I, Bits(*R.Channel) % 4)
                           : sample(W.M, T, S, Level, R.Reference ? 0 : I);
    W[Out[I]][Lane] = {Value.Bits, static_cast<unsigned>(Value.Marks | Marks)};
  }
  W[Out[4]][Lane] = {!T.Faulted, Marks};
}

Decoded dxstep::exec::decodeSampleCall(const Builtin &B) {
  const std::string Letters = findLetters(B);
  if (Letters.empty() || B.Code == Op::TextureGatherRaw)
    return std::nullopt;
  Request R = readOperands(B, Letters);
  Slots Out = B.D.fresh(5);
  B.D.emit([R, Out](Wave &W) {
    for (unsigned Lane : W.Active)
      runLane(W, Lane, R, Out);
  });
  return Out;
}
