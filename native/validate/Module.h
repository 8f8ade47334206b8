// Checks a module against the rules of DXIL.

#ifndef DXSTEP_VALIDATE_MODULE_H
#define DXSTEP_VALIDATE_MODULE_H

#include "validate/Findings.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep::validate {

/// LLVM's writer changes the triple, and takes the debug information out.
enum class Form : uint8_t { BeforeWriter, Written };

/// Applies every rule but those on the container and the bitcode. A container's
/// module should be parsed with its pointees kept.
///
/// It accepts any module, verified or not. That of an early step breaks many
/// rules only because it is not DXIL yet.
void validateModule(const llvm::Module &M, Findings &Found,
                    Form Is = Form::BeforeWriter);

} // namespace dxstep::validate

#endif
