// A shader's inputs and expected results, in the YAML of LLVM's
// offload-test-suite.

#ifndef DXSTEP_EXECUTE_INPUTS_PIPELINE_H
#define DXSTEP_EXECUTE_INPUTS_PIPELINE_H

#include "execute/Cell.h"
#include "llvm/Support/DXILABI.h"
#include "llvm/Support/Error.h"
#include <array>
#include <limits>
#include <optional>
#include <string>

namespace dxstep::exec {

/// For all the buffers of a pipeline together.
inline constexpr uint64_t MaxBufferBytes = 32 << 20;

struct Format {
  enum Class : uint8_t { Hex, Unsigned, Signed, Float };
  llvm::StringRef Name = "UInt32";
  Class Kind = Unsigned;
  unsigned Size = 4;

  /// For the scalars of a type as HLSL spells it, such as "uint3".
  static Format ofScalar(llvm::StringRef Type, unsigned Size);
  /// The value as a person reads it.
  std::string print(Cell Value) const;
};

struct Extent {
  uint32_t Width = 0;
  uint32_t Height = 0;
  uint32_t Depth = 0;
  uint32_t MipLevels = 1;
};

struct Buffer {
  std::string Name;
  Format Type;
  uint32_t Channels = 1;
  uint32_t Stride = 0;
  Extent Texture;
  /// One block, and one counter if any, for each resource of an array.
  std::vector<Block> Data;
  std::vector<uint32_t> Counters;

  size_t size() const { return Data.front().Bytes.size(); }
  uint32_t texelSize() const { return Type.Size * Channels; }
  uint32_t elementSize() const { return Stride ? Stride : texelSize(); }
  /// The scalars of one block.
  size_t count() const { return size() / Type.Size; }
  Cell at(size_t ArrayIndex, size_t Scalar) const {
    return Data[ArrayIndex].read(Scalar * Type.Size, Type.Size);
  }
};

enum class Filter : uint8_t { Nearest, Linear };
enum class AddressMode : uint8_t { Clamp, Repeat, Mirror, Border, MirrorOnce };
/// Its bits say whether less, equal and greater pass.
enum class Comparison : uint8_t {
  Never,
  Less,
  Equal,
  LessEqual,
  Greater,
  NotEqual,
  GreaterEqual,
  Always
};

struct Sampler {
  std::string Name;
  std::string Kind;
  Filter Min = Filter::Linear;
  Filter Mag = Filter::Linear;
  AddressMode Address = AddressMode::Clamp;
  float MinLOD = 0;
  float MaxLOD = std::numeric_limits<float>::max();
  float Bias = 0;
  Comparison Compare = Comparison::Never;
};

struct Register {
  /// dxstep's addition: a binding without a number goes by the resource's name.
  /// It stands at one of the 2^20 registers from here.
  static constexpr uint32_t FirstSpare = 0xFF000000;
  static bool isSpare(uint32_t N) { return N - FirstSpare < 1U << 20; }

  uint32_t Number = 0;
  uint32_t Space = 0;
};

struct VulkanBinding {
  uint32_t Binding = 0;
  std::optional<uint32_t> Counter;
};

/// Binds the buffer or sampler of the same name.
struct Resource {
  std::string Name;
  std::string Kind;
  llvm::dxil::ResourceClass Class = llvm::dxil::ResourceClass::SRV;
  bool HasCounter = false;
  bool IsReserved = false;
  std::optional<uint32_t> TilesMapped;
  /// dxstep's addition: single elements that have no memory behind them.
  std::vector<uint32_t> UnmappedElements;
  std::optional<Register> Binding;
  std::optional<VulkanBinding> Vulkan;
  std::optional<uint32_t> HeapIndex;
};

struct DescriptorSet {
  std::vector<Resource> Resources;
};

enum class RootKind : uint8_t { Constant, DescriptorTable, RootDescriptor };

struct RootParameter {
  RootKind Kind = RootKind::DescriptorTable;
  Resource Bound;
};

struct RootParameters {
  std::vector<RootParameter> List;
};

struct RuntimeSettings {
  RootParameters DirectX;
};

enum class Rule : uint8_t { Exact, ULP, Epsilon };
enum class Denormals : uint8_t { Any, FTZ, Preserve };

struct Expectation {
  std::string Name;
  Rule By = Rule::Exact;
  std::string Actual;
  std::string Expected;
  uint32_t ULPs = 0;
  double Epsilon = 0;
  double ZeroTolerance = 0;
  Denormals Denorm = Denormals::Any;
};

struct Shader {
  std::string Stage;
  std::string Entry;
};

struct DispatchSize {
  std::vector<uint32_t> Groups;
};

struct Pipeline {
  std::vector<Shader> Shaders;
  RuntimeSettings Settings;
  std::vector<Buffer> Buffers;
  std::vector<Sampler> Samplers;
  std::vector<Expectation> Results;
  std::vector<DescriptorSet> Sets;
  DispatchSize Dispatch;

  /// Null if there is none of that name.
  Buffer *buffer(llvm::StringRef Name);
  const Sampler *sampler(llvm::StringRef Name) const;
};

/// An error in the YAML itself names its line.
llvm::Expected<Pipeline> readPipeline(llvm::StringRef YAML);

void printYAML(llvm::raw_ostream &OS, Pipeline &P);
void printYAML(llvm::raw_ostream &OS, Buffer &B);

} // namespace dxstep::exec

#endif
