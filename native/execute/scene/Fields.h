// The numbers in a shader's cbuffers, and what their names say that they are.

#ifndef DXSTEP_EXECUTE_SCENE_FIELDS_H
#define DXSTEP_EXECUTE_SCENE_FIELDS_H

#include "api/CBuffers.h"
#include "execute/inputs/Pipeline.h"

namespace dxstep::exec {

/// A scalar, a vector or a matrix.
struct Field {
  /// Such as "Lights[0].color", and its last part in lower case.
  std::string Name, Word;
  Format Type;
  bool IsBool = false;
  uint64_t Offset = 0;
  /// Of a vector; a matrix has \c Vectors of them, \c Stride bytes apart.
  unsigned Components = 1;
  unsigned Vectors = 0;
  uint64_t Stride = 0;
  bool RowMajor = false;

  bool says(std::initializer_list<llvm::StringRef> Parts) const {
    return llvm::any_of(Parts, [&](llvm::StringRef Part) {
      return llvm::StringRef(Word).contains(Part);
    });
  }
  bool isTime() const;
  bool isColor() const;
};

std::vector<Field> listFields(const api::CBuffer &Of);

/// What the values of a picture's cbuffers depend on.
struct Viewing {
  uint32_t Width = 256, Height = 256;
  /// The shader multiplies as in mul(v, M).
  bool RowVectors = false;
  /// It reads textures without a sampler.
  bool LoadsTexels = false;
};

/// The bytes of each cbuffer, with values that make a picture.
std::vector<Block> suitValues(llvm::ArrayRef<api::CBuffer> All,
                              const Viewing &View);

} // namespace dxstep::exec

#endif
