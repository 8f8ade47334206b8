// The options of a run.

#ifndef DXSTEP_INPUT_OPTIONS_H
#define DXSTEP_INPUT_OPTIONS_H

#include "input/Language.h"
#include "support/Host.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace dxstep {

/// An option that the user did not give, and where it came from.
struct Inference {
  std::string Option;
  std::string Reason;
};

struct Options {
  std::string File;
  /// The file's bytes; for text, as UTF-8 without a byte-order mark.
  std::string Source;
  Language Lang = Language::HLSL;

  /// Such as "cs_6_6". For IR it is empty unless given.
  std::string Profile;
  std::string Entry;
  /// The triple of a RUN line, for IR.
  std::string Triple;
  std::optional<unsigned> OptLevel;
  /// The DXC options for Clang's driver, the three above among them.
  std::vector<std::string> DriverArgs;

  bool Stock = false;
  bool Upgrade = true;
  std::optional<std::string> Passes;
  std::vector<std::string> Skip;
  /// Edit and continue: the file that replaces the IR after a step.
  std::string ContinueWith;
  std::string ContinueAfter;
  /// Which RUN line gives options, counted from 1; by default the first that
  /// calls a compiler for DirectX.
  std::optional<unsigned> RunLine;
  bool WantContainer = false;
  bool WantListing = false;

  std::vector<Inference> Inferred;
};

} // namespace dxstep

#endif
