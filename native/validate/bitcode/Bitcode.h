// Reads bitcode as LLVM 3.7 does, and so as Direct3D and its drivers do.
//
// Today's LLVM knows more record codes, and ignores what a pointer points to.
// It reads both of these without complaint:
//
//   %p = getelementptr [4 x i8], [4 x i32] addrspace(3)* %shared, i32 0, i32 %i
//   %old = atomicrmw add ...      ; written with the code 59, and not 38

#ifndef DXSTEP_VALIDATE_BITCODE_BITCODE_H
#define DXSTEP_VALIDATE_BITCODE_BITCODE_H

#include "validate/Position.h"

namespace dxstep::validate {

struct Flaw {
  /// Whole sentences.
  std::string Detail;
  std::optional<Position> At = {};
  /// The IR is fine, and only its encoding is not.
  bool OfWriter = false;
};

/// Accepts any bytes. An instruction has at most one flaw.
std::vector<Flaw> checkBitcode(llvm::StringRef Bitcode);

} // namespace dxstep::validate

#endif
