#include "extensions/language/EmptyStructs.h"
#include "llvm/IR/DerivedTypes.h"

#define SYMBOL                                                                 \
  "_ZN4llvm10StructType6createENS_8ArrayRefIPNS_4TypeEEENS_9StringRefEb"

namespace dxstep::dialect {

/// Null in a stock run.
static llvm::LLVMContext *Home = nullptr;

void allowEmptyStructs(llvm::LLVMContext &Context) { Home = &Context; }

llvm::StructType *createStruct(llvm::ArrayRef<llvm::Type *> Elements,
                               llvm::StringRef Name,
                               bool IsPacked) __asm__("__wrap_" SYMBOL);

llvm::StructType *createStruct(llvm::ArrayRef<llvm::Type *> Elements,
                               llvm::StringRef Name, bool IsPacked) {
  if (Elements.empty() && !Home)
    llvm::reportFatalInternalError(
        "StructType::create may not be given an empty list of members");
  return llvm::StructType::create(Elements.empty() ? *Home
                                                   : Elements[0]->getContext(),
                                  Elements, Name, IsPacked);
}

} // namespace dxstep::dialect
