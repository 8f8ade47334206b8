// Makes up inputs for a shader that comes without any.

#ifndef DXSTEP_EXECUTE_SCENE_DEFAULTS_H
#define DXSTEP_EXECUTE_SCENE_DEFAULTS_H

#include "api/Execution.h"
#include "support/Host.h"

namespace dxstep::exec {

/// A pipeline in YAML, laid out for a person to edit. The snapshot "first"
/// gives every resource and its type, and "last" their registers. The inputs
/// of a draw, or of a request with a size, are made for a picture.
llvm::Expected<std::string> makeDefaultInputs(const api::ShaderRequest &Request,
                                              Host &H);

} // namespace dxstep::exec

#endif
