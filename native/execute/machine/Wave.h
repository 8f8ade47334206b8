// The threads that run in lockstep, and how they part and meet again.
//
// After a branch the lanes at the earliest place in the code run, and the rest
// wait. The decoder orders blocks so that this reconverges as HLSL asks.

#ifndef DXSTEP_EXECUTE_MACHINE_WAVE_H
#define DXSTEP_EXECUTE_MACHINE_WAVE_H

#include "execute/machine/Program.h"

namespace dxstep::exec {

class Machine;

struct Thread {
  std::array<uint32_t, 3> InGroup{};
  uint32_t Index = 0;
  /// The doubts of the values it has branched on. They pass to what it stores.
  uint8_t Steered = 0;
  /// Its accesses are recorded.
  bool Watched = false;
  /// Set by a load of unmapped memory.
  bool Faulted = false;
  /// Where it goes on, after a branch.
  uint32_t Next = 0;
  Block Private;
};

using Lanes = llvm::SmallVector<uint8_t, 32>;

class Wave {
public:
  Machine &M;
  std::vector<Thread> Threads;
  Lanes Active;

  Wave(Machine &M, unsigned NumLanes);

  /// The lanes' values.
  Cell *operator[](Slot S) { return &Cells[size_t{S} * Width]; }
  bool isActive(uint64_t Lane) const;

  /// Starts again at the entry, as the threads of a group from \p FirstLane.
  void start(unsigned FirstLane);
  /// Runs to the next barrier, and returns false if the wave has ended.
  bool run();

  /// Goes on once each active thread has its Next.
  void branch();
  void jump(Label To);
  void call(Label Callee);
  void leaveFunction();
  void waitAtBarrier();

private:
  struct Frame {
    Lanes Callers;
    uint32_t ReturnTo;
  };

  unsigned Width;
  std::vector<Cell> Cells;
  std::vector<Frame> Frames;
  uint32_t PC = 0;
  bool Paused = false;
};

} // namespace dxstep::exec

#endif
