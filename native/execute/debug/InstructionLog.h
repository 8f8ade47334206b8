// Each instruction that one lane runs, with its value.

#ifndef DXSTEP_EXECUTE_DEBUG_INSTRUCTIONLOG_H
#define DXSTEP_EXECUTE_DEBUG_INSTRUCTIONLOG_H

#include "api/Debugging.h"
#include "execute/Load.h"

namespace dxstep::exec {

class InstructionLog final : public Tracer {
public:
  void follow(Wave &W, unsigned Lane, const llvm::Value &V,
              const Slots &Result) override;
  void restart() override;
  size_t size() const override { return Moments.size(); }

  /// A load from a resource gets the values of its entry in \p Accesses.
  void describe(const Loaded &Shader, llvm::ArrayRef<api::Access> Accesses,
                api::LaneTrace &Into) const;

private:
  std::vector<std::pair<const llvm::Instruction *, std::string>> Moments;
  bool Truncated = false;
};

/// Six digits, which is about what a float has.
std::string printShort(double Value);

} // namespace dxstep::exec

#endif
