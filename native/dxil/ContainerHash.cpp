// The hash is MD5 of all that follows it, but for the last block, which has the
// length at both of its ends.

#include "dxil/ContainerHash.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace dxstep;
using support::endian::write32le;

static constexpr size_t HashStart = offsetof(dxbc::Header, FileHash);
static constexpr size_t HashSize = sizeof(dxbc::Hash);

static std::string digest(StringRef Data, uint32_t FirstWord,
                          uint32_t LastWord) {
  constexpr size_t Block = 64, Word = 4;
  StringRef Rest = Data.take_back(Data.size() % Block);
  const bool Fits = Rest.size() < Block - 2 * Word;
  std::string End(Fits ? Word : 0, '\0');
  End += Rest;
  End += '\x80';
  End.resize(Fits ? Block : 2 * Block);
  write32le(&End[End.size() - Block], FirstWord);
  write32le(&End[End.size() - Word], LastWord);

  MD5 Hasher;
  Hasher.update(Data.drop_back(Rest.size()));
  Hasher.update(End);
  // MD5::final() would add a last block of its own. The state comes first.
  static_assert(std::is_standard_layout_v<MD5>);
  return {reinterpret_cast<const char *>(&Hasher), HashSize};
}

static std::string retailHash(StringRef Data) {
  return digest(Data, Data.size() << 3, Data.size() << 1 | 1);
}

static std::string debugHash(StringRef Data) {
  return digest(Data, Data.size() << 4 | 0xF, Data.size() << 2 | 0x10000000);
}

std::string dxstep::withHash(StringRef Bytes) {
  StringRef Data = Bytes.drop_front(HashStart + HashSize);
  return (Bytes.take_front(HashStart) + retailHash(Data) + Data).str();
}

api::HashState dxstep::checkHash(StringRef Bytes) {
  StringRef Hash = Bytes.substr(HashStart, HashSize);
  StringRef Data = Bytes.drop_front(HashStart + HashSize);
  if (Hash.count('\0') == HashSize)
    return api::HashState::Missing;
  if (Hash.count('\1') == HashSize || Hash.count('\2') == HashSize)
    return api::HashState::Bypassed;
  if (Hash == retailHash(Data))
    return api::HashState::Right;
  return Hash == debugHash(Data) ? api::HashState::Debug
                                 : api::HashState::Wrong;
}
