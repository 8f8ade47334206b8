// The parts of a container that describe an entry point's signatures and stage.

#ifndef DXSTEP_DXIL_SIGNATUREPARTS_H
#define DXSTEP_DXIL_SIGNATUREPARTS_H

#include "dxil/Metadata.h"
#include "dxil/Signature.h"
#include "llvm/MC/DXContainerPSVInfo.h"

namespace dxstep {

/// The bytes of ISG1, OSG1 or PSG1. \p S is the signatures of \p Entry, which
/// has a function.
std::string writeSignaturePart(const EntryRecord &Entry, const Signatures &S,
                               Signature Signatures::*Side);

/// Fills all of PSV0 but the resources, the wave size and a compute shader's
/// threads. \p Part points into \p S. False if dx.viewIdState is malformed.
bool describePipeline(const EntryRecord &Entry, const Signatures &S,
                      llvm::mcdxbc::PSVRuntimeInfo &Part);

/// Puts those parts in place of the ones that LLVM wrote.
void writeSignatureParts(llvm::Module &M);

} // namespace dxstep

#endif
