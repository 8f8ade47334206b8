// LLVM's printers write a character at a time, and a string's stream has no
// buffer. With one, printing takes half the time.

#ifndef DXSTEP_SUPPORT_PRINTED_H
#define DXSTEP_SUPPORT_PRINTED_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace dxstep {

inline std::string
printWith(llvm::function_ref<void(llvm::raw_ostream &)> Print,
          size_t LikelySize = 0) {
  std::string Text;
  Text.reserve(LikelySize);
  llvm::raw_string_ostream OS(Text);
  OS.SetBufferSize(4096);
  Print(OS);
  OS.flush();
  return Text;
}

template <typename T> std::string printed(const T &Item) {
  return printWith([&](llvm::raw_ostream &OS) { OS << Item; });
}

} // namespace dxstep

#endif
