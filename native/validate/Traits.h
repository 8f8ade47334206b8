// A trait is what tells that an error's cause is already there in an earlier
// step. The step after the last one without it brought the error in.
//
// Most rules cannot be asked of IR that is not DXIL yet. So an instruction's
// trait is its form and its place in the source:
//
//   %v = getelementptr [4 x i8], ptr %choice, i32 0, i32 %i
//   getelementptr ptr (i32, select) a.hlsl:9:12

#ifndef DXSTEP_VALIDATE_TRAITS_H
#define DXSTEP_VALIDATE_TRAITS_H

#include "inspect/Snapshot.h"
#include "validate/Findings.h"

namespace dxstep::validate {

std::string traitOf(const llvm::Instruction &I, const Snapshot &Step);

/// For an error about anything else: that the same rule is broken by it.
std::string traitOf(const Finding &F);

} // namespace dxstep::validate

#endif
