// The targets and textures of a run, as a screen shows them.

#ifndef DXSTEP_EXECUTE_SCENE_PICTURES_H
#define DXSTEP_EXECUTE_SCENE_PICTURES_H

#include "api/Drawing.h"
#include "execute/machine/Machine.h"
#include "support/Host.h"

namespace dxstep::exec {

/// What was drawn or written comes first. The pixels go to the files
/// "picture 0", "picture 1" and so on.
std::vector<api::Picture> describePictures(Outcome &Result, Host &H);

} // namespace dxstep::exec

#endif
