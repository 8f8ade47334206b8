// DXIL's memory holds arrays of scalars alone, each read and written by its own
// type. LLVM's back end leaves other things in it, or crashes on them.

#ifndef DXSTEP_EXTENSIONS_MEMORY_VARIABLES_H
#define DXSTEP_EXTENSIONS_MEMORY_VARIABLES_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/MapVector.h"

namespace llvm {
class DataLayout;
class GetElementPtrInst;
class GlobalVariable;
class Instruction;
class MemIntrinsic;
class Module;
class Type;
class Use;
class Value;
} // namespace llvm

namespace dxstep {

/// A chain of GEPs, summed up.
struct OffsetSum {
  static constexpr unsigned IndexBits = 32;
  llvm::Value *Base;
  llvm::APInt Fixed{IndexBits, 0};
  llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4> Strides;

  OffsetSum(llvm::Value *Pointer, const llvm::DataLayout &DL);
};

/// Null unless \p V is a global or a local variable.
llvm::Type *variableType(const llvm::Value *V);

/// Replaces \p Old with a variable of type \p Ty that holds the same bytes.
/// \p Ty is a scalar, or an array of them.
llvm::GlobalVariable *retype(llvm::GlobalVariable &Old, llvm::Type &Ty);

/// Clang gives the copy of an out argument one bit for each bool of a vector,
/// and then stores 32.
void widenBoolArguments(llvm::Module &M);

/// Lets `Load(index, status)` read any type of element.
void splitStatusLoads(llvm::Module &M);

/// Makes the static members of structs internal, as other statics are.
void hideStaticMembers(llvm::Module &M);

bool castsAddressSpaces(llvm::Module &M);
void inferAddressSpaces(llvm::Module &M);

/// Whether \p U hands a struct to another shader, so that it must stay one.
bool passesPayload(const llvm::Use &U);

bool hasCopies(llvm::Module &M);
void expandCopies(llvm::Module &M);
/// Expands one copy, to or from the place \p Offset in a \p Ty of Clang's.
bool expandCopy(llvm::MemIntrinsic &Call, llvm::Type &Ty, int64_t Offset);

bool hasAddressTables(llvm::Module &M);
void expandAddressTables(llvm::Module &M);

bool holdsStructs(llvm::Module &M);
void flattenStructs(llvm::Module &M);

/// The address in a variable that \p I accesses, if LLVM would misread it.
llvm::GetElementPtrInst *misreadAddress(llvm::Instruction &I);
/// Whether \p Pointer has a run-time index into an array in a buffer's element,
/// in the form that LLVM would misread.
bool indexesArrayInElement(llvm::Value *Pointer);
void mergeOffsets(llvm::Module &M);
void countRows(llvm::Module &M);

void retypeAccesses(llvm::Module &M);

} // namespace dxstep

#endif
