#include "extensions/memory/Variables.h"
#include "extensions/support/Steps.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace dxstep {

OffsetSum::OffsetSum(Value *Pointer, const DataLayout &DL) : Base(Pointer) {
  while (auto *GEP = dyn_cast<GEPOperator>(Base)) {
    GEP->collectOffset(DL, IndexBits, Strides, Fixed);
    Base = GEP->getPointerOperand();
  }
}

Type *variableType(const Value *V) {
  if (const auto *Global = dyn_cast<GlobalVariable>(V))
    return Global->getValueType();
  const auto *Local = dyn_cast<AllocaInst>(V);
  return Local ? Local->getAllocatedType() : nullptr;
}

static Constant *reinterpret(Constant &Value, Type &Ty, uint64_t Offset,
                             const DataLayout &DL) {
  auto *Array = dyn_cast<ArrayType>(&Ty);
  if (!Array)
    return ConstantFoldLoadFromConst(&Value, &Ty, APInt(/*numBits=*/32, Offset),
                                     DL);
  Type &Scalar = *Array->getElementType();
  SmallVector<Constant *> Elements;
  for (uint64_t I = 0; I < Array->getNumElements(); ++I)
    Elements.push_back(
        reinterpret(Value, Scalar, I * DL.getTypeAllocSize(&Scalar), DL));
  return ConstantArray::get(Array, Elements);
}

GlobalVariable *retype(GlobalVariable &Old, Type &Ty) {
  Module &M = *Old.getParent();
  const DataLayout &DL = M.getDataLayout();
  Constant *Value = Old.hasInitializer() ? reinterpret(*Old.getInitializer(),
                                                       Ty, /*Offset=*/0, DL)
                                         : nullptr;
  auto *New =
      new GlobalVariable(M, &Ty, Old.isConstant(), Old.getLinkage(), Value, "",
                         &Old, Old.getThreadLocalMode(), Old.getAddressSpace());
  New->copyAttributesFrom(&Old);
  New->setAlignment(DL.getABITypeAlign(&Ty));
  New->takeName(&Old);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
  return New;
}

namespace {

class MemoryExtension : public Hooks {
  void adjustBackend(PassList &Passes, Module &M, raw_ostream &) override {
    if (hasAddressTables(M))
      insertBefore(Passes, "dxil-mem-intrinsics",
                   createPass("dxstep-expand-address-tables",
                              "Turns a table of addresses, which the optimizer "
                              "makes of a switch, into selects. DXIL cannot "
                              "keep an address in memory.",
                              expandAddressTables));
    if (hasCopies(M))
      insertBefore(Passes, "dxil-mem-intrinsics",
                   createPass("dxstep-expand-copies",
                              "Turns memcpy, memmove and memset of any part "
                              "of a variable or a buffer into loads and "
                              "stores, because DXIL has no such calls.",
                              expandCopies));
    insertBefore(
        Passes, "dxil-resource-access",
        createPass("dxstep-count-rows",
                   "Turns each run-time index into a cbuffer into a number of "
                   "16-byte rows, which is what LLVM's lowering takes it for.",
                   countRows));
    if (holdsStructs(M))
      insertBefore(Passes, "dxil-data-scalarization",
                   createPass("dxstep-flatten-structs",
                              "Turns each groupshared, static or local "
                              "variable that holds structs into an array of "
                              "scalars, the only kind of memory that DXIL has.",
                              flattenStructs));
    insertBefore(Passes, "dxil-flatten-arrays",
                 createPass("dxstep-merge-offsets",
                            "Works out as one offset each address that uses an "
                            "index twice, as A[i][i] does, or that steps back. "
                            "LLVM's next pass would get it wrong.",
                            mergeOffsets));
    insertBefore(Passes, "dxil-legalize",
                 createPass("dxstep-retype-accesses",
                            "Reads and writes each variable by its own type, "
                            "and casts the value, because DXIL's pointers are "
                            "typed. The target of an atomic becomes integers.",
                            retypeAccesses));
  }
};

} // namespace

std::unique_ptr<Hooks> createMemoryExtension() {
  return std::make_unique<MemoryExtension>();
}

} // namespace dxstep
