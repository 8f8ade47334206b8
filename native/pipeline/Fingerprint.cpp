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

namespace {

struct Collector {
  dxstep::References &Found;
  SmallPtrSet<const void *, 32> Seen;

  void add(Type *T) {
    if ((!T->isStructTy() && T->subtypes().empty()) || !Seen.insert(T).second)
      return;
    if (T->isStructTy() && !cast<StructType>(T)->isLiteral())
      Found.Types.insert(cast<StructType>(T));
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

/// The bits in which an instruction keeps its alignment, orderings, predicate,
/// calling convention and the like.
struct SubclassData : Value {
  static unsigned of(const Value &V) {
    return (V.*&SubclassData::getSubclassDataFromValue)();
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
  if (const auto *Math = dyn_cast<FPMathOperator>(&I)) {
    FastMathFlags Flags = Math->getFastMathFlags();
    H.add(Flags.allowReassoc(), Flags.noNaNs(), Flags.noInfs(),
          Flags.noSignedZeros(), Flags.allowReciprocal(), Flags.allowContract(),
          Flags.approxFunc());
  }
  if (I.isBinaryOp() || I.isCast())
    return;
  if (I.isAtomic())
    H.add(*getAtomicSyncScopeID(&I));
  TypeSwitch<const Instruction *>(&I)
      .Case([&](const CallBase *Call) {
        H.add(Call->getAttributes().getRawPointer(), Call->getFunctionType());
        for (const CallBase::BundleOpInfo &Bundle : Call->bundle_op_infos())
          H.add(Bundle.Tag, Bundle.Begin);
      })
      .Case([&](const GetElementPtrInst *GEP) {
        H.add(GEP->getSourceElementType());
      })
      .Case(
          [&](const AllocaInst *Alloca) { H.add(Alloca->getAllocatedType()); })
      .Case([&](const ShuffleVectorInst *Shuffle) {
        H.add(Shuffle->getShuffleMaskForBitcode());
      })
      .Case<ExtractValueInst, InsertValueInst>([&](const auto *Member) {
        for (unsigned Index : Member->indices())
          H.add(Index);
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
  H.add(&I, I.getOpcode(), I.getType(), I.getRawSubclassOptionalData(),
        SubclassData::of(I));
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
    // The comment that lists them follows the order of the uses.
    for (const User *Branch : Block.users())
      H.add(Branch);
    for (const Instruction &I : Block)
      H.add(fingerprint(I));
  }
  return H.State;
}

uint64_t dxstep::fingerprintGlobals(const Module &M) {
  Hasher H;
  Attachments Nodes;
  SmallSetVector<AttributeSet, 4> Groups;
  for (const GlobalValue &G : M.global_values()) {
    H.add(&G, G.getValueName(), G.getLinkage(), G.getVisibility(),
          to_underlying(G.getUnnamedAddr()), G.isDeclaration(), G.isDSOLocal(),
          G.getDLLStorageClass(), G.getThreadLocalMode(), G.getValueType());
    if (const auto *F = dyn_cast<Function>(&G)) {
      H.add(F->getCallingConv(), encode(F->getAlign()));
      Groups.insert(F->getAttributes().getFnAttrs());
      if (F->isDeclaration())
        H.add(F->getAttributes().getRawPointer());
    }
    if (const auto *V = dyn_cast<GlobalVariable>(&G))
      H.add(V->hasInitializer() ? V->getInitializer() : nullptr,
            V->isConstant(), V->isExternallyInitialized(),
            encode(V->getAlign()), V->getAttributes().begin());
    if (const auto *Object = dyn_cast<GlobalObject>(&G);
        Object && Object->hasMetadata()) {
      Nodes.clear();
      Object->getAllMetadata(Nodes);
      for (auto [Kind, Node] : Nodes)
        H.add(Kind, Node);
    }
  }
  // The functions' groups are numbered before those of any call.
  for (AttributeSet Group : Groups)
    H.add(Group.begin());
  for (const NamedMDNode &List : M.named_metadata())
    for (const MDNode *Node : List.operands())
      H.add(&List, Node);
  return H.State;
}

uint64_t dxstep::fingerprintContents(const Module &M, const References &Used) {
  Hasher H;
  H.add(StringRef(M.getDataLayoutStr()), StringRef(M.getTargetTriple().str()));
  References All;
  All.Types = Used.Types;
  Collector Collect{All, {}};
  for (const GlobalObject &G : M.global_objects()) {
    H.add(G.getName(), G.getSection(), G.getComdat(), G.getPartition());
    Collect.add(G.getValueType());
  }
  for (const StructType *T : All.Types)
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
  Collector Collect{*this, {}};
  Collect.add(F.getFunctionType());
  Collect.add(F.getAttributes());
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
    Collect.add(&I);
    for (const Value *Operand : I.operands()) {
      // LLVM lists an instruction's type where it is defined.
      if (isa<Instruction>(Operand))
        continue;
      Collect.add(Operand);
      if (const auto *Wrapped = dyn_cast<MetadataAsValue>(Operand))
        AddIfNode(Wrapped->getMetadata());
    }
    if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
      Collect.add(Alloca->getAllocatedType());
    if (const auto *Call = dyn_cast<CallBase>(&I)) {
      if (Call->getAttributes().hasFnAttrs())
        Groups.insert(Call->getAttributes().getFnAttrs());
      Collect.add(Call->getAttributes());
    }
    if (I.hasMetadata()) {
      I.getAllMetadata(Nodes);
      Metadata.insert_range(make_second_range(Nodes));
    }
  }
}
