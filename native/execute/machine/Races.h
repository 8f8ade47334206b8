// Finds accesses by two threads that no barrier puts in order.

#ifndef DXSTEP_EXECUTE_MACHINE_RACES_H
#define DXSTEP_EXECUTE_MACHINE_RACES_H

#include "execute/Cell.h"

namespace dxstep::exec {

/// Each thread gets a new stamp at each barrier: Phase plus its index.
struct Clock {
  /// The first stamp of this group, and the first since its last barrier.
  uint32_t Group = 1;
  uint32_t Phase = 1;
};

/// Sets the Raced and Contended marks of a block.
class RaceDetector {
public:
  Block &Data;
  bool Found = false;

  /// \p PerGroup says that each group has a copy of its own.
  RaceDetector(Block &Data, const Clock &Time, bool PerGroup)
      : Data(Data), Time(Time), PerGroup(PerGroup) {}

  /// Each returns whether the access is in a race.
  bool read(uint32_t ThreadIndex, size_t Offset, unsigned Size);
  /// Writing the value that is there already races with nothing earlier.
  bool write(uint32_t ThreadIndex, size_t Offset, unsigned Size, bool Changes);
  bool atomic(uint32_t ThreadIndex, size_t Offset, unsigned Size);

private:
  /// The last accesses to two bytes. The top bit of a write says that it was
  /// atomic, and that of a read that there were several readers.
  struct History {
    uint32_t Write = 0;
    uint32_t Read = 0;
  };

  template <typename Check> bool visit(size_t Offset, unsigned Size, Check C);
  bool unordered(uint32_t Earlier, uint32_t Stamp) const;
  bool readByOthers(const History &H, uint32_t Stamp) const;
  void mark(size_t Offset, Mark Kind);

  const Clock &Time;
  bool PerGroup;
  std::vector<History> Histories;
};

} // namespace dxstep::exec

#endif
