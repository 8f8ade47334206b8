// A shader's inputs and expected results, in the YAML of LLVM's
// offload-test-suite.

#ifndef DXSTEP_EXECUTE_INPUTS_PIPELINE_H
#define DXSTEP_EXECUTE_INPUTS_PIPELINE_H

#include "execute/Cell.h"
#include "llvm/Support/DXILABI.h"
#include "llvm/Support/Error.h"
#include <array>
#include <limits>
#include <list>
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
  /// Null if the suite has no format of that name.
  static const Format *named(llvm::StringRef Name);
  /// Changes the width of a scalar of this kind. What does not fit is clamped.
  uint64_t convert(uint64_t Bits, unsigned From, unsigned To) const;
  double toNumber(uint64_t Bits) const;
  /// The value as a person reads it.
  std::string print(Cell Value) const;
};

struct Extent {
  uint32_t Width = 0;
  uint32_t Height = 0;
  uint32_t Depth = 0;
  uint32_t MipLevels = 1;
  /// dxstep's addition. The samples follow each other as levels do.
  uint32_t SampleCount = 1;

  /// \p Shrinks says that Depth is not a number of layers.
  Extent level(uint32_t Level, bool Shrinks) const {
    auto Halve = [&](uint32_t N) { return std::max(N >> Level, 1U); };
    return {Halve(Width), Halve(Height),
            Shrinks ? Halve(Depth) : std::max(Depth, 1U)};
  }
  uint64_t texels() const { return uint64_t{Width} * Height * Depth; }
  /// Of all levels and samples.
  uint64_t allTexels(bool Shrinks) const {
    uint64_t Sum = 0;
    for (uint32_t Level = 0; Level < MipLevels; ++Level)
      Sum += level(Level, Shrinks).texels();
    return Sum * SampleCount;
  }
};

/// dxstep's addition: what a texture without `Data` shows.
enum class Pattern : uint8_t { Checker, Bumps, Sky, White };

struct Buffer {
  std::string Name;
  Format Type;
  uint32_t Channels = 1;
  uint32_t Stride = 0;
  Extent Texture;
  /// Painted once the resource's kind is known, and then reset.
  std::optional<Pattern> Shows;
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

enum class Combining : uint8_t { Average, Minimum, Maximum };

struct Sampler {
  std::string Name;
  std::string Kind;
  Filter Min = Filter::Linear;
  Filter Mag = Filter::Linear;
  Filter Mip = Filter::Nearest;
  /// The suite has one for all three axes.
  std::array<AddressMode, 3> Address{};
  std::array<float, 4> Border{};
  Combining Combine = Combining::Average;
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
  std::optional<uint32_t> VertexCount;
  /// dxstep's addition.
  uint32_t InstanceCount = 1;
};

struct VertexAttribute {
  std::string Name;
  Format Type;
  uint32_t Channels = 1;
  uint32_t Offset = 0;
};

enum class Topology : uint8_t {
  TriangleList,
  TriangleStrip,
  PointList,
  LineList,
  PatchList
};
enum class Mesh : uint8_t { Screen, Quad, Cube, Sphere };
enum class Culling : uint8_t { None, Front, Back };

/// The suite's `Bindings`. The defaults are its fixed state.
struct DrawState {
  std::string VertexBuffer;
  std::vector<VertexAttribute> Attributes;
  /// The suite has one.
  std::vector<std::string> Targets;
  Topology Primitives = Topology::TriangleList;
  /// The rest are dxstep's additions.
  std::optional<Mesh> Model;
  std::string IndexBuffer;
  std::string DepthBuffer;
  Comparison DepthTest = Comparison::Less;
  Culling Cull = Culling::None;
  bool FrontCounterClockwise = true;
};

struct Pipeline {
  std::vector<Shader> Shaders;
  RuntimeSettings Settings;
  std::vector<Buffer> Buffers;
  std::vector<Sampler> Samplers;
  std::vector<Expectation> Results;
  std::vector<DescriptorSet> Sets;
  DispatchSize Dispatch;
  std::optional<DrawState> Draw;
  /// From the root signature, once the descriptors are bound.
  std::list<Sampler> StaticSamplers;

  /// Null if there is none of that name.
  Buffer *buffer(llvm::StringRef Name);
  const Sampler *sampler(llvm::StringRef Name) const;
  /// The render targets, and then the depth buffer.
  std::vector<Buffer *> targets();
  /// Whether the buffer of that name is bound as a Texture3D.
  bool isVolume(llvm::StringRef Name) const;
};

/// An error in the YAML itself names its line.
llvm::Expected<Pipeline> readPipeline(llvm::StringRef YAML);

void printYAML(llvm::raw_ostream &OS, Pipeline &P);
void printYAML(llvm::raw_ostream &OS, Buffer &B);

} // namespace dxstep::exec

#endif
