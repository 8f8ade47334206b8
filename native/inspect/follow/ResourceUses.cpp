// The command "resource-uses": every line of a step that has to do with each
// resource, and the part that it plays. A story is told from these.
//
//   %h = call @llvm.dx.resource.handlefrombinding(...)   creation
//   store %h, ptr @Out                                   handle-store
//   %g = load ptr @Out                                   handle-load
//   %p = call @llvm.dx.resource.getpointer(%g, i32 0)    pointer
//   store float 1.0, ptr %p                              element

#include "api/ResourceUsesCommand.h"
#include "inspect/Snapshot.h"
#include "inspect/bindings/Resources.h"
#include "support/Command.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxstep;
using api::Role;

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

  std::vector<api::UsedResource> run();

private:
  using Resources = SmallVector<const Resource *, 1>;

  Resources trace(const Value &V);
  void add(ArrayRef<const Resource *> Used, Role Plays, unsigned Line,
           const Instruction *I = nullptr);
  void add(ArrayRef<const Resource *> Used, Role Plays, const Instruction &I) {
    add(Used, Plays, Step.irLine(I), &I);
  }
  void findGlobals();
  void visitCall(const CallInst &Call);
  void visitMemory(const Instruction &I);

  const Snapshot &Step;
  const ResourceTable Table;
  std::vector<std::vector<api::Use>> Uses;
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

void UseFinder::add(ArrayRef<const Resource *> Used, Role Plays, unsigned Line,
                    const Instruction *I) {
  if (Used.empty() || Line == 0)
    return;
  api::Use Use{.Role = Plays, .IRLine = Line};
  if (const auto *Call = dyn_cast_or_null<CallBase>(I))
    Use.Operation = api::nonEmpty(getOperationName(*Call));
  if (std::optional<SourceLine> Place = I ? Step.source(*I) : std::nullopt)
    Use.Source = describePlace(*Place);
  for (const Resource *R : Used)
    Uses[R - Table.all().data()].push_back(Use);
}

void UseFinder::findGlobals() {
  const Module &M = Step.module();
  for (const GlobalVariable &Global : M.globals())
    if (holdsHandle(Global.getValueType()))
      add(trace(Global), Role::Global, Step.irLine(Global));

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
        add(Owner, Role::Global, Step.irLine(*Global));
      }
    }
  }
}

void UseFinder::visitCall(const CallInst &Call) {
  if (const Resource *Created = Table.find(Call))
    return add(Created, Role::Creation, Call);
  StringRef Operation = getOperationName(Call);
  bool IsMethod = isLibraryMethod(*Call.getCalledOperand());
  for (const Value *Argument : Call.args()) {
    if (Argument->getType()->isPointerTy()) {
      const Value *Object = getUnderlyingObject(Argument);
      if (IsMethod)
        add(trace(*Object), Role::Method, Call);
      else if (Members.contains(Object) || isa<CallInst>(Object))
        add(trace(*Object), Role::Element, Call);
    } else if (Operation.empty() || !isHandle(Argument->getType())) {
      continue;
    } else if (Operation == "dx.op.annotateHandle") {
      add(trace(*Argument), Role::Creation, Call);
    } else if (Operation.starts_with("dx.op.")) {
      add(trace(*Argument), Role::Op, Call);
    } else if (Call.getType()->isPointerTy()) {
      add(trace(*Argument), Role::Pointer, Call);
    } else {
      add(trace(*Argument), Role::Intrinsic, Call);
    }
  }
}

void UseFinder::visitMemory(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I);
      Store && isHandle(Store->getValueOperand()->getType()))
    return add(trace(*Store->getValueOperand()), Role::HandleStore, I);
  if (isHandle(I.getType()))
    return add(trace(I), Role::HandleLoad, I);
  const Value *Object =
      getUnderlyingObject(I.getOperand(isa<StoreInst>(I) ? 1 : 0));
  if (Members.contains(Object) || isa<CallInst>(Object))
    add(trace(*Object), Role::Element, I);
}

std::vector<api::UsedResource> UseFinder::run() {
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

  std::vector<api::UsedResource> Result;
  for (auto [R, Found] : zip_equal(Table.all(), Uses)) {
    if (R.Record)
      add(&R, Role::Record, Step.irLine(*R.Record));
    api::UsedResource Entry{describeBinding(R)};
    Entry.Label = R.label();
    Entry.Order = R.OrderID;
    if (R.Register)
      Entry.Registers = formatRegisters(R.Class, *R.Register, R.lastRegister());
    Entry.Uses = std::move(Found);
    Result.push_back(std::move(Entry));
  }
  return Result;
}

static Expected<std::vector<api::UsedResource>> resourceUses(const api::Empty &,
                                                             Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  return UseFinder(**Step).run();
}

static const RegisterCommand<api::ResourceUsesCommand, resourceUses>
    ResourceUsesCommand;
