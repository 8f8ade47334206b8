// One program at work. A dispatch runs its groups in turn, and each group's
// waves in turn from one barrier to the next.

#ifndef DXSTEP_EXECUTE_MACHINE_MACHINE_H
#define DXSTEP_EXECUTE_MACHINE_MACHINE_H

#include "execute/machine/Memory.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace dxstep::exec {

/// For the registers and the private memory of the threads that are under way.
inline constexpr uint64_t MaxThreadBytes = 256 << 20;

/// Follows the watched lane through a program that was decoded for that.
class Tracer {
public:
  virtual ~Tracer() = default;
  /// \p V, an instruction or a parameter, has just got \p Result.
  virtual void follow(Wave &W, unsigned Lane, const llvm::Value &V,
                      const Slots &Result) = 0;
  virtual void restart() = 0;
  /// How many moments it has kept.
  virtual size_t size() const = 0;
};

struct Settings {
  /// The shader's own WaveSize attribute comes first.
  uint32_t WaveSize = 32;
  /// Counts an operation on one scalar of one thread.
  uint64_t Budget = 300'000'000;
  /// The thread whose accesses are recorded.
  std::optional<std::array<uint32_t, 3>> Watched;
  /// The same for a draw. A vertex is counted in the order in which it is
  /// drawn.
  std::optional<std::array<uint32_t, 2>> WatchedPixel;
  std::optional<uint32_t> WatchedVertex;
  /// Whatever does not bear on the watched pixel or vertex may be left out.
  bool OnlyWatched = false;
  Tracer *Log = nullptr;
  /// Each pixel of the targets stands for this many along each axis.
  uint32_t Coarse = 1;
  /// If not 0, chooses another way to round where fast-math allows it.
  uint32_t Rounding = 0;
  /// By name, for resources that get their register only at a later step.
  llvm::StringMap<uint32_t> ImplicitRegisters;
  /// The names of those that pose as cbuffers until a later step.
  std::vector<std::string> TextureBuffers;
  std::string Container;
};

enum class Ending : uint8_t { Finished, Unsupported, Error, Limit };

enum class Concern : uint8_t {
  Race,
  UndefinedBranch,
  OutOfBounds,
  Unbound,
  DivergentBarrier
};

struct Remark {
  std::string Text;
  const llvm::Instruction *At = nullptr;
};

/// What was drawn at the watched pixel.
struct Hit {
  /// Counts the triangles that are rasterized.
  uint64_t Triangle = 0;
  unsigned Sample = 0;
  uint32_t NearestVertex = 0;
  /// It was neither discarded nor hidden.
  bool Lands = false;
};

struct Outcome {
  Ending End = Ending::Finished;
  /// Why it did not finish.
  Remark Reason;
  std::vector<std::pair<Concern, Remark>> Notes;
  /// The inputs, with their buffers as the shader left them.
  Pipeline After;
  /// For each shader. They point into those.
  std::vector<Descriptors> Bound;
  /// What a vertex shader wrote, and a name for each scalar of one vertex.
  Buffer Vertices;
  std::vector<std::string> VertexScalars;
  uint32_t VertexCount = 0;
  uint32_t VerticesInView = 0;
  std::optional<Hit> Watched;
  /// Where a handle was made and nothing is bound, with the call that made it.
  std::map<Location, const llvm::Instruction *> Vacant;
  std::vector<Access> Accesses;
  bool MoreAccesses = false;
  /// The doubts of every branch and of every address that was written to.
  uint8_t Steered = 0;
  /// Settings::Rounding changed a result.
  bool RoundedOtherwise = false;
  uint32_t WaveSize = 0;
  uint64_t Instructions = 0;
};

class Machine {
public:
  const Program &Code;
  const Settings &Asked;
  Outcome &Result;
  Memory Mem;
  std::array<uint32_t, 3> Group{};
  /// Of the render targets.
  uint32_t SampleCount = 1;

  Machine(const Program &Code, const Settings &Asked, Outcome &Result,
          const Descriptors &Bound)
      : Code(Code), Asked(Asked), Result(Result), Mem(*this, Bound) {}

  void dispatch();
  /// Stops the run if that many threads at once need too much memory.
  bool hasRoomFor(uint64_t NumThreads);

  unsigned groupSize() const {
    return Code.Threads[0] * Code.Threads[1] * Code.Threads[2];
  }
  std::array<uint32_t, 3> dispatchId(const Thread &T) const;

  void begin(const Operation &Op, unsigned NumLanes) {
    Current = Op.Source;
    // A dispatch takes about as long as two lanes, however few there are.
    spend(std::max(NumLanes, 3U));
  }
  void spend(uint64_t Instructions) {
    Result.Instructions += Instructions;
    if (Result.Instructions > Asked.Budget)
      overspend();
  }
  const llvm::Instruction *current() const { return Current; }

  bool stopped() const { return Result.End != Ending::Finished; }
  void stop(Ending Why, const llvm::Twine &Message);
  /// Kept once for each instruction.
  void note(Concern Kind, const llvm::Twine &Message);
  /// \p T takes a branch on a value with these marks.
  void steer(Thread &T, uint8_t Marks);

private:
  void overspend();
  void runGroup(std::vector<Wave> &Waves);

  const llvm::Instruction *Current = nullptr;
  llvm::DenseSet<std::pair<const llvm::Instruction *, unsigned>> Noted;
};

} // namespace dxstep::exec

#endif
