// DXC's -auto-binding-space option.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_BINDINGSPACE_H
#define DXSTEP_EXTENSIONS_LANGUAGE_BINDINGSPACE_H

#include "llvm/ADT/StringSet.h"
#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

/// Collects the names of the resources that have a register().
/// The IR cannot tell space0 from none.
std::unique_ptr<clang::ASTConsumer> findExplicitSpaces(llvm::StringSet<> &Into);

void applyBindingSpace(llvm::Module &M, unsigned Space,
                       const llvm::StringSet<> &Except);

} // namespace dxstep

#endif
