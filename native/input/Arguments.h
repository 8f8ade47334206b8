// One command line, split into what dxstep decides on and what goes to Clang.

#ifndef DXSTEP_INPUT_ARGUMENTS_H
#define DXSTEP_INPUT_ARGUMENTS_H

#include "input/Options.h"
#include "llvm/ADT/ArrayRef.h"

namespace dxstep {

struct Arguments {
  /// The options alone: nothing is read from the source, and \c DriverArgs
  /// lacks the profile, the entry and the level.
  Options Given;
  std::vector<std::string> Inputs;
  /// The paths of -Fo and -Fc.
  std::string ContainerPath;
  std::string ListingPath;
  /// The options that Clang's driver does not know.
  std::vector<std::string> Unknown;
  /// The command line without its inputs.
  std::vector<std::string> Rest;
};

/// \p H is asked whether a word such as /Data/a.hlsl is a file or an option.
llvm::Expected<Arguments> parseArguments(llvm::ArrayRef<std::string> Words,
                                         Host &H);

} // namespace dxstep

#endif
