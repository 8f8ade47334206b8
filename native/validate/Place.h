// Finds an error's lines in the last step and in the source, and what to look
// for in the steps before.

#ifndef DXSTEP_VALIDATE_PLACE_H
#define DXSTEP_VALIDATE_PLACE_H

#include "api/Validation.h"
#include "inspect/StepView.h"
#include "validate/Findings.h"
#include "validate/Position.h"

namespace dxstep::validate {

/// No step's IR can break such a rule.
inline bool isOfContainer(Rule R) {
  return R == Rule::SmProgramVersion || nameOf(R).starts_with("CONTAINER.");
}

class Placer {
public:
  /// The subjects of findings lie in \p Checked, if there is one, or in \p
  /// Last.
  Placer(const llvm::Module *Checked, const Snapshot &Last, Host &H);

  /// Returns the trait of \p F, if it has one.
  std::string place(const Finding &F, api::ValidationError &Into) const;

private:
  const llvm::Value *findShown(const llvm::Value *V) const;
  void pairNodes(const llvm::Module &Checked);
  std::optional<SourceLine> findSource(const llvm::Value &V) const;

  const Snapshot &Last;
  Positions Shown;
  std::optional<Positions> Read;
  llvm::DenseMap<const llvm::MDNode *, const llvm::MDNode *> Nodes;
  std::vector<api::Declaration> DeclarationList;
  DeclarationIndex Declared;
};

} // namespace dxstep::validate

#endif
