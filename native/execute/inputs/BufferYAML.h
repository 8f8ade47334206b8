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
  /// Floats get all the digits that they need, and not the suite's six, and
  /// only a texture gets a size.
  bool Exact = false;
};

/// What readPipeline() reads back as the same.
void printExactYAML(llvm::raw_ostream &OS, Pipeline &P);

} // namespace dxstep::exec

LLVM_YAML_DECLARE_MAPPING_TRAITS_PRIVATE(dxstep::exec::Buffer)

#endif
