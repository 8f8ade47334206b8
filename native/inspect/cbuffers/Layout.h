// Where the members of a cbuffer, or of another buffer's element, lie.

#ifndef DXSTEP_INSPECT_CBUFFERS_LAYOUT_H
#define DXSTEP_INSPECT_CBUFFERS_LAYOUT_H

#include "api/CBuffers.h"
#include "dxil/Resources.h"

namespace dxstep {

inline constexpr uint32_t RowBytes = 16;

struct Member {
  using Shape = api::CBufferValueKind;

  std::string Name;
  /// As HLSL spells it. IR alone gives no signs, and matrices look like arrays.
  std::string Type;
  Shape Is = Shape::Scalar;
  /// From the start of the cbuffer; inside an array, in its first element.
  uint64_t Offset = 0;
  uint64_t Size = 0;
  /// Of one component of a scalar or vector.
  uint32_t ScalarSize = 0;
  std::optional<api::ScalarKind> Numbers;
  /// For a bit-field, Offset and Size are those of its word.
  std::optional<api::BitRange> Bits;
  /// Outside a cbuffer, the distance between elements; else 0.
  uint64_t Pitch = 0;
  /// The elements of an array, or the stored vectors of a matrix.
  uint64_t Count = 0;
  bool RowMajor = false;
  /// The source gives the offset, by packoffset or register(c).
  bool Pinned = false;
  /// A struct's fields, or the first element of an array or matrix.
  std::vector<Member> Parts;
  /// What stands for a top-level member until dxil-cbuffer-access.
  const llvm::GlobalVariable *Global = nullptr;
  std::string File;
  unsigned Line = 0;

  bool repeats() const { return Is == Shape::Array || Is == Shape::Matrix; }
  /// The distance between the elements of a member that repeats.
  uint64_t stride() const {
    return Pitch ? Pitch : llvm::alignTo(Parts[0].Size, RowBytes);
  }
  uint64_t end() const { return Offset + Size; }
};

struct CBufferLayout {
  std::string Name;
  uint64_t Size = 0;
  /// Empty after lowering, unless DXC's type annotations are there.
  std::vector<Member> Members;
  /// Null if nothing creates the handle.
  const Resource *Binding = nullptr;
  /// The global that holds the handle, while there is one.
  const llvm::GlobalVariable *Handle = nullptr;
};

/// The cbuffers of \p M. Members have names only while hlsl.cbs has them.
std::vector<CBufferLayout> readCBuffers(const llvm::Module &M,
                                        const ResourceTable &Resources);

/// The members of a cbuffer according to dx.typeAnnotations, which DXC writes.
std::vector<Member> readAnnotatedMembers(const llvm::Module &M,
                                         llvm::StringRef CBuffer);

/// The layout of \p Ty anywhere but in a cbuffer.
Member readElement(llvm::Type *Ty, const llvm::DataLayout &DL);

/// Makes an array of \p Count times \p Element. Without a \p Pitch, each starts
/// a row.
Member repeatMember(Member Element, uint64_t Count, uint64_t Pitch = 0);

/// "float[2][3]" for 2 of "float[3]".
std::string spellArray(llvm::StringRef Element, uint64_t Count);

/// Makes a scalar, or a vector if \p Count is not 0.
Member makeNumbers(llvm::StringRef Scalar, uint32_t ScalarSize, unsigned Count,
                   uint64_t Offset);

} // namespace dxstep

#endif
