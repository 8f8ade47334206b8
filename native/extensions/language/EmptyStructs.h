// Clang lays out an empty struct in a cbuffer with a function that takes its
// context from the first member. Without LLVM's assertion, that allocates
// through a stale pointer. So the linker redirects the call, and a stock run
// stops where the assertion would.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_EMPTYSTRUCTS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_EMPTYSTRUCTS_H

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace dxstep::dialect {

/// From now on, such a struct is made in \p Context.
void allowEmptyStructs(llvm::LLVMContext &Context);

} // namespace dxstep::dialect

#endif
