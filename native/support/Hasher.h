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
    using namespace llvm::support::endian;
    mix(Text.size());
    // The last piece overlaps the one before, which saves a loop over bytes.
    const char *At = Text.begin(), *End = Text.end();
    if (End - At >= 8) {
      for (; End - At > 8; At += 8)
        mix(read64le(At));
      mix(read64le(End - 8));
    } else if (End - At >= 4) {
      mix(uint64_t{read32le(At)} << 32 | read32le(End - 4));
    } else {
      for (char Byte : Text)
        mix(Byte);
    }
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
