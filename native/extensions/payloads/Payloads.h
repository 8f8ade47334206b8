// A payload is handed from one shader to another by its address, so it is the
// one kind of struct that DXIL keeps in memory.

#ifndef DXSTEP_EXTENSIONS_PAYLOADS_PAYLOADS_H
#define DXSTEP_EXTENSIONS_PAYLOADS_PAYLOADS_H

namespace llvm {
class CallInst;
class Module;
class Type;
class Value;
} // namespace llvm

namespace dxstep {

/// DXIL's form of Clang's type \p Ty: it has no vectors, no padding, and no
/// arrays of arrays.
llvm::Type *payloadType(llvm::Type &Ty);

/// Says that an argument of a placeholder is the address of a \p Ty, which is a
/// type of Clang's. It comes before hidePayload() of the variable.
void passPayload(llvm::CallInst &Call, unsigned Argument, llvm::Type &Ty);

/// Keeps the accesses to \p Root, which holds a \p Ty, from LLVM's passes. It
/// is an argument, a call, a local variable or a groupshared one.
void hidePayload(llvm::Value &Root, llvm::Type &Ty);

/// After dxil-op-lower: makes loads and stores of those accesses again.
bool hasPayloads(llvm::Module &M);
void restorePayloads(llvm::Module &M);

/// From now on, LLVM's writer of DXIL types the pointers of declared functions.
void typeOperationPointers();

} // namespace dxstep

#endif
