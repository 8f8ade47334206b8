// Which buffer or sampler of a pipeline is at each register.

#ifndef DXSTEP_EXECUTE_INPUTS_DESCRIPTORS_H
#define DXSTEP_EXECUTE_INPUTS_DESCRIPTORS_H

#include "execute/inputs/Pipeline.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace dxstep::exec {

/// Where a shader looks for a resource.
struct Location {
  /// Of an implicit binding that never gets a register.
  static constexpr uint32_t NoRegister = ~0U;

  llvm::dxil::ResourceClass Class = llvm::dxil::ResourceClass::SRV;
  uint32_t Space = 0;
  uint32_t Register = 0;
  /// \c Register is an index into a descriptor heap.
  bool Heap = false;
  /// A heap's descriptor serves only accesses of its own sort.
  bool Texture = false;

  static Location inHeap(llvm::dxil::ResourceClass Class, bool Texture,
                         uint32_t Index) {
    return {Class, 0, Index, /*Heap=*/true, Texture};
  }
  /// Such as "u2", "t0, space1" or "u?".
  std::string str() const;
  auto operator<=>(const Location &) const = default;
};

struct Descriptor {
  Buffer *Data = nullptr;
  uint32_t ArrayIndex = 0;
  const Sampler *Filtering = nullptr;
  bool Writable = false;
};

using Descriptors = std::map<Location, Descriptor>;

/// Also gives the buffers their counters and marks what is unmapped. Root
/// parameters and static samplers come from the root signature in \p Container.
/// \p Registers places the resources that are bound by name.
llvm::Expected<Descriptors>
bindDescriptors(Pipeline &P, llvm::StringRef Container,
                const llvm::StringMap<uint32_t> &Registers);

} // namespace dxstep::exec

#endif
