// What the source calls the things that instructions touch: resources, cbuffer
// members and the elements of signatures.

#ifndef DXSTEP_INSPECT_PLAIN_FACTS_H
#define DXSTEP_INSPECT_PLAIN_FACTS_H

#include "api/PlainCommand.h"
#include "dxil/Signature.h"
#include "inspect/cbuffers/Loads.h"
#include "inspect/plain/Calls.h"
#include "llvm/ADT/MapVector.h"

namespace dxstep::plain {

/// Such as "TEXCOORD1"; an index of 0 is left out.
std::string spellSemantic(const SignatureElement &E, uint64_t Row = 0);

class Facts {
public:
  Facts(const llvm::Module &M, const api::PlainRequest &Run);

  /// The resource that \p V is a handle to, if it is one and no other.
  const Resource *resourceOf(const llvm::Value &V) const;
  /// The cbuffer members that \p I reads, between commas.
  std::string membersRead(const llvm::Instruction &I) const;
  /// The one member or component that \p I gives, such as "Tint.x", or "".
  std::string memberGiven(const llvm::Instruction &I) const;
  /// The element of a signature that \p Access reads or writes, or null.
  const SignatureElement *elementOf(const OperationCall &Access) const;

  ResourceTable Resources;
  llvm::MapVector<const llvm::Function *, Signatures> Entries;

private:
  struct Read {
    CBufferLoad Load;
    const api::CBuffer *From;
  };
  llvm::DenseMap<const llvm::Value *, Read> Reads;
};

} // namespace dxstep::plain

#endif
