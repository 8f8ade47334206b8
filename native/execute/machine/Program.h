// A shader, decoded once into operations on numbered slots. Each operation runs
// for all the active lanes of a wave, so a wave pays for one dispatch.

#ifndef DXSTEP_EXECUTE_MACHINE_PROGRAM_H
#define DXSTEP_EXECUTE_MACHINE_PROGRAM_H

#include "dxil/Signature.h"
#include "execute/Cell.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Instruction.h"
#include <array>
#include <functional>
#include <string>

namespace dxstep::exec {

class Wave;

/// Holds one scalar for each lane. Shaders do not recurse, so every value of
/// every function has slots of its own.
using Slot = uint32_t;
using Slots = llvm::SmallVector<Slot, 4>;

/// Numbers a place in the code, before that place is known.
using Label = uint32_t;

struct Operation {
  std::function<void(Wave &)> Run;
  const llvm::Instruction *Source;
};

enum class Storage : uint8_t { Null, Private, Constant, Shared, Resource };

/// A global or an alloca.
struct Variable {
  Storage In = Storage::Null;
  std::string Name;
  /// Its place in Program::Memory for its storage.
  uint32_t Base = 0;
  uint32_t Size = 0;
};

/// A pointer or a handle is an object's number and an offset into it. The
/// variables come first among the objects.
inline uint64_t makePointer(uint32_t Object, uint32_t Offset = 0) {
  return uint64_t{Object} << 32 | Offset;
}

inline uint64_t advance(uint64_t Pointer, uint64_t Bytes) {
  return makePointer(Pointer >> 32, Pointer + Bytes);
}

enum class ShaderStage : uint8_t { Compute, Vertex, Pixel };

/// Numbers the scalars of a signature, four for each row. Each has 32 bits.
struct Ports {
  Signature Elements;
  llvm::SmallVector<unsigned> Starts;
  unsigned Size = 0;

  Ports() = default;
  explicit Ports(Signature Given) : Elements(std::move(Given)) {
    for (const SignatureElement &E : Elements)
      Starts.push_back(std::exchange(Size, Size + E.rows() * RegisterWidth));
  }

  struct Row {
    const SignatureElement &Of;
    /// Its place in the element, and its semantic index.
    unsigned Place, Index;
    unsigned Port;

    std::string name() const {
      return Of.Name + (Index || Of.rows() > 1 ? std::to_string(Index) : "");
    }
    bool isFloat() const { return Of.Type >= llvm::dxil::ElementType::F16; }
  };
  std::vector<Row> rows() const {
    std::vector<Row> All;
    for (size_t ID = 0; ID < Elements.size(); ++ID)
      for (unsigned I = 0; I < Elements[ID].rows(); ++I)
        All.push_back({Elements[ID], I, Elements[ID].Indices[I],
                       Starts[ID] + I * RegisterWidth});
    return All;
  }
  /// The first port of the row with that semantic.
  std::optional<unsigned> find(llvm::StringRef Name, unsigned Index = 0) const {
    for (const Row &R : rows())
      if (R.Index == Index && Name.equals_insensitive(R.Of.Name))
        return R.Port;
    return std::nullopt;
  }
};

struct Program {
  ShaderStage Stage = ShaderStage::Compute;
  std::vector<Operation> Code;
  /// The index in Code of each label.
  std::vector<uint32_t> Labels;
  Slot NumSlots = 0;
  std::vector<std::pair<Slot, Cell>> Constants;

  /// The first is what null points to.
  std::vector<Variable> Variables{1};
  /// What each kind of variable holds at the start.
  Block Private, Constant, Shared;
  /// Pointers take 32 bits in memory: an index into a list that starts so.
  std::vector<uint64_t> StoredPointers{0};

  std::array<uint32_t, 3> Threads{1, 1, 1};
  /// From the shader's WaveSize attribute; 0 where it does not say.
  uint32_t MinWave = 0, MaxWave = 0, PreferredWave = 0;
  bool HasBarrier = false;
  /// Four lanes in a row are a square of threads, not a line.
  bool SquareQuads = false;
  /// What a lane computes may depend on lanes outside its quad.
  bool HasWaveOperations = false;

  /// Each port has a slot, from these on.
  Ports Inputs, Outputs;
  Slot FirstInput = 0, FirstOutput = 0;
  bool EarlyDepth = false;
};

} // namespace dxstep::exec

#endif
