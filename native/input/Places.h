// Where the parts of a module stand in the text that the user wrote.

#ifndef DXSTEP_INPUT_PLACES_H
#define DXSTEP_INPUT_PLACES_H

#include "support/Trace.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/AsmParser/FileLoc.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueMap.h"

namespace llvm {
class AsmParserContext;
} // namespace llvm

namespace dxstep {

class Places {
public:
  /// \p Text ends in a null byte and outlives this. It is empty for bitcode.
  Places(llvm::StringRef File, llvm::StringRef Text) : File(File), Text(Text) {}

  void record(const llvm::Module &M, const llvm::AsmParserContext &Parsed);

  /// Gives \p New the place of \p Old.
  void inherit(const llvm::Value &New, const llvm::Value &Old);

  /// A diagnostic at \p V, or at no line if its place is unknown.
  Diagnostic at(const llvm::Value *V, Severity Level,
                const llvm::Twine &Message) const;
  llvm::Error error(const llvm::Value *V, const llvm::Twine &Message) const;

  /// Replaces the module's debug information with the lines of the text.
  void attachLines(llvm::Module &M) const;

  /// Runs LLVM's verifier, and places its first complaint that is not among
  /// \p Tolerated. Faults in debug information are left to UpgradeDebugInfo.
  llvm::Error verify(const llvm::Module &M,
                     const llvm::StringSet<> &Tolerated = {}) const;

private:
  std::optional<llvm::FileLoc> find(const llvm::Value &V) const;

  std::string File;
  llvm::StringRef Text;
  llvm::ValueMap<const llvm::Value *, llvm::FileLoc> Known;
};

/// The lines of the verifier's report on \p M.
llvm::StringSet<> complaintsAbout(const llvm::Module &M);

} // namespace dxstep

#endif
