// Keeps the last writer and reader of each piece of memory.

#include "execute/machine/Races.h"

using namespace dxstep::exec;

static constexpr uint32_t TopBit = 1U << 31;

template <typename Check>
bool RaceDetector::visit(size_t Offset, unsigned Size, Check C) {
  if (Histories.empty())
    Histories.resize(Data.Bytes.size() / 2 + 1);
  bool Race = false;
  for (size_t At = Offset; At < Offset + Size; At += 2)
    Race |= C(Histories[At / 2], At);
  return Race;
}

bool RaceDetector::unordered(uint32_t Earlier, uint32_t Stamp) const {
  Earlier &= ~TopBit;
  if (Earlier >= Time.Phase)
    return Earlier != Stamp;
  return !PerGroup && Earlier && Earlier < Time.Group;
}

bool RaceDetector::readByOthers(const History &H, uint32_t Stamp) const {
  return unordered(H.Read, H.Read & TopBit ? 0 : Stamp);
}

void RaceDetector::mark(size_t Offset, Mark Kind) {
  Data.Marks[Offset] |= Kind;
  Found = true;
}

bool RaceDetector::read(uint32_t ThreadIndex, size_t Offset, unsigned Size) {
  uint32_t Stamp = Time.Phase + ThreadIndex;
  return visit(Offset, Size, [&](History &H, size_t At) {
    H.Read = unordered(H.Read, Stamp)     ? H.Read | TopBit
             : H.Read == (Stamp | TopBit) ? H.Read
                                          : Stamp;
    bool AmongAtomics = H.Write & TopBit && Data.Marks[At] & Contended;
    bool Race = unordered(H.Write, AmongAtomics ? 0 : Stamp);
    if (Race)
      mark(At, Raced);
    return Race;
  });
}

bool RaceDetector::write(uint32_t ThreadIndex, size_t Offset, unsigned Size,
                         bool Changes) {
  uint32_t Stamp = Time.Phase + ThreadIndex;
  return visit(Offset, Size, [&](History &H, size_t At) {
    bool Overwrites = unordered(H.Write, Stamp);
    if (Changes && readByOthers(H, Stamp))
      mark(At, Raced);
    H.Write = Stamp;
    return Overwrites && (Changes || Data.Marks[At] & Racy);
  });
}

bool RaceDetector::atomic(uint32_t ThreadIndex, size_t Offset, unsigned Size) {
  uint32_t Stamp = Time.Phase + ThreadIndex;
  return visit(Offset, Size, [&](History &H, size_t At) {
    bool Unordered = unordered(H.Write, Stamp);
    bool AfterAtomic = H.Write & TopBit;
    if (Unordered && AfterAtomic)
      mark(At, Contended);
    if (readByOthers(H, Stamp))
      mark(At, Raced);
    H.Write = Stamp | TopBit;
    return Unordered && !AfterAtomic;
  });
}
