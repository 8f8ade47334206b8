// Reads the user's IR, as text or bitcode, into a verified module.

#ifndef DXSTEP_UPGRADE_LOADIR_H
#define DXSTEP_UPGRADE_LOADIR_H

#include "support/Trace.h"
#include "llvm/ADT/StringSet.h"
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
  /// Refuses a call of an llvm.dx intrinsic that this LLVM lacks.
  bool CheckIntrinsics = false;
  /// Refuses a call of a placeholder of the extensions.
  bool CheckPlaceholders = false;
  /// Takes DXIL that has been through the back end as it is. LLVM's verifier
  /// does not know its rules.
  bool MayBeFinished = false;
  /// Complaints of the verifier to let pass.
  llvm::StringSet<> Tolerated;
};

struct LoadedIR {
  std::unique_ptr<llvm::Module> M;
  /// Set if the IR was upgraded: names the release that was recognised.
  std::string UpgradeNote;
  /// The text before the upgrade, to show a diff against.
  std::string Before;
  std::vector<Diagnostic> Warnings;
  /// See LoadOptions::MayBeFinished.
  bool IsFinished = false;
};

/// Whether dxil-translate-metadata has run on \p M.
bool isTranslated(const llvm::Module &M);

/// Fails with DiagnosticErrors that point at what the user wrote. A module
/// without a data layout gets its triple's.
llvm::Expected<LoadedIR> loadIR(llvm::MemoryBufferRef Input,
                                llvm::LLVMContext &Context,
                                const LoadOptions &Options);

} // namespace dxstep

#endif
