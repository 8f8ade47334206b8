// Reads the user's IR, as text or bitcode, into a verified module.

#ifndef DXSTEP_UPGRADE_LOADIR_H
#define DXSTEP_UPGRADE_LOADIR_H

#include "support/Trace.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace dxstep {

enum class UpgradeMode : uint8_t {
  Never,
  /// Whenever an older spelling is recognised.
  Always,
  /// Only IR that does not parse and verify as it is.
  IfInvalid,
};

struct LoadOptions {
  UpgradeMode Upgrade = UpgradeMode::Always;
  /// Gives the module's triple, from the one that the input names (or ""). It
  /// is not asked when null.
  std::function<std::string(llvm::StringRef Written)> ChooseTriple;
  /// Gives each instruction a debug location that is its line in the input.
  bool TrackLines = false;
};

struct LoadedIR {
  std::unique_ptr<llvm::Module> M;
  /// Set if the IR was upgraded: names the release that was recognised.
  std::string UpgradeNote;
  /// The text before the upgrade, to show a diff against.
  std::string Before;
  std::vector<Diagnostic> Warnings;
};

/// Fails with DiagnosticErrors that point at what the user wrote. A module
/// without a data layout gets its triple's.
llvm::Expected<LoadedIR> loadIR(llvm::MemoryBufferRef Input,
                                llvm::LLVMContext &Context,
                                const LoadOptions &Options);

} // namespace dxstep

#endif
