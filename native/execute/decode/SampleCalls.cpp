// The sample and gather operations. They differ only in which operands they
// have, and where.

#include "execute/decode/Calls.h"
#include "execute/machine/Sampling.h"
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
  /// The gradients are the position's, across the quad.
  bool Derives = false;
  bool Raw = false;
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
  R.Position.resize(4, Zero);
  R.Raw = B.Code == Op::TextureGatherRaw;
  R.Derives = !R.Level && !R.Channel && !R.Raw && R.DX.empty();
  if (R.Derives)
    D.useQuads();
  for (Slots *Vector : {&R.Offset, &R.DX, &R.DY})
    Vector->resize(3, Zero);
  return R;
}

namespace {
/// Carries out a Request for the lanes of a wave in turn.
class Sampled {
public:
  Sampled(Wave &W, const Request &R) : W(W), R(R) {}
  /// Writes four channels and the status.
  void runLane(unsigned Next, const Slots &Out);

private:
  uint64_t bits(Slot S) {
    Marks |= W[S][Lane].Marks;
    return W[S][Lane].Bits;
  }
  double real(Slot S) { return toDouble(bits(S), 32); }
  bool chooseTexture();
  double quadLevel();
  double chooseLevel(const Vector4 &Position);

  Wave &W;
  const Request &R;
  unsigned Lane = 0;
  uint8_t Marks = 0;
  std::pair<uint64_t, uint64_t> Handles;
  const Sampler *With = nullptr;
  std::optional<SampledTexture> Texture;
  /// The first lane of the quad whose level is known.
  std::optional<unsigned> Quad;
  double QuadLevel = 0;
  uint8_t QuadMarks = 0;
};
} // namespace

bool Sampled::chooseTexture() {
  const std::pair Wanted(bits(R.Texture), bits(R.Sampler));
  if (Texture && Wanted == Handles)
    return true;
  Handles = Wanted;
  Quad.reset();
  const Object &Given = W.M.Mem.object(Wanted.second);
  With = Given.Bound.Filtering;
  if (With)
    Texture.emplace(W.M, Wanted.first, *With, R.Type);
  else
    W.M.stop(Ending::Error, "no sampler is bound at " + Given.At.str());
  return !W.M.stopped();
}

/// From coarse derivatives. As on a device, a lane that is not active gives
/// whatever it last held.
double Sampled::quadLevel() {
  if (const unsigned First = Lane & ~3U; Quad != First) {
    Quad = First;
    QuadMarks = 0;
    std::array<Vector4, 3> At{};
    for (unsigned I = 0; I < 3; ++I) {
      QuadMarks |= W.isActive(First + I) ? 0 : Undefined;
      for (unsigned Axis = 0; Axis < 3; ++Axis) {
        const Cell Given = W[R.Position[Axis]][std::min(First + I, W.Size - 1)];
        At[I][Axis] = toDouble(Given.Bits, 32);
        QuadMarks |= Given.Marks;
      }
    }
    auto Toward = [&](const Vector4 &Other) {
      return Vector3{Other[0] - At[0][0], Other[1] - At[0][1],
                     Other[2] - At[0][2]};
    };
    QuadLevel = Texture->levelOfDetail(At[0], Toward(At[1]), Toward(At[2]));
  }
  Marks |= QuadMarks;
  return QuadLevel;
}

double Sampled::chooseLevel(const Vector4 &Position) {
  auto Vector = [&](const Slots &S) {
    return Vector3{real(S[0]), real(S[1]), real(S[2])};
  };
  double Level = R.Level     ? real(*R.Level)
                 : R.Derives ? quadLevel()
                             : Texture->levelOfDetail(Position, Vector(R.DX),
                                                      Vector(R.DY));
  Level += With->Bias + (R.Bias ? real(*R.Bias) : 0);
  return R.Clamp ? std::fmax(Level, real(*R.Clamp)) : Level;
}

void Sampled::runLane(unsigned Next, const Slots &Out) {
  Lane = Next;
  Marks = 0;
  if (!chooseTexture())
    return;
  Sampling S;
  for (unsigned Axis = 0; Axis < 4; ++Axis)
    S.Position[Axis] = real(R.Position[Axis]);
  // A gather's offsets have six bits, and those of a sample four.
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    S.Offset[Axis] =
        SignExtend32(bits(R.Offset[Axis]), R.Channel || R.Raw ? 6 : 4);
  if (R.Reference)
    S.Reference = real(*R.Reference);
  if (R.Channel)
    S.Channel = bits(*R.Channel) % 4;
  if (R.Query) {
    const double Level = chooseLevel(S.Position);
    W[Out[0]][Lane] =
        floatCell(*R.Query ? Texture->clampLevel(Level) : Level, Marks);
    return;
  }

  Thread &T = W.Threads[Lane];
  T.Faulted = false;
  if (R.Raw) {
    for (auto [To, Value] : zip(Out, Texture->gatherRaw(T, S)))
      W[To][Lane] = Cell(Value.Bits, Value.Marks | Marks);
  } else {
    const Texel Found = R.Channel
                            ? Texture->gather(T, S)
                            : Texture->sample(T, S, chooseLevel(S.Position));
    for (unsigned I = 0; I < 4; ++I)
      W[Out[I]][Lane] = Cell(R.Type.Kind == Leaf::Float
                                 ? fromDouble(Found.Channels[I], R.Type.Width)
                                 : static_cast<uint64_t>(Found.Channels[I]),
                             Found.Marks | Marks);
  }
  W[Out[4]][Lane] = {!T.Faulted, Marks};
}

Decoded dxstep::exec::decodeSampleCall(const Builtin &B) {
  const std::string Letters = findLetters(B);
  if (Letters.empty())
    return std::nullopt;
  Request R = readOperands(B, Letters);
  Slots Out = B.D.fresh(5);
  B.D.emit([R, Out](Wave &W) {
    Sampled All(W, R);
    for (unsigned Lane : W.Active)
      if (!W.M.stopped())
        All.runLane(Lane, Out);
  });
  return Out;
}
