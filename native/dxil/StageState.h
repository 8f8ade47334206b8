// What the entry point of a geometry, hull, domain, mesh or amplification
// shader declares about itself, and its form as DXIL metadata.

#ifndef DXSTEP_DXIL_STAGESTATE_H
#define DXSTEP_DXIL_STAGESTATE_H

#include "dxil/Metadata.h"

namespace dxstep {

// The numbers are DXIL's.
namespace primitives {
/// A patch of N control points is FirstPatch + N - 1.
enum Input : uint8_t {
  Point = 1,
  Line = 2,
  Triangle = 3,
  LineAdjacent = 6,
  TriangleAdjacent = 7,
  FirstPatch = 8
};
enum Stream : uint8_t { PointList = 1, LineStrip = 3, TriangleStrip = 5 };
enum Domain : uint8_t { Isoline = 1, Tri, Quad };
enum Partitioning : uint8_t {
  Integer = 1,
  Pow2,
  FractionalOdd,
  FractionalEven
};
enum Tessellated : uint8_t { Points = 1, Lines, TrianglesCW, TrianglesCCW };
enum Mesh : uint8_t { MeshLines = 1, MeshTriangles };

/// Zero for a number that is no input primitive.
unsigned countVertices(unsigned InputPrimitive);
} // namespace primitives

inline constexpr unsigned MaxControlPoints = 32;

/// A field that the stage lacks is zero.
struct StageState {
  /// Unknown for an entry point of any other stage, or if it is malformed.
  llvm::Triple::EnvironmentType Stage = llvm::Triple::UnknownEnvironment;

  unsigned InputPrimitive = 0;
  /// A bit for each stream that is declared.
  unsigned Streams = 0;
  unsigned Instances = 0;

  const llvm::Function *PatchConstantFunction = nullptr;
  unsigned InputControlPoints = 0, OutputControlPoints = 0;
  unsigned Domain = 0, Partitioning = 0;
  float MaxTessFactor = 0;

  /// One of Stream, Tessellated and Mesh, by the stage.
  unsigned OutputTopology = 0;
  /// Of a geometry or a mesh shader.
  unsigned MaxVertices = 0;
  unsigned MaxPrimitives = 0;
  std::array<unsigned, 3> Threads = {};
  unsigned PayloadSize = 0;
};

/// Where an entry function keeps its state until dx.entryPoints exists.
inline constexpr llvm::StringLiteral PendingState = "dxstep.stage";

/// A tag and its value, for the properties of an entry point.
llvm::MDNode *writeStageState(llvm::LLVMContext &Context, StageState State);

StageState readStageState(const EntryRecord &Entry);
StageState readPendingState(const llvm::Function &Entry);

} // namespace dxstep

#endif
