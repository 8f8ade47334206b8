// The address spaces of DXIL.

#ifndef DXSTEP_DXIL_ADDRESSSPACES_H
#define DXSTEP_DXIL_ADDRESSSPACES_H

namespace dxstep {

inline constexpr unsigned GroupSharedSpace = 3;

} // namespace dxstep

#endif
