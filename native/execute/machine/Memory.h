// Everything a shader can point to, behind one load and one store. Clang's
// pointers, the llvm.dx intrinsics and the dx.op calls all end here.

#ifndef DXSTEP_EXECUTE_MACHINE_MEMORY_H
#define DXSTEP_EXECUTE_MACHINE_MEMORY_H

#include "execute/inputs/Descriptors.h"
#include "execute/machine/Races.h"
#include "execute/machine/Wave.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <deque>

namespace dxstep::exec {

/// How a shader sees a resource.
struct Shape {
  llvm::dxil::ResourceKind Kind = llvm::dxil::ResourceKind::Invalid;
  /// Of a structured buffer.
  uint32_t Stride = 0;

  bool isTyped() const {
    return Kind != llvm::dxil::ResourceKind::Invalid &&
           Kind <= llvm::dxil::ResourceKind::TypedBuffer;
  }
  bool isTexture() const {
    return isTyped() && Kind != llvm::dxil::ResourceKind::TypedBuffer;
  }
  auto operator<=>(const Shape &) const = default;
};

/// A texel may be stored in another format than the shader's. So pointers into
/// typed resources count as if each texel took this much.
inline constexpr uint32_t TexelPitch = 32;
/// Beyond every object, and far from wrapping round.
inline constexpr uint32_t OutOfRange = 0xC0000000;

struct Object : Variable {
  /// Null for private memory, which is the thread's, and if nothing is bound.
  Block *Data = nullptr;
  /// Null if no two threads can race on it.
  RaceDetector *Races = nullptr;
  Location At;
  Shape Seen;
  Descriptor Bound;
};

enum class Action : uint8_t { Load, Store, Atomic, Counter };
enum class Reach : uint8_t { InBounds, OutOfBounds, Unmapped };

/// What one instruction did to a run of bytes.
struct Access {
  Action What;
  Reach Found;
  std::string Name;
  /// Absent for groupshared memory.
  std::optional<Location> At;
  uint64_t Offset;
  uint32_t Size;
  std::vector<std::pair<Leaf, Cell>> Values;
  const llvm::Instruction *Source;
  Shape Seen;
  /// Null for groupshared memory, and if nothing is bound.
  const Buffer *Data;
  /// Among those of Settings::Log.
  size_t Moment;
};

/// The Raced and Contended marks of each writable block, in a fixed order.
using RaceMap = std::vector<std::vector<uint8_t>>;

class Memory {
public:
  Memory(Machine &M, const Descriptors &Bound);

  void startGroup();
  void passBarrier();

  uint64_t handle(Location At, Shape Seen);
  /// The object of a pointer or a handle.
  const Object &object(uint64_t Pointer) const {
    return Objects[Pointer >> 32 < Objects.size() ? Pointer >> 32 : 0];
  }

  /// These work at \p L's offset from \p Pointer.
  Cell load(Thread &T, Cell Pointer, Leaf L);
  void store(Thread &T, Cell Pointer, Leaf L, Cell Value);
  /// The same for each active lane. A load fills the slots from \p First, and
  /// then one that says whether all was mapped.
  void loadAll(Wave &W, Slot Pointer, llvm::ArrayRef<Leaf> Parts, Slot First);
  void storeAll(Wave &W, Slot Pointer, llvm::ArrayRef<Leaf> Parts,
                const Slots &Value);
  /// Returns the old value. \p Commutes says that the last value is the same in
  /// any order of threads.
  Cell atomic(Thread &T, Cell Pointer, Leaf L, bool Commutes,
              llvm::function_ref<Cell(uint64_t)> Update);
  Cell updateCounter(Thread &T, Cell Handle, int Step);
  void copy(Thread &T, Cell To, Cell From, uint64_t Size);
  /// Makes a private variable undefined.
  void forget(Thread &T, uint64_t Pointer);

  bool hasWritable() const { return !DetectorOf.empty(); }
  bool foundRace() const;
  RaceMap races() const;
  void expectRaces(const RaceMap &Races);

private:
  struct Place;

  Place find(Thread &T, const Object &O, uint32_t Offset, Leaf L);
  uint32_t indexOf(uint64_t Pointer);
  Cell read(const Place &P, Leaf L);
  void write(Thread &T, const Place &P, Leaf L, Cell Value);
  uint8_t watch(const Thread &T, const Object &O, const Place &P, Action What,
                bool Changes);
  void record(const Object &O, const Place &P, Action What, Leaf L, Cell Value);

  Machine &M;
  const Descriptors &Bound;
  std::vector<Object> Objects;
  std::map<std::pair<Location, Shape>, uint32_t> Handles;
  Block Constant, Shared;

  std::vector<uint64_t> Pointers;
  llvm::DenseMap<uint64_t, uint32_t> PointerIndex;

  Clock Time;
  std::deque<RaceDetector> Detectors;
  llvm::DenseMap<const Block *, RaceDetector *> DetectorOf;
  /// Stands in for the memory of each counter.
  std::map<const Block *, Block> CounterMemory;
  /// The instruction count at the last recorded access.
  uint64_t LastRecorded = 0;
};

} // namespace dxstep::exec

#endif
