// An error in the user's program that one of our passes finds.

#ifndef DXSTEP_SUPPORT_REPORTERROR_H
#define DXSTEP_SUPPORT_REPORTERROR_H

#include "llvm/ADT/Twine.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/LLVMContext.h"

namespace dxstep {

inline void reportError(const llvm::Instruction &At,
                        const llvm::Twine &Message) {
  At.getContext().emitError(&At, Message);
}

} // namespace dxstep

#endif
