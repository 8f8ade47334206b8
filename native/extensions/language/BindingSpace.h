// DXC's -auto-binding-space option.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_BINDINGSPACE_H
#define DXSTEP_EXTENSIONS_LANGUAGE_BINDINGSPACE_H

#include <cstdint>
#include <memory>
#include <set>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

/// Resources without a register, by the numbers that Clang gives them.
using BindingIDs = std::set<uint64_t>;

/// Collects those that name a space. The IR cannot tell space0 from none.
std::unique_ptr<clang::ASTConsumer> findExplicitSpaces(BindingIDs &Into);

void applyBindingSpace(llvm::Module &M, unsigned Space,
                       const BindingIDs &Except);

} // namespace dxstep

#endif
