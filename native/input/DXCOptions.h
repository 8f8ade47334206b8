// DXC's options, and what becomes of each.

#ifndef DXSTEP_INPUT_DXCOPTIONS_H
#define DXSTEP_INPUT_DXCOPTIONS_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace dxstep {

enum class Treatment : uint8_t {
  /// It goes to Clang's driver, unless an extension takes it first.
  Forward,
  /// parseArguments() carries it out.
  Own,
  /// It names a file to write.
  Output,
  /// It asks for what is done anyway.
  Moot,
  Warn,
  Refuse,
};

struct DXCOption {
  /// Separated by spaces. A final * stands for any ending.
  llvm::StringLiteral Names;
  /// How many values follow. The first may be joined to the name.
  unsigned Values;
  Treatment How;
  /// Ends the warning or the refusal.
  llvm::StringLiteral Reason = "";
};

struct DXCOptionMatch {
  const DXCOption *Row;
  /// As the table spells it.
  llvm::StringRef Name;
  /// What follows the name in the same word.
  llvm::StringRef Joined;
};

/// The longest option that \p Word begins with, after its dash or slash.
std::optional<DXCOptionMatch> findDXCOption(llvm::StringRef Word);

} // namespace dxstep

#endif
