// The options that a lit test's RUN line implies for a run of the stepper.
//
//   ; RUN: not opt -S -dxil-op-lower -mtriple=dxil--shadermodel6.3-library %s
//
// gives --passes=dxil-op-lower and that triple.

#ifndef DXSTEP_INPUT_RUNLINE_H
#define DXSTEP_INPUT_RUNLINE_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace dxstep {

struct RunLine {
  /// As dxstep's command line spells them.
  std::vector<std::string> Args;
  std::string Triple;
};

/// Reads RUN line \p Number (from 1), or else the first that calls a compiler
/// for DirectX. \p Directory stands for %S.
std::optional<RunLine> readRunLine(llvm::StringRef Source,
                                   llvm::StringRef Directory,
                                   std::optional<unsigned> Number);

} // namespace dxstep

#endif
