#include "pipeline/Fingerprint.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

static uint64_t key(const void *Address) {
  return reinterpret_cast<uintptr_t>(Address);
}

static uint64_t groupKey(AttributeList Attributes) {
  AttributeSet Group = Attributes.getFnAttrs();
  return Group.hasAttributes() ? key(Group.begin()) : 0;
}

namespace {

/// LLVM's hash_code has only 32 bits in wasm, too few to rest a step on.
struct Hasher {
  uint64_t State = 0;

  void mix(uint64_t Word) {
    State = (State ^ Word) * 0x9E3779B97F4A7C15ULL;
    State ^= State >> 29;
  }
  void mix(const void *Address) { mix(key(Address)); }
  void mix(StringRef Text) { mix(static_cast<size_t>(hash_value(Text))); }
  template <typename... Ts> void add(Ts... Items) { (mix(Items), ...); }
};

struct TypeCollector {
  dxstep::References::List &Found;
  SmallPtrSet<const void *, 32> Seen;

  void add(Type *T) {
    if (!Seen.insert(T).second)
      return;
    if (T->isStructTy() && !cast<StructType>(T)->isLiteral())
      Found.insert(key(T));
    for (Type *Part : T->subtypes())
      add(Part);
  }
  void add(const Value *V) {
    add(V->getType());
    if (const auto *GEP = dyn_cast<GEPOperator>(V))
      add(GEP->getSourceElementType());
    if (isa<ConstantExpr, ConstantAggregate>(V) && Seen.insert(V).second)
      for (const Value *Part : cast<User>(V)->operands())
        add(Part);
  }
  void add(AttributeList Attributes) {
    for (AttributeSet Set : Attributes)
      for (Attribute A : Set)
        if (A.isTypeAttribute() && A.getValueAsType())
          add(A.getValueAsType());
  }
};

using Attachments = SmallVector<std::pair<unsigned, MDNode *>>;

} // namespace

uint64_t dxstep::fingerprintBody(const Function &F) {
  Hasher H;
  Attachments Nodes;
  H.add(F.getAttributes().getRawPointer());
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
  References::List Groups;
  for (const GlobalValue &G : M.global_values()) {
    H.add(&G, G.getValueName(), G.getLinkage(), G.getVisibility(),
          to_underlying(G.getUnnamedAddr()), G.isDeclaration());
    if (const auto *F = dyn_cast<Function>(&G)) {
      H.add(F->getCallingConv());
      Groups.insert(groupKey(F->getAttributes()));
      if (F->isDeclaration())
        H.add(F->getAttributes().getRawPointer());
    }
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
  // The functions' groups are numbered before those of any call.
  for (uint64_t Group : Groups)
    H.add(Group);
  for (const NamedMDNode &List : M.named_metadata())
    for (const MDNode *Node : List.operands())
      H.add(&List, Node);
  return H.State;
}

dxstep::References::References(const Function &F) {
  TypeCollector Collector{Types, {}};
  Collector.add(F.getFunctionType());
  Collector.add(F.getAttributes());
  Attachments Nodes;
  F.getAllMetadata(Nodes);
  for (auto [Kind, Node] : Nodes)
    Metadata.insert(key(Node));

  bool HasRecords = false;
  for (const Instruction &I : instructions(F)) {
    Collector.add(&I);
    for (const Value *Operand : I.operands()) {
      Collector.add(Operand);
      if (const auto *Wrapped = dyn_cast<MetadataAsValue>(Operand))
        Metadata.insert(key(Wrapped->getMetadata()));
    }
    if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
      Collector.add(Alloca->getAllocatedType());
    if (const auto *Call = dyn_cast<CallBase>(&I)) {
      if (uint64_t Group = groupKey(Call->getAttributes()))
        Groups.insert(Group);
      Collector.add(Call->getAttributes());
    }
    HasRecords |= I.hasDbgRecords();
    I.getAllMetadata(Nodes);
    for (auto [Kind, Node] : Nodes)
      Metadata.insert(key(Node));
  }
  // Debug records number metadata too; any change near one counts.
  if (HasRecords)
    Metadata.insert(fingerprintBody(F));
}

void dxstep::References::append(const References &Later) {
  Types.insert_range(Later.Types);
  Groups.insert_range(Later.Groups);
  Metadata.insert_range(Later.Metadata);
}
