// Dispatches the thread groups, within the budgets.

#include "execute/machine/Machine.h"

using namespace llvm;
using namespace dxstep::exec;

static constexpr size_t MaxNotes = 20;

std::array<uint32_t, 3> Machine::dispatchId(const Thread &T) const {
  std::array<uint32_t, 3> Id = T.InGroup;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Id[Axis] += Group[Axis] * Code.Threads[Axis];
  return Id;
}

void Machine::stop(Ending Why, const Twine &Message) {
  if (stopped())
    return;
  Result.End = Why;
  Result.Reason = {Message.str(), Current};
}

void Machine::overspend() {
  stop(Ending::Limit,
       "the budget of " + Twine(Asked.Budget) + " instructions is used up");
}

void Machine::note(Concern Kind, const Twine &Message) {
  if (Result.Notes.size() < MaxNotes &&
      Noted.insert({Current, to_underlying(Kind)}).second)
    Result.Notes.emplace_back(Kind, Remark{Message.str(), Current});
}

void Machine::steer(Thread &T, uint8_t Marks) {
  T.Steered |= Marks;
  if (T.Helper)
    return;
  Result.Steered |= Marks;
  if (Marks & Undefined)
    note(Concern::UndefinedBranch, "This branch is on an undefined value.");
}

void Machine::runGroup(std::vector<Wave> &Waves) {
  Mem.startGroup();
  bool Waiting = false;
  for (unsigned First = 0; First < groupSize(); First += Result.WaveSize) {
    Wave &W = Waves[First / Result.WaveSize % Waves.size()];
    W.start(First);
    Waiting |= W.run();
  }
  while (std::exchange(Waiting, false)) {
    Mem.passBarrier();
    for (Wave &W : Waves)
      Waiting |= W.run();
  }
}

bool Machine::hasRoomFor(uint64_t NumThreads) {
  uint64_t PerThread =
      uint64_t{Code.NumSlots} * sizeof(Cell) + 2 * Code.Private.Bytes.size();
  if (PerThread * NumThreads > MaxThreadBytes)
    stop(Ending::Limit, "a group needs more than the budget of " +
                            Twine(MaxThreadBytes >> 20) + " MiB of memory");
  return !stopped();
}

void Machine::dispatch() {
  unsigned Width = std::min(Result.WaveSize, groupSize());
  // Without a barrier each wave ends before the next begins, and one serves.
  unsigned NumWaves = Code.HasBarrier ? divideCeil(groupSize(), Width) : 1;
  if (!hasRoomFor(uint64_t{Width} * NumWaves))
    return;
  const std::vector<uint32_t> &Count = Result.After.Dispatch.Groups;
  uint64_t NumGroups = uint64_t{Count[0]} * Count[1] * Count[2];
  if (NumGroups * groupSize() > Asked.Budget)
    return overspend();

  std::vector<Wave> Waves;
  Waves.reserve(NumWaves);
  while (Waves.size() < NumWaves)
    Waves.emplace_back(*this, Width);
  for (uint32_t I = 0; I < NumGroups && !stopped(); ++I) {
    Group = {I % Count[0], I / Count[0] % Count[1], I / Count[0] / Count[1]};
    runGroup(Waves);
  }
}
