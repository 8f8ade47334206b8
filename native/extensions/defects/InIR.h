// The detectors that look at IR. None of them changes it.

#ifndef DXSTEP_EXTENSIONS_DEFECTS_INIR_H
#define DXSTEP_EXTENSIONS_DEFECTS_INIR_H

#include "llvm/IR/Instruction.h"

namespace dxstep::defects {

/// Nothing if the instruction is not affected. Else the subject of the row's
/// sentence, which may be empty.
using Sighting = std::optional<std::string>;
using IRDetector = Sighting(llvm::Instruction &);

inline Sighting seenIf(bool Affected) {
  return Affected ? Sighting("") : std::nullopt;
}

/// The source's name for the variable that \p Pointer points into.
std::string variableName(llvm::Value *Pointer);

// Misreadings.cpp
IRDetector findMisreadRows, findPartialLoads, findHalvedAccesses,
    findRepeatedIndices, findStepsBack, findUncutBytes, findMissingFlags;

// Leftovers.cpp
IRDetector findOddIntegers, findAddressChoices, findResourceChoices,
    findStructVariables, findResizedAccesses, findVectors, findBuiltStructs,
    findUndefinedOperands, findLibraryHandles, findAtomics;

} // namespace dxstep::defects

#endif
