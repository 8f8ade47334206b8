// Asks LLVM's verifier.

#ifndef DXSTEP_VALIDATE_VERIFY_H
#define DXSTEP_VALIDATE_VERIFY_H

#include "llvm/IR/Module.h"

namespace dxstep::validate {

struct Refusal {
  /// A sentence on the first fault.
  std::string Message;
  /// Null for a fault outside the functions.
  const llvm::Function *In = nullptr;
};

std::optional<Refusal> verify(const llvm::Module &M);

} // namespace dxstep::validate

#endif
