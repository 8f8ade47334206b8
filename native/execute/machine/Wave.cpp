// Runs a wave's operations, and chooses the lanes that run next.

#include "execute/machine/Wave.h"
#include "execute/machine/Machine.h"

using namespace llvm;
using namespace dxstep::exec;

static constexpr uint32_t Returned = ~0U;

Wave::Wave(Machine &M, unsigned NumLanes)
    : M(M), Threads(NumLanes), Width(NumLanes),
      Cells(size_t{M.Code.NumSlots} * NumLanes) {
  for (auto [S, Value] : M.Code.Constants)
    std::fill_n((*this)[S], Width, Value);
}

bool Wave::isActive(uint64_t Lane) const {
  if (Active.size() == Size)
    return Lane < Size;
  return std::binary_search(Active.begin(), Active.end(), Lane);
}

/// The thread that is \p Position lanes into its group.
static std::array<uint32_t, 3> threadAt(const Program &P, uint32_t Position) {
  auto [X, Y, Z] = P.Threads;
  if (!P.SquareQuads || X % 2 || Y % 2)
    return {Position % X, Position / X % Y, Position / (X * Y)};
  uint32_t Quad = Position % (X * Y) / 4;
  return {Quad % (X / 2) * 2 + Position % 2,
          Quad / (X / 2) * 2 + Position / 2 % 2, Position / (X * Y)};
}

void Wave::restart(unsigned NumLanes) {
  const Program &P = M.Code;
  Size = NumLanes;
  Active.clear();
  for (unsigned Lane = 0; Lane < Size; ++Lane) {
    Thread &T = Threads[Lane];
    T.Index = Lane;
    T.Steered = 0;
    T.Watched = T.Helper = false;
    if (!P.Private.Bytes.empty())
      T.Private = P.Private;
    Active.push_back(Lane);
  }
  for (Slot Port = 0; Port < P.Outputs.Size; ++Port)
    std::fill_n((*this)[P.FirstOutput + Port], Size, Cell(0, Undefined));
  M.spend(Size * (P.Private.Bytes.size() / 64));
  Frames.assign(1, {Active, Returned});
  PC = 0;
}

void Wave::start(unsigned FirstLane) {
  const Program &P = M.Code;
  restart(std::min(Width, M.groupSize() - FirstLane));
  for (unsigned Lane : Active) {
    Thread &T = Threads[Lane];
    T.InGroup = threadAt(P, FirstLane + Lane);
    T.Index = T.InGroup[0] +
              P.Threads[0] * (T.InGroup[1] + P.Threads[1] * T.InGroup[2]);
    T.Watched = M.Asked.Watched == M.dispatchId(T);
  }
}

bool Wave::run() {
  const Operation *Code = M.Code.Code.data();
  Paused = Frames.empty();
  while (!Paused && !M.stopped()) {
    const Operation &Op = Code[PC++];
    M.begin(Op, Active.size());
    Op.Run(*this);
  }
  return !Frames.empty() && !M.stopped();
}

void Wave::branch() {
  Frame &Top = Frames.back();
  PC = Returned;
  for (unsigned Lane : Top.Callers)
    PC = std::min(PC, Threads[Lane].Next);
  if (PC == Returned) {
    Active = std::move(Top.Callers);
    PC = Top.ReturnTo;
    Frames.pop_back();
    Paused = Frames.empty();
    return;
  }
  Active.clear();
  for (unsigned Lane : Top.Callers)
    if (Threads[Lane].Next == PC)
      Active.push_back(Lane);
}

void Wave::jump(Label To) {
  uint32_t Place = M.Code.Labels[To];
  if (Active.size() == Frames.back().Callers.size()) {
    PC = Place;
    return;
  }
  for (unsigned Lane : Active)
    Threads[Lane].Next = Place;
  branch();
}

void Wave::call(Label Callee) {
  Frames.push_back({Active, PC});
  PC = M.Code.Labels[Callee];
}

void Wave::leaveFunction() {
  for (unsigned Lane : Active)
    Threads[Lane].Next = Returned;
  branch();
}

void Wave::waitAtBarrier() {
  if (Active.size() != Size)
    M.note(Concern::DivergentBarrier,
           "Only some of the threads of a wave reach this barrier.");
  Paused = true;
}

void Wave::dismissHelpers() {
  WithHelpers = Active;
  erase_if(Active, [&](unsigned Lane) { return Threads[Lane].Helper; });
  if (Active.empty())
    Active = WithHelpers;
}

void Wave::recallHelpers(const Slots &Results) {
  for (unsigned Lane : WithHelpers)
    if (!isActive(Lane))
      for (Slot S : Results)
        (*this)[S][Lane] = (*this)[S][Active.front()];
  Active = WithHelpers;
}
