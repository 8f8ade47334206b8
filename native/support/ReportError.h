// An error in the user's program that one of our passes finds.

#ifndef DXSTEP_SUPPORT_REPORTERROR_H
#define DXSTEP_SUPPORT_REPORTERROR_H

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/LLVMContext.h"

namespace dxstep {

inline void reportError(const llvm::Instruction &At,
                        const llvm::Twine &Message) {
  At.getContext().diagnose(llvm::DiagnosticInfoGenericWithLoc(
      Message, *At.getFunction(), At.getDebugLoc()));
}

} // namespace dxstep

#endif
