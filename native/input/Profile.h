// DXC's target profiles, such as cs_6_6, and the triples that they stand for.

#ifndef DXSTEP_INPUT_PROFILE_H
#define DXSTEP_INPUT_PROFILE_H

#include "llvm/TargetParser/Triple.h"
#include <optional>

namespace dxstep {

/// The shader model of an input that names none.
inline constexpr llvm::VersionTuple DefaultShaderModel(6, 6);

/// The profile of a stage; a stage without one compiles as a library.
std::string makeProfile(llvm::Triple::EnvironmentType Stage,
                        llvm::VersionTuple Model = DefaultShaderModel);

/// Nothing if \p Profile is not one that Clang accepts.
std::optional<llvm::Triple> parseProfile(llvm::StringRef Profile);

} // namespace dxstep

#endif
