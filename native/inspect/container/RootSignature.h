// A root signature, matched to the bindings.

#ifndef DXSTEP_INSPECT_CONTAINER_ROOTSIGNATURE_H
#define DXSTEP_INSPECT_CONTAINER_ROOTSIGNATURE_H

#include "dxil/Resources.h"
#include "dxil/RootSignature.h"
#include "llvm/Support/JSON.h"

namespace dxstep {

/// The RootSignature of wasm-bindings/inspect/tables.ts.
llvm::json::Value describeRootSignature(const RootSignature &Root,
                                        llvm::ArrayRef<Resource> Resources);

} // namespace dxstep

#endif
