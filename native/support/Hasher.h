// A quick hash of 64 bits. LLVM's hash_code has only 32 in wasm, and its
// xxHash needs a multiplication that wasm lacks.

#ifndef DXSTEP_SUPPORT_HASHER_H
#define DXSTEP_SUPPORT_HASHER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"

namespace dxstep {

struct Hasher {
  uint64_t State = 0;

  void mix(uint64_t Word) {
    State = (State ^ Word) * 0x9E3779B97F4A7C15ULL;
    State ^= State >> 29;
  }
  void mix(const void *Address) { mix(reinterpret_cast<uintptr_t>(Address)); }
  void mix(llvm::StringRef Text) {
    mix(Text.size());
    const char *At = Text.begin();
    for (; Text.end() - At >= 8; At += 8)
      mix(llvm::support::endian::read64le(At));
    uint64_t Rest = 0;
    for (; At != Text.end(); ++At)
      Rest = Rest << 8 | static_cast<unsigned char>(*At);
    mix(Rest);
  }
  template <typename... Ts> void add(Ts... Items) { (mix(Items), ...); }

  template <typename... Ts> static uint64_t of(Ts... Items) {
    Hasher H;
    H.add(Items...);
    return H.State;
  }
};

} // namespace dxstep

#endif
