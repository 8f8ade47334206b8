// What LLVM's back end leaves in its result, although DXIL does not allow it.

#include "dxil/Operands.h"
#include "dxil/Operations.h"
#include "extensions/defects/InIR.h"
#include "extensions/handles/Handles.h"
#include "extensions/memory/Variables.h"
#include "extensions/operations/Passes.h"
#include "extensions/tidy/Tidy.h"
#include "support/Printed.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep::defects {

static bool isInLibrary(const Instruction &I) {
  return I.getModule()->getTargetTriple().getEnvironment() == Triple::Library;
}

Sighting findOddIntegers(Instruction &I) {
  const auto *Integer = dyn_cast<IntegerType>(I.getType());
  if (!Integer || is_contained({1U, 16U, 32U, 64U}, Integer->getBitWidth()))
    return std::nullopt;
  return printed(*Integer);
}

Sighting findVectorCasts(Instruction &I) {
  return seenIf(isa<BitCastInst>(I) &&
                I.getType()->isVectorTy() !=
                    I.getOperand(0)->getType()->isVectorTy());
}

Sighting findAddressChoices(Instruction &I) {
  return seenIf(isa<PHINode, SelectInst>(I) && I.getType()->isPointerTy());
}

Sighting findResourceChoices(Instruction &I) {
  // LLVM makes of a choice between handles one between their registers, even if
  // those are all the same.
  if (operands::opcodeOf(I) == opcodes::CreateHandle) {
    const Value *Register = operands::argAt(cast<CallInst>(I), 3);
    return seenIf(isa_and_nonnull<Instruction>(Register) &&
                  computeKnownBits(Register, I.getDataLayout()).isConstant());
  }
  return seenIf(isa<PHINode, SelectInst>(I) && I.getType()->isStructTy() &&
                !isInLibrary(I));
}

/// What the variable that \p I accesses is an array of; null if there is none.
static Type *accessedElement(Instruction &I) {
  Value *Pointer = accessedPointer(I);
  Type *Ty = Pointer ? variableType(getUnderlyingObject(Pointer)) : nullptr;
  while (Ty && Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  return Ty;
}

static Type *accessedType(Instruction &I) {
  return isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                     : I.getOperand(1)->getType();
}

Sighting findStructVariables(Instruction &I) {
  Type *Element = accessedElement(I);
  if (!Element || !Element->isStructTy() || Element == accessedType(I))
    return std::nullopt;
  // An address that is worked out member by member needs no cast.
  const auto *GEP = dyn_cast<GEPOperator>(accessedPointer(I));
  if (GEP && GEP->getResultElementType() == accessedType(I) &&
      GEP->getSourceElementType() ==
          variableType(GEP->getPointerOperand()->stripPointerCasts()))
    return std::nullopt;
  return variableName(accessedPointer(I));
}

Sighting findResizedAccesses(Instruction &I) {
  Type *Element = accessedElement(I);
  if (!Element || Element->isStructTy() || accessedType(I)->isAggregateType() ||
      Element->getScalarSizeInBits() == accessedType(I)->getScalarSizeInBits())
    return std::nullopt;
  return variableName(accessedPointer(I));
}

Sighting findVectors(Instruction &I) {
  return seenIf(isa<InsertElementInst, ExtractElementInst>(I) &&
                !isa<BitCastInst>(I.getOperand(0)) && !isInLibrary(I) &&
                I.getModule()->getTargetTriple().getOSVersion() <
                    VersionTuple(6, 9));
}

Sighting findBuiltStructs(Instruction &I) {
  return seenIf(isa<InsertValueInst>(I));
}

Sighting findUndefinedOperands(Instruction &I) {
  return seenIf(
      isa<SelectInst, BinaryOperator, CmpInst, CastInst, CondBrInst>(I) &&
      any_of(I.operand_values(), IsaPred<UndefValue>));
}

Sighting findAtomics(Instruction &I) {
  if (!isa<AtomicRMWInst>(I))
    return std::nullopt;
  return variableName(I.getOperand(0));
}

Sighting findMisplacedPhis(Instruction &I) {
  return seenIf(isa<PHINode>(I) && I.getPrevNode() &&
                !isa<PHINode>(I.getPrevNode()));
}

void findFlags(Module &M, ModuleReport Found) {
  for (const auto &Wrong : findWrongFlags(M))
    Found(Wrong.second, find_if(allFlags(), [&](const FlagInfo &Info) {
                          return Info.ID == Wrong.first;
                        })->Name);
}

void findUnusedVariables(Module &M, ModuleReport Found) {
  for (GlobalVariable &Global : M.globals())
    if (isUnusedVariable(Global))
      Found(nullptr, variableName(&Global));
}

void findLibrary(Module &M, ModuleReport Found) {
  if (M.getTargetTriple().getEnvironment() != Triple::Library)
    return;
  auto Defined = M.getFunctionDefs();
  Found(Defined.empty() ? nullptr : &Defined.begin()->front().front(), "");
}

void findMissingVersion(Module &M, ModuleReport Found) {
  if (lacksValidatorVersion(M))
    Found(nullptr, "");
}

} // namespace dxstep::defects
