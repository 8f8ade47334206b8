// What the checks of a module share: its entry points, its calls of DXIL's
// operations, and what its handles and pointers stand for.

#ifndef DXSTEP_VALIDATE_MODULE_CHECKER_H
#define DXSTEP_VALIDATE_MODULE_CHECKER_H

#include "dxil/AddressSpaces.h"
#include "dxil/Operands.h"
#include "dxil/Operations.h"
#include "dxil/Resources.h"
#include "dxil/Signature.h"
#include "dxil/StageState.h"
#include "validate/Module.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace dxstep::validate {

using Stage = llvm::Triple::EnvironmentType;

/// The last shader model whose rules are all here is 6.LastModel.
inline constexpr unsigned LastModel = 8;

inline bool hasGroups(Stage Of) {
  using llvm::Triple;
  return Of == Triple::Compute || Of == Triple::Mesh ||
         Of == Triple::Amplification;
}

inline bool isRayStage(Stage Of) {
  return Of >= llvm::Triple::RayGeneration && Of <= llvm::Triple::Callable;
}

/// A call of an operation, whose operands are known to have the right types.
struct OpCall {
  const llvm::CallInst &I;
  const Operation &Op;

  /// The operands that Operations.def calls \p Name; none if it has no such.
  llvm::ArrayRef<llvm::Use> group(llvm::StringRef Name) const;
  const llvm::Value *operator[](llvm::StringRef Name) const {
    return group(Name).empty() ? nullptr : group(Name).front().get();
  }
  std::optional<uint64_t> number(llvm::StringRef Name) const {
    return operands::asNumber((*this)[Name]);
  }
  bool is(auto... Opcodes) const { return ((Op.Opcode == Opcodes) || ...); }
};

struct Entry {
  EntryRecord Record;
  const llvm::Function &F;
  Stage Of;
  StageState State;
  /// Nothing if they are malformed.
  std::optional<Signatures> Elements;

  std::array<uint64_t, 3> threads() const;
  /// The element's node, with its semantic as the name.
  Subject about(Signature Signatures::*Side, size_t ID) const;
};

/// What a handle's creation or annotation says about its resource.
struct Handle {
  llvm::dxil::ResourceClass Class;
  llvm::dxil::ResourceKind Kind;
  llvm::dxil::ElementType Format;
  /// Of a sampler, that it compares; of a buffer, that it has a counter.
  bool ComparesOrCounts;
  uint32_t Bytes;
};

class Checker {
public:
  Checker(const llvm::Module &M, Findings &Found);

  /// Reports unless \p Holds, and returns \p Holds.
  bool require(bool Holds, Rule Broken, const auto &About,
               const llvm::Twine &Detail = "") {
    if (!Holds)
      report(Broken, About, Detail);
    return Holds;
  }
  void report(Rule Broken, const Subject &About,
              const llvm::Twine &Detail = "") {
    Found.add(Broken, About, Detail);
  }
  /// Names the resource that the call works on.
  void report(Rule Broken, const OpCall &Call, const llvm::Twine &Detail = "");
  /// The operand's value, if it is the constant that it must be.
  std::optional<uint64_t> requireConstant(const OpCall &Call,
                                          llvm::StringRef Operand);

  /// In a library, that of a function that is no entry point is Library. That
  /// of a node shader is unknown.
  Stage stageOf(const llvm::Function &F) const;
  llvm::ArrayRef<OpCall> callsIn(const llvm::Function *F) const;
  /// The calls in \p F of functions that have a body.
  llvm::ArrayRef<const llvm::CallInst *>
  calleesOf(const llvm::Function *F) const;
  /// The functions that \p E runs, but for those that are in \p Seen already.
  /// Each comes with the entry's own call that leads to it, if any.
  llvm::SmallVector<std::pair<const llvm::Function *, const llvm::CallInst *>>
  reach(const Entry &E, llvm::DenseSet<const llvm::Function *> &Seen) const;
  std::optional<Handle> readHandle(const llvm::Value *V) const;
  /// In bytes, as DXIL counts them; 0 for null and for a type without a size.
  uint64_t sizeOf(llvm::Type *Ty) const;

  const llvm::Module &M;
  Findings &Found;
  const llvm::dxil::ModuleMetadataInfo Target;
  /// The shader model is 6.Model.
  const unsigned Model;
  const bool IsLibrary;
  const llvm::DataLayout Layout;
  const ResourceTable Resources;
  /// Those that the module declares.
  FlagMasks Flags;
  std::vector<Entry> Entries;
  /// Of each entry function and each patch constant function.
  llvm::DenseMap<const llvm::Function *, const Entry *> EntryOf;
  /// Filled by checkOperations().
  llvm::DenseMap<const llvm::Function *, std::vector<OpCall>> Calls;
  /// Those in which checkStoredType() found nothing wrong.
  llvm::DenseSet<const llvm::Type *> GoodTypes;

private:
  llvm::DenseMap<const llvm::Function *, std::vector<const llvm::CallInst *>>
      Callees;
};

/// The type that DXIL gives a pointer's target: by where it comes from, or
/// else by how it is used. Null if neither tells.
llvm::Type *findPointee(const llvm::Value &Pointer);

/// Whether a barrier waits for its thread group, or orders memory for it.
bool involvesGroup(const OpCall &Call);

/// Whether \p Ty is a struct that one of DXIL's operations returns.
bool isResultStruct(const llvm::Type &Ty);

/// Checks the type of something that is kept in memory.
void checkStoredType(Checker &C, llvm::Type *Ty, const llvm::Value &Where);
/// Checks the metadata on one instruction.
void checkAttachments(Checker &C, const llvm::Instruction &I);
/// Checks the handles that an operation makes or takes.
void checkHandles(Checker &C, const OpCall &Call);
/// Checks what an operation does with the resource \p Of.
void checkAccess(Checker &C, const OpCall &Call, Handle Of);

// Each has a file of its own. Those after checkOperations() need its calls.
void checkMetadata(Checker &C, Form Is);
void checkResources(Checker &C);
void checkDeclarations(Checker &C);
void checkInstructions(Checker &C);
void checkOperations(Checker &C);
void checkFlow(Checker &C);
void checkStages(Checker &C);
void checkSignatures(Checker &C);
void checkSignatureUses(Checker &C);
void checkFlags(Checker &C);

} // namespace dxstep::validate

#endif
