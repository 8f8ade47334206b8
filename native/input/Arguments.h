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
  /// The line names a compiler, as one that is copied from a script does.
  bool NamesProgram = false;
  /// A message for each option that is unknown or not supported.
  std::vector<std::string> Refusals;
  /// The options, with those of response files in their place.
  std::vector<std::string> Rest;
};

/// \p H gives the response files, and is asked whether a word such as
/// /Data/a.hlsl is a file or an option.
llvm::Expected<Arguments> parseArguments(llvm::ArrayRef<std::string> Words,
                                         Host &H);

} // namespace dxstep

#endif
