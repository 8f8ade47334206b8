// What each SV_ semantic means in each place of each stage.

#ifndef DXSTEP_DXIL_SYSTEMVALUES_H
#define DXSTEP_DXIL_SYSTEMVALUES_H

#include "dxil/Operations.h"
#include "dxil/Signature.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

enum class Place : uint8_t {
  VertexIn,
  VertexOut,
  PixelIn,
  PixelOut,
  ComputeIn,
  HullIn,
  HullOut,
  /// The constants of a patch, as a hull shader writes them.
  PatchOut,
  PatchIn,
  DomainIn,
  DomainOut,
  GeometryIn,
  GeometryOut,
  MeshIn,
  MeshOut,
  PrimitiveOut,
  AmplificationIn,
};

/// The place of one of a stage's signatures; nothing if it has no such one.
std::optional<Place> placeOf(llvm::Triple::EnvironmentType Stage,
                             Signature Signatures::*Side);

/// Such as "an input of a vertex shader".
llvm::StringRef describe(Place Where);

/// Whether a semantic of the user's own may stand there.
bool takesPlain(Place Where);

/// Whether the elements there have an interpolation mode.
bool isInterpolated(Place Where);

/// How a semantic is treated in one place. Within a register, elements must be
/// in the order of the first five.
enum class Role : uint8_t {
  /// As a semantic of the user's own.
  Plain,
  System,
  /// A clip or cull distance: these share two registers among themselves.
  Distance,
  /// A tessellation factor: an array of them takes the last column.
  Factor,
  /// Made by the rasterizer if the stage before does not write it.
  Generated,
  Target,
  /// In the signature, without a register.
  Loose,
  /// As Loose, but read by an operation of its own.
  Shadow,
  /// Not in the signature: read by an operation of its own.
  Operation,
  Invalid,
};

/// The type that a semantic demands.
enum class Demand : uint8_t {
  Any,
  Floats,
  Float,
  Float3,
  Float4,
  UInt,
  UInts,
  Bool,
  Factors,
  Location
};

struct SystemValue {
  llvm::StringLiteral Name;
  /// A letter for each Place, as the table explains.
  llvm::StringLiteral Roles;
  SemanticKind Kind;
  llvm::dxbc::D3DSystemValue ContainerKind;
  Demand Type;
  /// The first shader model that has it is 6.Minor.
  unsigned Minor = 0;
  /// The DXIL operation that reads it, for Shadow and Operation.
  opcodes::Opcode Opcode = opcodes::None;

  bool hasOpcode() const { return Opcode != opcodes::None; }
  Role role(Place Where) const;
};

llvm::ArrayRef<SystemValue> systemValues();

/// Ignores case. Null for any other name.
const SystemValue *findSystemValue(llvm::StringRef Name);

/// A function that stands for the operation whose opcode it is given.
inline constexpr llvm::StringLiteral SystemValuePlaceholder =
    "dxstep.system.value";

/// What a call of that function or of the operation reads; null for any other.
const SystemValue *systemValueReadBy(const llvm::Instruction &I);

/// Whether a render target's or a viewport's index, as an input or an \p Output
/// of \p Stage, needs the feature that lets any stage choose it.
bool indexNeedsFlag(const llvm::Module &M, llvm::Triple::EnvironmentType Stage,
                    bool Output);

/// The role of an element that is in a signature.
Role roleOf(const SignatureElement &E, Place Where);

} // namespace dxstep

#endif
