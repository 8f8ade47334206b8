#include "pipeline/Fingerprint.h"
#include "support/Hasher.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ValueSymbolTable.h"

using namespace llvm;
using dxstep::Hasher;

static uint64_t groupKey(AttributeList Attributes) {
  AttributeSet Group = Attributes.getFnAttrs();
  return Group.hasAttributes() ? reinterpret_cast<uintptr_t>(Group.begin()) : 0;
}

namespace {

struct TypeCollector {
  SmallSetVector<const StructType *, 4> &Found;
  SmallPtrSet<const void *, 32> Seen;

  void add(Type *T) {
    if (!Seen.insert(T).second)
      return;
    if (T->isStructTy() && !cast<StructType>(T)->isLiteral())
      Found.insert(cast<StructType>(T));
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

/// In the order in which LLVM's printer numbers them.
static SmallVector<const Metadata *, 5> nodesOf(const DbgRecord &Record) {
  const MDNode *Place = Record.getDebugLoc().getAsMDNode();
  const auto *Variable = dyn_cast<DbgVariableRecord>(&Record);
  if (!Variable)
    return {cast<DbgLabelRecord>(Record).getRawLabel(), Place};
  if (!Variable->isDbgAssign())
    return {Variable->getRawLocation(), Variable->getRawVariable(), Place};
  return {Variable->getRawLocation(), Variable->getRawVariable(),
          Variable->getRawAssignID(), Variable->getRawAddress(), Place};
}

/// What a pass can change in place, beside the operands.
static void addSpecialState(Hasher &H, const Instruction &I) {
  if (isa<FPMathOperator>(I))
    H.add(I.hasAllowReassoc(), I.hasNoNaNs(), I.hasNoInfs(),
          I.hasNoSignedZeros(), I.hasAllowReciprocal(), I.hasAllowContract(),
          I.hasApproxFunc());
  if (I.isAtomic())
    H.add(*getAtomicSyncScopeID(&I));
  TypeSwitch<const Instruction *>(&I)
      .Case<LoadInst, StoreInst>([&](const auto *Access) {
        H.add(Access->getAlign().value(), Access->isVolatile(),
              to_underlying(Access->getOrdering()));
      })
      .Case([&](const CallInst *Call) {
        H.add(Call->getAttributes().getRawPointer(), Call->getTailCallKind(),
              Call->getCallingConv(), Call->getNumOperandBundles());
      })
      .Case([&](const GetElementPtrInst *GEP) {
        H.add(GEP->getSourceElementType());
      })
      .Case([&](const AllocaInst *Alloca) {
        H.add(Alloca->getAlign().value(), Alloca->getAllocatedType());
      })
      .Case([&](const CmpInst *Compare) { H.add(Compare->getPredicate()); })
      .Case([&](const ShuffleVectorInst *Shuffle) {
        H.add(Shuffle->getShuffleMaskForBitcode());
      })
      .Case([&](const AtomicRMWInst *Update) {
        H.add(Update->getOperation(), Update->getAlign().value(),
              Update->isVolatile(), to_underlying(Update->getOrdering()));
      })
      .Case([&](const PHINode *Phi) {
        for (const BasicBlock *From : Phi->blocks())
          H.add(From);
      })
      .Case([&](const SwitchInst *Switch) {
        for (const auto &Case : Switch->cases())
          H.add(Case.getCaseValue());
      });
}

static uint64_t fingerprint(const Instruction &I) {
  Hasher H;
  H.add(&I, I.getOpcode(), I.getType(), I.getRawSubclassOptionalData());
  for (const Value *Operand : I.operands())
    H.add(Operand);
  if (I.hasMetadata()) {
    Attachments Nodes;
    I.getAllMetadata(Nodes);
    for (auto [Kind, Node] : Nodes)
      H.add(Kind, Node);
  }
  for (const DbgRecord &Record : I.getDbgRecordRange()) {
    for (const Metadata *Node : nodesOf(Record))
      H.add(Node);
    if (const auto *Variable = dyn_cast<DbgVariableRecord>(&Record))
      H.add(Variable->getRawExpression());
  }
  addSpecialState(H, I);
  return H.State;
}

uint64_t dxstep::fingerprintBody(const Function &F) {
  Hasher H;
  H.add(F.getAttributes().getRawPointer());
  // Asking each value for its name would be a look-up in the context's table.
  if (const ValueSymbolTable *Names = F.getValueSymbolTable())
    for (const ValueName &Name : *Names)
      H.add(Hasher::of(Name.getKey(), Name.getValue()));
  for (const BasicBlock &Block : F) {
    H.add(&Block);
    for (const Instruction &I : Block)
      H.add(fingerprint(I));
  }
  return H.State;
}

uint64_t dxstep::fingerprintGlobals(const Module &M) {
  Hasher H;
  Attachments Nodes;
  SmallSetVector<uint64_t, 4> Groups;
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

uint64_t dxstep::fingerprintContents(const Module &M, const References &Used) {
  Hasher H;
  H.add(StringRef(M.getDataLayoutStr()), StringRef(M.getTargetTriple().str()));
  auto Types = Used.Types;
  TypeCollector Collector{Types, {}};
  for (const GlobalObject &G : M.global_objects()) {
    H.add(G.getName(), G.getSection(), G.getComdat(), G.isDSOLocal());
    Collector.add(G.getValueType());
  }
  for (const StructType *T : Types)
    H.add(T->getName());

  SetVector<const MDNode *> Nodes(llvm::from_range, Used.Metadata);
  for (const NamedMDNode &List : M.named_metadata())
    Nodes.insert_range(List.operands());
  Attachments Attached;
  for (const GlobalVariable &V : M.globals())
    V.getAllMetadata(Attached);
  Nodes.insert_range(make_second_range(Attached));
  for (size_t I = 0; I < Nodes.size(); ++I) {
    for (const Metadata *Operand : Nodes[I]->operands()) {
      H.add(Operand);
      if (const auto *Inner = dyn_cast_or_null<MDNode>(Operand))
        Nodes.insert(Inner);
      else if (const auto *Wrapped = dyn_cast_or_null<ValueAsMetadata>(Operand))
        H.add(Wrapped->getValue());
    }
  }
  return H.State;
}

dxstep::References::References(const Function &F) {
  TypeCollector Collector{Types, {}};
  Collector.add(F.getFunctionType());
  Collector.add(F.getAttributes());
  auto AddIfNode = [&](const llvm::Metadata *Any) {
    if (const auto *Node = dyn_cast_or_null<MDNode>(Any))
      Metadata.insert(Node);
  };
  Attachments Nodes;
  F.getAllMetadata(Nodes);
  Metadata.insert_range(make_second_range(Nodes));

  for (const Instruction &I : instructions(F)) {
    for (const DbgRecord &Record : I.getDbgRecordRange())
      for_each(nodesOf(Record), AddIfNode);
    Collector.add(&I);
    for (const Value *Operand : I.operands()) {
      Collector.add(Operand);
      if (const auto *Wrapped = dyn_cast<MetadataAsValue>(Operand))
        AddIfNode(Wrapped->getMetadata());
    }
    if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
      Collector.add(Alloca->getAllocatedType());
    if (const auto *Call = dyn_cast<CallBase>(&I)) {
      if (uint64_t Group = groupKey(Call->getAttributes()))
        Groups.insert(Group);
      Collector.add(Call->getAttributes());
    }
    if (I.hasMetadata()) {
      I.getAllMetadata(Nodes);
      Metadata.insert_range(make_second_range(Nodes));
    }
  }
}
