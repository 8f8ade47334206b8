// Why Snapshot::load() fails on a step whose text is not IR.

#ifndef DXSTEP_INSPECT_UNREADABLETEXT_H
#define DXSTEP_INSPECT_UNREADABLETEXT_H

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Error.h"

namespace dxstep {

struct UnreadableText : llvm::ErrorInfo<UnreadableText> {
  static inline char ID = 0;
  unsigned Line;
  std::string Reason;

  UnreadableText(unsigned Line, llvm::StringRef Reason)
      : Line(Line), Reason(Reason) {}
  void log(llvm::raw_ostream &OS) const override {
    OS << "the text of this step is not IR that LLVM " << LLVM_VERSION_MAJOR
       << " reads: line " << Line << ": " << Reason;
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

} // namespace dxstep

#endif
