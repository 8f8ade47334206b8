// Makes up inputs for a shader that comes without any.

#ifndef DXSTEP_EXECUTE_DEFAULTS_H
#define DXSTEP_EXECUTE_DEFAULTS_H

#include "llvm/IR/Module.h"

namespace dxstep::exec {

/// A pipeline in YAML, laid out for a person to edit. The first step of a run
/// gives every resource and its type; the last gives their registers.
std::string makeDefaultInputs(const llvm::Module &First,
                              const llvm::Module &Last);

} // namespace dxstep::exec

#endif
