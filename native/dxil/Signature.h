// The inputs and outputs of an entry point, and their form as DXIL metadata.

#ifndef DXSTEP_DXIL_SIGNATURE_H
#define DXSTEP_DXIL_SIGNATURE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/Support/DXILABI.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Function;
class Instruction;
class LLVMContext;
class MDNode;
class Metadata;
class Value;
} // namespace llvm

namespace dxstep {

using llvm::dxbc::PSV::InterpolationMode;
using llvm::dxbc::PSV::SemanticKind;

/// The components of a signature's register.
inline constexpr unsigned RegisterWidth = 4;
inline constexpr unsigned SignatureRegisters = 32;
inline constexpr unsigned MaxStreams = 4;

/// One scalar, vector, matrix or array. Its ID is its place in the signature.
struct SignatureElement {
  std::string Name;
  /// The semantic index of each row.
  llvm::SmallVector<uint32_t, 4> Indices;
  SemanticKind Kind = SemanticKind::Arbitrary;
  llvm::dxil::ElementType Type = llvm::dxil::ElementType::Invalid;
  InterpolationMode Interpolation = InterpolationMode::Undefined;
  unsigned Columns = 0;
  /// Both are -1 for an element that has no register, such as SV_Depth.
  int StartRow = -1;
  int StartColumn = -1;
  /// The components that the shader reads or writes; bit 0 is the element's
  /// first.
  unsigned Used = 0;
  /// Those of them whose row is chosen at run time.
  unsigned Indexed = 0;
  /// Of a geometry shader's output.
  unsigned Stream = 0;

  unsigned rows() const { return Indices.size(); }
  bool hasRegister() const { return StartRow >= 0; }
  /// The place of a component among those of all the registers.
  unsigned scalar(unsigned Row, unsigned Column) const {
    return ((StartRow + Row) * RegisterWidth) + StartColumn + Column;
  }
};

using Signature = std::vector<SignatureElement>;

bool hasKind(const Signature &Elements, llvm::ArrayRef<SemanticKind> Kinds);

struct Signatures {
  Signature Inputs, Outputs;
  /// Or a mesh shader's outputs for each primitive.
  Signature PatchConstants;
};

/// A call that reads or writes one component of a signature. Its operands after
/// the opcode are the element's ID, the row and the column.
struct SignatureAccess {
  Signature Signatures::*Of;
  unsigned ID, Column;
  /// Nothing if it is chosen at run time.
  std::optional<unsigned> Row;
  /// Null for a load.
  const llvm::Value *Stored;
};

/// Takes LLVM's intrinsics, placeholders and DXIL operations.
std::optional<SignatureAccess> matchSignatureAccess(const llvm::Instruction &I);

/// Where an entry function keeps its signatures until dx.entryPoints exists.
inline constexpr llvm::StringLiteral PendingSignatures = "dxstep.signatures";

/// The attribute of an entry function that is [earlydepthstencil].
inline constexpr llvm::StringLiteral EarlyDepthStencilAttribute =
    "dxstep.earlydepthstencil";

/// Null if there are no elements.
llvm::MDNode *writeSignatures(llvm::LLVMContext &Context, const Signatures &S);

/// Null reads as empty signatures.
llvm::Expected<Signatures> readSignatures(const llvm::Metadata *Node);

/// Those that \p Entry keeps, with the components that it uses at present.
llvm::Expected<Signatures> readPendingSignatures(const llvm::Function &Entry);

} // namespace dxstep

#endif
