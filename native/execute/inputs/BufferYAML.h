// The YAML of one buffer, for the mapping of the whole pipeline to use.

#ifndef DXSTEP_EXECUTE_INPUTS_BUFFERYAML_H
#define DXSTEP_EXECUTE_INPUTS_BUFFERYAML_H

#include "execute/inputs/Pipeline.h"
#include "llvm/Support/YAMLTraits.h"

namespace dxstep::exec {

/// The context of a yaml::IO that maps buffers.
struct BufferContext {
  /// That of the buffer being mapped.
  Format Type;
  uint64_t TotalBytes = 0;
};

} // namespace dxstep::exec

LLVM_YAML_DECLARE_MAPPING_TRAITS_PRIVATE(dxstep::exec::Buffer)

#endif
