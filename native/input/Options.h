// The options of a run.

#ifndef DXSTEP_INPUT_OPTIONS_H
#define DXSTEP_INPUT_OPTIONS_H

#include "input/Language.h"
#include "support/Host.h"
#include "support/Trace.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"
#include <map>
#include <string>
#include <vector>

namespace dxstep {

/// An option that the user did not give, and where it came from.
struct Inference {
  std::string Option;
  std::string Reason;
};

/// A function that the source defines at its top level.
struct SourceFunction {
  std::string Name;
  std::string File;
  unsigned Line = 0;
  bool Exported = false;
  /// Unknown for a function that shows no sign of being an entry point.
  llvm::Triple::EnvironmentType Stage = llvm::Triple::UnknownEnvironment;
  /// The sign, such as "[numthreads]".
  std::string Evidence;
  /// It has a [shader] attribute.
  bool Marked = false;
  /// The sign is misspelled, or is one that other functions may have too.
  bool Doubtful = false;
};

/// What becomes of Clang's warnings: -no-warnings hides them, -WX fails.
enum class WarningMode : uint8_t { Show, Hide, Fail };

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
  bool Repair = false;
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
  /// The path that each option such as -Fo names.
  std::map<std::string, std::string> Outputs;
  /// -Vn: the name of the array in the header of -Fh.
  std::string HeaderVariable;
  /// The parts that -Qstrip_debug and the like take out of the container.
  std::vector<std::string> StrippedParts;
  WarningMode Warnings = WarningMode::Show;

  std::vector<Inference> Inferred;
  /// Warnings about options that do not do here what they do in DXC.
  std::vector<std::string> Caveats;
  std::vector<SourceFunction> Functions;
  /// The source has no token.
  bool IsEmpty = false;
  /// The profile is a library's only because no entry point was found.
  bool GuessedLibrary = false;
};

} // namespace dxstep

#endif
