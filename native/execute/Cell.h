// The interpreter's values: scalars of up to 64 bits, each with marks that say
// how far it can be trusted.

#ifndef DXSTEP_EXECUTE_CELL_H
#define DXSTEP_EXECUTE_CELL_H

#include "llvm/ADT/bit.h"
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

namespace dxstep::exec {

enum Mark : uint8_t {
  /// Comes from undef, poison or memory that nothing wrote.
  Undefined = 1,
  /// Depends on the order in which threads run.
  Racy = 2,
  /// Comes from a NaN or an infinity that fast-math flags rule out, or from a
  /// denormal that may or may not be flushed.
  NonFinite = 4,
  /// The marks above pass from operands to results; those below stay in memory.
  Doubts = Undefined | Racy | NonFinite,
  HoldsFloat = 8,
  Unmapped = 16,
  /// One thread reads it while another writes it.
  Raced = 32,
  /// Several threads use it in atomics, in no fixed order.
  Contended = 64,
};

struct Cell {
  uint64_t Bits = 0;
  uint8_t Marks = 0;

  Cell() = default;
  Cell(uint64_t Bits, unsigned Marks = 0) : Bits(Bits), Marks(Marks) {}
};

/// One scalar of a type, and its place in that type's memory.
struct Leaf {
  enum Class : uint8_t { Integer, Float, Pointer };
  Class Kind = Integer;
  uint8_t Width = 32;
  uint32_t Offset = 0;

  unsigned size() const { return (Width + 7) / 8; }
};

/// Bytes of memory, with the marks of each.
struct Block {
  std::vector<uint8_t> Bytes;
  std::vector<uint8_t> Marks;

  void resize(size_t Size, uint8_t Mark = 0) {
    Bytes.resize(Size);
    Marks.resize(Size, Mark);
  }

  Cell read(size_t Offset, unsigned Size) const {
    if (Size == 4) {
      uint32_t Each = word(Marks, Offset);
      Each |= Each >> 16;
      return {word(Bytes, Offset), (Each | Each >> 8) & 0xFF};
    }
    Cell Value;
    for (unsigned I = 0; I < Size; ++I) {
      Value.Bits |= uint64_t{Bytes[Offset + I]} << (8 * I);
      Value.Marks |= Marks[Offset + I];
    }
    return Value;
  }

  /// Replaces the doubts of the bytes, and adds to their other marks.
  void write(size_t Offset, unsigned Size, Cell Value) {
    if (Size == 4) {
      constexpr uint32_t Four = 0x01010101;
      const uint32_t Each =
          (word(Marks, Offset) & ~(Doubts * Four)) | Value.Marks * Four;
      std::memcpy(&Bytes[Offset], &Value.Bits, 4);
      std::memcpy(&Marks[Offset], &Each, 4);
      return;
    }
    for (unsigned I = 0; I < Size; ++I) {
      Bytes[Offset + I] = Value.Bits >> (8 * I);
      Marks[Offset + I] = (Marks[Offset + I] & ~Doubts) | Value.Marks;
    }
  }

  static uint32_t word(const std::vector<uint8_t> &From, size_t Offset) {
    uint32_t Word = 0;
    std::memcpy(&Word, &From[Offset], 4);
    return Word;
  }
};

inline uint64_t lowBits(unsigned Width) { return ~uint64_t{0} >> (64 - Width); }

double halfToDouble(uint64_t Bits);
uint64_t doubleToHalf(double Value);
/// As D3D narrows a float: toward zero, so that nothing finite overflows.
uint64_t truncateToHalf(double Value);

inline double toDouble(uint64_t Bits, unsigned Width) {
  if (Width == 32)
    return llvm::bit_cast<float>(static_cast<uint32_t>(Bits));
  return Width == 64 ? llvm::bit_cast<double>(Bits) : halfToDouble(Bits);
}

/// Rounds to nearest. All NaNs become one, since hosts differ in those they
/// make.
inline uint64_t fromDouble(double Value, unsigned Width) {
  if (Width == 32)
    return std::isnan(Value)
               ? 0x7FC00000
               : llvm::bit_cast<uint32_t>(static_cast<float>(Value));
  if (Width == 64)
    return std::isnan(Value) ? 0x7FF8000000000000
                             : llvm::bit_cast<uint64_t>(Value);
  return std::isnan(Value) ? 0x7E00 : doubleToHalf(Value);
}

inline Cell floatCell(double Value, unsigned Marks = 0) {
  return {fromDouble(Value, 32), Marks};
}

/// D3D's arithmetic takes a 32-bit denormal for a zero, though LLVM's constant
/// folding does not.
inline Cell flushed(Cell Value, unsigned Width) {
  if (Width != 32 || Value.Bits & 0x7F800000 || !(Value.Bits & 0x7FFFFF))
    return Value;
  return {Value.Bits & 0x80000000, Value.Marks | unsigned{NonFinite}};
}

} // namespace dxstep::exec

#endif
