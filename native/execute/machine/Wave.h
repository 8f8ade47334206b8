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
  /// It runs only for its quad's derivatives, and writes no resource.
  bool Helper = false;
  /// A pixel's samples that are covered, and the one that it is run for.
  uint16_t Coverage = 0;
  uint8_t Sample = 0;
  /// Set by a load of unmapped memory.
  bool Faulted = false;
  /// Where it goes on, after a branch.
  uint32_t Next = 0;
  Block Private;
};

using Lanes = llvm::SmallVector<uint8_t, 32>;

/// The triangle that a wave's pixels lie in.
class Primitive {
public:
  /// An input at sixteenths of a pixel from the centre, or at the centroid.
  virtual Cell evaluate(unsigned Lane, unsigned Port,
                        std::optional<std::array<int, 2>> Offset) const = 0;
  virtual Cell atVertex(unsigned Port, unsigned Vertex) const = 0;

protected:
  ~Primitive() = default;
};

class Wave {
public:
  Machine &M;
  std::vector<Thread> Threads;
  Lanes Active;
  /// The threads that were started.
  unsigned Size = 0;
  const Primitive *Covered = nullptr;

  Wave(Machine &M, unsigned NumLanes);

  /// The lanes' values.
  Cell *operator[](Slot S) { return &Cells[size_t{S} * Width]; }
  bool isActive(uint64_t Lane) const;

  /// Starts again at the entry, as the threads of a group from \p FirstLane.
  void start(unsigned FirstLane);
  /// The same for vertices or pixels, whose inputs the caller then sets.
  void restart(unsigned NumLanes);
  /// Runs to the next barrier, and returns false if the wave has ended.
  bool run();

  /// Goes on once each active thread has its Next.
  void branch();
  void jump(Label To);
  void call(Label Callee);
  void leaveFunction();
  void waitAtBarrier();
  /// Helper lanes take no part in the wave operation between these two. They
  /// get the \p Results of the first lane that does, and so leave its loops.
  void dismissHelpers();
  void recallHelpers(const Slots &Results);

private:
  struct Frame {
    Lanes Callers;
    uint32_t ReturnTo;
  };

  unsigned Width;
  std::vector<Cell> Cells;
  std::vector<Frame> Frames;
  Lanes WithHelpers;
  uint32_t PC = 0;
  bool Paused = false;
};

} // namespace dxstep::exec

#endif
