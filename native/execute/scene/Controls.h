// What a request changes in the inputs without editing their text: the values
// of cbuffers, images, the mesh and the size.

#ifndef DXSTEP_EXECUTE_SCENE_CONTROLS_H
#define DXSTEP_EXECUTE_SCENE_CONTROLS_H

#include "api/Execution.h"
#include "execute/inputs/Pipeline.h"
#include "support/Host.h"

namespace dxstep::exec {

llvm::Error adjustInputs(Pipeline &P, const api::ShaderRequest &Request,
                         Host &H);

/// The members of the request's cbuffers that can be set, with their values.
std::vector<api::InputControl> listControls(Pipeline &P,
                                            const api::ShaderRequest &Request);

} // namespace dxstep::exec

#endif
