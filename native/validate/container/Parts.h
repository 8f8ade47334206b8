// Checks the parts of a container against its module.

#ifndef DXSTEP_VALIDATE_CONTAINER_PARTS_H
#define DXSTEP_VALIDATE_CONTAINER_PARTS_H

#include "dxil/Container.h"
#include "dxil/Metadata.h"
#include "dxil/Signature.h"
#include "validate/Findings.h"

namespace dxstep::validate {

void validateParts(const Container &C, const llvm::Module &M, Findings &Found);

/// These two are for an \p Entry that has a function, and the signatures \p S.
void validateSignature(const ContainerPart &Part, const EntryRecord &Entry,
                       const Signatures &S, Findings &Found);
void validatePipelineState(llvm::StringRef Part, const EntryRecord &Entry,
                           const Signatures &S, Findings &Found);

/// \p M is null for a root signature that stands alone.
void validateRootSignature(llvm::StringRef Part, const llvm::Module *M,
                           Findings &Found);

} // namespace dxstep::validate

#endif
