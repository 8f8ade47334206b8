// Describes causes, with their source lines and the calls that lead
// there.

#ifndef DXSTEP_INSPECT_FLAGS_CAUSES_H
#define DXSTEP_INSPECT_FLAGS_CAUSES_H

#include "inspect/StepView.h"
#include "inspect/flags/Flags.h"

namespace dxstep {

/// The causes found in one step.
class CauseWriter {
public:
  CauseWriter(const StepView &View, const DeclarationIndex &Declared,
              std::vector<Cause> Causes);

  /// The union of all causes.
  FlagMasks masks() const { return Union; }
  /// The union of the causes in each function and in all that it calls.
  llvm::MapVector<const llvm::Function *, FlagMasks> functionMasks() const;

  /// The causes of \p F. Those that differ only in their IR line are merged.
  std::vector<api::FlagCause> write(Flag F);

  /// Whether a cause was written that the located run would give a line to.
  bool wantsSource() const { return WantsSource; }

private:
  std::vector<api::CallFrame> findPath(const llvm::Instruction &I) const;
  api::FlagCause describe(const Cause &C);

  const StepView &View;
  const DeclarationIndex &Declared;
  std::vector<Cause> Causes;
  FlagMasks Union;
  /// The last call on a shortest way from an entry point to each function.
  llvm::DenseMap<const llvm::Function *, const llvm::CallInst *> ReachedBy;
  bool WantsSource = false;
};

} // namespace dxstep

#endif
