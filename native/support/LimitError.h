// The error of a command that ends with the status "limit".

#ifndef DXSTEP_SUPPORT_LIMITERROR_H
#define DXSTEP_SUPPORT_LIMITERROR_H

#include "llvm/Support/Error.h"

namespace dxstep {

/// The input may be right, but is larger than the engine takes.
struct LimitError : llvm::ErrorInfo<LimitError, llvm::StringError> {
  static inline char ID = 0;

  explicit LimitError(const llvm::Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}
};

} // namespace dxstep

#endif
