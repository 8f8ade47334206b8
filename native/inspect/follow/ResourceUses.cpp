// The command "resource-uses": every line of a step that has to do with each
// resource, and the part that it plays. A story is told from these.
//
//   %h = call @llvm.dx.resource.handlefrombinding(...)   creation
//   store %h, ptr @Out                                   handle-store
//   %g = load ptr @Out                                   handle-load
//   %p = call @llvm.dx.resource.getpointer(%g, i32 0)    pointer
//   store float 1.0, ptr %p                              element

#include "inspect/Snapshot.h"
#include "inspect/bindings/Resources.h"
#include "support/Command.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxstep;

static bool isHandle(const Type *T) {
  const auto *Lowered = dyn_cast<StructType>(T);
  return isa<dxil::AnyResourceExtType>(T) ||
         (Lowered && Lowered->hasName() &&
          Lowered->getName() == "dx.types.Handle");
}

/// A handle, or one of Clang's resource classes around it.
static bool holdsHandle(const Type *T) {
  return isHandle(T) ||
         (T->isAggregateType() && any_of(T->subtypes(), holdsHandle));
}

/// Clang's methods of the resource classes, which all resources of a type
/// share.
static bool isLibraryMethod(const Value &F) {
  return F.getName().starts_with("_ZN4hlsl") ||
         F.getName().starts_with("_ZNK4hlsl");
}

/// The callee without its overloads, such as "dx.op.bufferLoad".
static StringRef getOperationName(const CallBase &Call) {
  if (Intrinsic::ID ID = Call.getIntrinsicID())
    return Intrinsic::getBaseName(ID);
  StringRef Name = Call.getCalledOperand()->getName();
  if (!Name.starts_with("dx.op."))
    return "";
  return Name.take_front(Name.find('.', StringRef("dx.op.").size()));
}

namespace {
class UseFinder {
public:
  explicit UseFinder(const Snapshot &Step)
      : Step(Step), Table(Step.module()), Uses(Table.all().size()) {}

  json::Array run();

private:
  using Resources = SmallVector<const Resource *, 1>;

  Resources trace(const Value &V);
  void add(ArrayRef<const Resource *> Used, StringLiteral Role, unsigned Line,
           const Instruction *I = nullptr);
  void add(ArrayRef<const Resource *> Used, StringLiteral Role,
           const Instruction &I) {
    add(Used, Role, Step.irLine(I), &I);
  }
  void findGlobals();
  void visitCall(const CallInst &Call);
  void visitMemory(const Instruction &I);

  const Snapshot &Step;
  const ResourceTable Table;
  std::vector<json::Array> Uses;
  /// What has been traced, and the globals that stand for cbuffer members.
  DenseMap<const Value *, Resources> Known;
  SmallPtrSet<const Value *, 16> Members;
};
} // namespace

UseFinder::Resources UseFinder::trace(const Value &V) {
  auto [Entry, IsNew] = Known.try_emplace(&V);
  if (IsNew)
    Entry->second = Table.trace(V);
  return Entry->second;
}

void UseFinder::add(ArrayRef<const Resource *> Used, StringLiteral Role,
                    unsigned Line, const Instruction *I) {
  if (Used.empty() || Line == 0)
    return;
  json::Object Use{{"role", Role}, {"irLine", Line}};
  if (const auto *Call = dyn_cast_or_null<CallBase>(I))
    if (StringRef Name = getOperationName(*Call); !Name.empty())
      Use["operation"] = jsonText(Name);
  if (std::optional<SourceLine> Place = I ? Step.source(*I) : std::nullopt)
    Use["source"] = toJSON(*Place);
  for (const Resource *R : Used)
    Uses[R - Table.all().data()].push_back(json::Object(Use));
}

void UseFinder::findGlobals() {
  const Module &M = Step.module();
  for (const GlobalVariable &Global : M.globals())
    if (holdsHandle(Global.getValueType()))
      add(trace(Global), "global", Step.irLine(Global));

  const NamedMDNode *CBuffers = M.getNamedMetadata("hlsl.cbs");
  if (!CBuffers)
    return;
  for (const MDNode *Node : CBuffers->operands()) {
    Resources Owner;
    for (auto [Index, Field] : enumerate(Node->operands())) {
      const auto *Global = mdconst::dyn_extract_or_null<GlobalVariable>(Field);
      if (Global && Index == 0) {
        Owner = trace(*Global);
      } else if (Global) {
        Members.insert(Global);
        Known[Global] = Owner;
        add(Owner, "global", Step.irLine(*Global));
      }
    }
  }
}

void UseFinder::visitCall(const CallInst &Call) {
  if (const Resource *Created = Table.find(Call))
    return add(Created, "creation", Call);
  StringRef Operation = getOperationName(Call);
  bool IsMethod = isLibraryMethod(*Call.getCalledOperand());
  for (const Value *Argument : Call.args()) {
    if (Argument->getType()->isPointerTy()) {
      const Value *Object = getUnderlyingObject(Argument);
      if (IsMethod)
        add(trace(*Object), "method", Call);
      else if (Members.contains(Object) || isa<CallInst>(Object))
        add(trace(*Object), "element", Call);
    } else if (Operation.empty() || !isHandle(Argument->getType())) {
      continue;
    } else if (Operation == "dx.op.annotateHandle") {
      add(trace(*Argument), "creation", Call);
    } else if (Operation.starts_with("dx.op.")) {
      add(trace(*Argument), "op", Call);
    } else if (Call.getType()->isPointerTy()) {
      add(trace(*Argument), "pointer", Call);
    } else {
      add(trace(*Argument), "intrinsic", Call);
    }
  }
}

void UseFinder::visitMemory(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I);
      Store && isHandle(Store->getValueOperand()->getType()))
    return add(trace(*Store->getValueOperand()), "handle-store", I);
  if (isHandle(I.getType()))
    return add(trace(I), "handle-load", I);
  const Value *Object =
      getUnderlyingObject(I.getOperand(isa<StoreInst>(I) ? 1 : 0));
  if (Members.contains(Object) || isa<CallInst>(Object))
    add(trace(*Object), "element", I);
}

json::Array UseFinder::run() {
  findGlobals();
  for (const Function &F : Step.module()) {
    if (isLibraryMethod(F))
      continue;
    for (const Instruction &I : instructions(F)) {
      if (const auto *Call = dyn_cast<CallInst>(&I))
        visitCall(*Call);
      else if (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
        visitMemory(I);
    }
  }

  json::Array Result;
  for (auto [R, Found] : zip_equal(Table.all(), Uses)) {
    if (R.Record)
      add(&R, "record", Step.irLine(*R.Record));
    json::Object Entry = toJSON(R);
    Entry["name"] = jsonText(R.Name);
    Entry["label"] = jsonText(R.label());
    Entry["order"] = R.OrderID;
    Entry["registers"] = R.Register
                             ? json::Value(formatRegisters(R.Class, *R.Register,
                                                           R.lastRegister()))
                             : nullptr;
    Entry["uses"] = std::move(Found);
    Result.push_back(std::move(Entry));
  }
  return Result;
}

static CommandResult resourceUses(const json::Object &, Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  return UseFinder(**Step).run();
}

static const RegisterCommand ResourceUsesCommand("resource-uses", resourceUses);
