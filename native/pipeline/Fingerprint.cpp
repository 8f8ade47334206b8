#include "pipeline/Fingerprint.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace {

/// LLVM's hash_code has only 32 bits in wasm, too few to rest a step on.
struct Hasher {
  uint64_t State = 0;

  void mix(uint64_t Word) {
    State = (State ^ Word) * 0x9E3779B97F4A7C15ULL;
    State ^= State >> 29;
  }
  void mix(const void *Address) { mix(reinterpret_cast<uintptr_t>(Address)); }
  void mix(StringRef Text) { mix(static_cast<size_t>(hash_value(Text))); }
  template <typename... Ts> void add(Ts... Items) { (mix(Items), ...); }
};

/// Hashes types, attributes and metadata in the order of their first use.
struct ReferenceHasher : Hasher {
  SmallPtrSet<const void *, 32> Seen;

  bool addOnce(const void *Address) {
    bool IsNew = Address && Seen.insert(Address).second;
    if (IsNew)
      mix(Address);
    return IsNew;
  }
  void addType(Type *T) {
    if (!Seen.insert(T).second)
      return;
    if (T->isStructTy() && !cast<StructType>(T)->isLiteral())
      mix(T);
    for (Type *Part : T->subtypes())
      addType(Part);
  }
  void addValue(const Value *V) {
    addType(V->getType());
    if (const auto *GEP = dyn_cast<GEPOperator>(V))
      addType(GEP->getSourceElementType());
    if (const auto *Wrapped = dyn_cast<MetadataAsValue>(V))
      addOnce(Wrapped->getMetadata());
    if (isa<ConstantExpr, ConstantAggregate>(V) && Seen.insert(V).second)
      for (const Value *Part : cast<User>(V)->operands())
        addValue(Part);
  }
};

using Attachments = SmallVector<std::pair<unsigned, MDNode *>>;

} // namespace

uint64_t dxstep::fingerprintBody(const Function &F) {
  Hasher H;
  Attachments Nodes;
  for (const BasicBlock &Block : F) {
    H.add(&Block, Block.getName());
    for (const Instruction &I : Block) {
      H.add(&I, I.getName(), I.getOpcode(), I.getType(),
            I.getRawSubclassOptionalData());
      for (const Value *Operand : I.operands())
        H.add(Operand);
      I.getAllMetadata(Nodes);
      for (auto [Kind, Node] : Nodes)
        H.add(Kind, Node);
      if (isa<LoadInst, StoreInst>(I))
        H.add(getLoadStoreAlignment(&I).value());
      else if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
        H.add(Alloca->getAlign().value(), Alloca->getAllocatedType());
      else if (const auto *Compare = dyn_cast<CmpInst>(&I))
        H.add(Compare->getPredicate());
      else if (const auto *Call = dyn_cast<CallInst>(&I))
        H.add(Call->getAttributes().getRawPointer(), Call->getTailCallKind(),
              Call->getCallingConv());
      else if (const auto *Phi = dyn_cast<PHINode>(&I))
        for (const BasicBlock *From : Phi->blocks())
          H.add(From);
    }
  }
  return H.State;
}

uint64_t dxstep::fingerprintGlobals(const Module &M) {
  Hasher H;
  Attachments Nodes;
  for (const GlobalValue &G : M.global_values()) {
    H.add(&G, G.getValueName(), G.getLinkage(), G.getVisibility(),
          to_underlying(G.getUnnamedAddr()), G.isDeclaration());
    if (const auto *F = dyn_cast<Function>(&G))
      H.add(F->getAttributes().getRawPointer(), F->getCallingConv());
    if (const auto *V = dyn_cast<GlobalVariable>(&G))
      H.add(V->hasInitializer() ? V->getInitializer() : nullptr,
            V->isConstant(), V->getAlign().valueOrOne().value());
    if (const auto *Object = dyn_cast<GlobalObject>(&G);
        Object && Object->hasMetadata()) {
      Nodes.clear();
      Object->getAllMetadata(Nodes);
      for (auto [Kind, Node] : Nodes)
        H.add(Kind, Node);
    }
  }
  for (const NamedMDNode &List : M.named_metadata())
    for (const MDNode *Node : List.operands())
      H.add(&List, Node);
  return H.State;
}

uint64_t dxstep::fingerprintReferences(const Function &F) {
  // Each list has a hasher, so that an order across lists does not count.
  ReferenceHasher Types, Groups, Metadata;
  Attachments Nodes;
  for (const Instruction &I : instructions(F)) {
    Types.addValue(&I);
    for (const Value *Operand : I.operands())
      (isa<MetadataAsValue>(Operand) ? Metadata : Types).addValue(Operand);
    if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
      Types.addType(Alloca->getAllocatedType());
    if (const auto *Call = dyn_cast<CallBase>(&I)) {
      AttributeSet Group = Call->getAttributes().getFnAttrs();
      if (Group.hasAttributes())
        Groups.addOnce(Group.begin());
      for (AttributeSet Set : Call->getAttributes())
        for (Attribute A : Set)
          if (A.isTypeAttribute() && A.getValueAsType())
            Types.addType(A.getValueAsType());
    }
    // Debug records number metadata too; any change near one counts.
    if (I.hasDbgRecords())
      return fingerprintBody(F);
    I.getAllMetadata(Nodes);
    for (auto [Kind, Node] : Nodes)
      Metadata.addOnce(Node);
  }
  Types.add(Groups.State, Metadata.State);
  return Types.State;
}
