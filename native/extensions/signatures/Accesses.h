// Reads and writes the components of a signature, in IR.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_ACCESSES_H
#define DXSTEP_EXTENSIONS_SIGNATURES_ACCESSES_H

#include "extensions/signatures/Signatures.h"
#include "llvm/IR/IRBuilder.h"

namespace dxstep {

struct Site {
  unsigned ID;
  llvm::Value *Row;
  unsigned Column;
  /// Null where the operation takes none.
  llvm::Value *Vertex = nullptr;
};

/// The value has the type \p Ty that Clang keeps it in.
llvm::Value *emitLoad(llvm::IRBuilderBase &B, opcodes::Opcode Access,
                      const Signature &Elements, Site At, llvm::Type *Ty);
void emitStore(llvm::IRBuilderBase &B, opcodes::Opcode Access,
               const Signature &Elements, Site At, llvm::Value *Stored);

/// A bound parameter in IR, once the wrapper passes nothing for it.
struct BoundArgument {
  llvm::Function *Entry;
  const Signatures *Packed;
  const BoundParameter *Bound;
  llvm::Argument *Root;
  llvm::Type *Ty;
};

/// Cuts the parameters that are bound to one of \p Accesses off from their
/// wrappers.
llvm::SmallVector<BoundArgument>
detachArguments(llvm::Module &M, llvm::ArrayRef<WrappedEntry> Entries,
                llvm::ArrayRef<opcodes::Opcode> Accesses);

bool bindsAny(llvm::ArrayRef<WrappedEntry> Entries,
              llvm::ArrayRef<opcodes::Opcode> Accesses);

/// Replaces each access to an array of vertices or primitives.
void replaceLoads(const BoundArgument &Array, const Signature &Elements);
void replaceStores(const BoundArgument &Array, const Signature &Elements);

/// Calls \p Replace with each store. Anything else is an error.
void forEachStore(const BoundArgument &Array,
                  llvm::function_ref<void(llvm::StoreInst &)> Replace);

} // namespace dxstep

#endif
