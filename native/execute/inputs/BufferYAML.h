// The YAML of buffers, samplers and draws, for the mapping of the whole
// pipeline to use.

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

/// \p Names are those of the enumerators, in order.
template <typename Enum>
void mapEnum(llvm::yaml::IO &IO, Enum &Value,
             std::initializer_list<const char *> Names) {
  for (auto [Index, Name] : llvm::enumerate(Names))
    IO.enumCase(Value, Name, static_cast<Enum>(Index));
}

} // namespace dxstep::exec

LLVM_YAML_DECLARE_MAPPING_TRAITS_PRIVATE(dxstep::exec::Buffer)
LLVM_YAML_DECLARE_MAPPING_TRAITS_PRIVATE(dxstep::exec::Sampler)
LLVM_YAML_DECLARE_MAPPING_TRAITS_PRIVATE(dxstep::exec::DrawState)

#endif
