// The source lines that one lane passes, with the variables that each sets. It
// needs Clang's own IR with debug information, where each variable is in
// memory.

#ifndef DXSTEP_EXECUTE_DEBUG_VARIABLELOG_H
#define DXSTEP_EXECUTE_DEBUG_VARIABLELOG_H

#include "api/Debugging.h"
#include "execute/machine/Machine.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace dxstep::exec {

class VariableLog final : public Tracer {
public:
  std::vector<api::LineVisit> Visits;
  bool Truncated = false;

  void follow(Wave &W, unsigned Lane, const llvm::Value &V,
              const Slots &Result) override;
  void restart() override;
  size_t size() const override { return Visits.size(); }

private:
  struct Declared {
    const llvm::DILocalVariable *Variable;
    const llvm::Function *In;
    uint64_t Address;
  };

  void visit(const llvm::DILocalScope &Scope, llvm::StringRef File,
             unsigned Line, const llvm::Instruction *I);
  void declare(Wave &W, unsigned Lane, const llvm::Instruction &Before);
  void show(Wave &W, unsigned Lane, const Declared &D);

  std::vector<Declared> Live;
  llvm::DenseMap<const llvm::Value *, uint64_t> Pointers;
  /// A loop on one line begins a new visit when it comes round.
  llvm::SmallPtrSet<const llvm::Instruction *, 32> InVisit;
};

} // namespace dxstep::exec

#endif
