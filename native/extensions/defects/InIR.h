// The detectors that look at IR. None of them changes it.

#ifndef DXSTEP_EXTENSIONS_DEFECTS_INIR_H
#define DXSTEP_EXTENSIONS_DEFECTS_INIR_H

#include "llvm/IR/Instruction.h"

namespace dxstep::defects {

/// Nothing if the instruction is not affected. Else the subject of the row's
/// sentence, which may be empty.
using Sighting = std::optional<std::string>;
using IRDetector = Sighting(llvm::Instruction &);

/// For what no one instruction shows. The place may be null.
using ModuleReport = llvm::function_ref<void(const llvm::Instruction *Place,
                                             llvm::StringRef Subject)>;
using ModuleDetector = void(llvm::Module &, ModuleReport);

inline Sighting seenIf(bool Affected) {
  return Affected ? Sighting("") : std::nullopt;
}

/// The source's name for the variable that \p Pointer points into.
std::string variableName(llvm::Value *Pointer);

// Misreadings.cpp
IRDetector findMisreadRows, findPartialLoads, findHalvedAccesses,
    findRepeatedIndices, findStepsBack, findUncutBytes, findUncutShorts,
    findLostCases, findMisscaledIndices, findLostOffsets;
ModuleDetector findMovedDerivatives;

// Leftovers.cpp
IRDetector findOddIntegers, findVectorCasts, findAddressChoices,
    findResourceChoices, findStructVariables, findResizedAccesses, findVectors,
    findBuiltStructs, findUndefinedOperands, findAtomics, findMisplacedPhis;
ModuleDetector findLibrary, findFlags, findUnusedVariables, findMissingVersion;

} // namespace dxstep::defects

#endif
