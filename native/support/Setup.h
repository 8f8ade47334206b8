// What LLVM needs once, before any command.

#ifndef DXSTEP_SUPPORT_SETUP_H
#define DXSTEP_SUPPORT_SETUP_H

namespace dxstep {

void initializeLLVM();

} // namespace dxstep

#endif
