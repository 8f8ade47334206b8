// The command "resource-uses": every line of a step that has to do with each
// resource, and the part that it plays. A story is told from these.
//
//   %h = call @llvm.dx.resource.handlefrombinding(...)   creation
//   store %h, ptr @Out                                   handle-store
//   %g = load ptr @Out                                   handle-load
//   %p = call @llvm.dx.resource.getpointer(%g, i32 0)    pointer
//   store float 1.0, ptr %p                              element

#include "api/ResourceUsesCommand.h"
#include "dxil/Metadata.h"
#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "inspect/Snapshot.h"
#include "inspect/bindings/Resources.h"
#include "support/Command.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;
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
  for (StringRef Prefix :
       {"dx.op.", PlaceholderPrefix.data(), "dxstep.prelude."})
    if (Name.starts_with(Prefix))
      return Name.take_front(Name.find('.', Prefix.size()));
  return "";
}

/// Whether \p Call only passes a new handle on, with a type or with properties.
static bool finishesHandle(const CallInst &Call) {
  const Operation *Standing = matchPlaceholder(Call);
  return Call.getIntrinsicID() == Intrinsic::dx_resource_casthandle ||
         opcodeOf(Call) == opcodes::AnnotateHandle ||
         (Standing && Standing->Opcode == opcodes::AnnotateHandle);
}

/// Sets what a use in this role proves.
static void advance(api::Progress &P, Role Plays, const CallBase *Call) {
  if (Plays == Role::Creation && Call) {
    P.Created |= !getOperationName(*Call).empty();
    P.Lowered |= isDXILOp(*Call->getCalledOperand());
  }
  P.Pointers |= Plays == Role::Pointer;
  P.Exposed |= is_contained({Role::Pointer, Role::Intrinsic, Role::Op}, Plays);
  P.Used |= P.Exposed || Plays == Role::Method || Plays == Role::Element;
  P.Recorded |= Plays == Role::Record;
}

static bool isIndirect(const api::Use &Use) {
  return Use.Role == Role::Method || Use.Role == Role::HandleLoad;
}

namespace {
class UseFinder {
public:
  explicit UseFinder(const Snapshot &Step) : Step(Step), Table(Step.module()) {}

  std::vector<api::UsedResource> run();

private:
  using Resources = SmallVector<const Resource *, 1>;

  Resources trace(const Value &V) const;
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
  /// One for each of the table's resources.
  std::vector<api::UsedResource> Result;
  /// The globals that stand for cbuffer members, with their cbuffers.
  DenseMap<const Value *, Resources> Members;
};
} // namespace

UseFinder::Resources UseFinder::trace(const Value &V) const {
  auto Member = Members.find(&V);
  return Member == Members.end() ? Table.trace(V) : Member->second;
}

void UseFinder::add(ArrayRef<const Resource *> Used, Role Plays, unsigned Line,
                    const Instruction *I) {
  if (Used.empty() || Line == 0)
    return;
  api::Use Use{.Role = Plays, .IRLine = Line};
  const auto *Call = dyn_cast_or_null<CallBase>(I);
  StringRef Name = Call ? getOperationName(*Call) : "";
  Use.Operation = api::nonEmpty(Name);
  Name.consume_front("llvm.dx.resource.");
  Use.ShortName = api::nonEmpty(Name);
  if (std::optional<SourceLine> Place = I ? Step.source(*I) : std::nullopt)
    Use.Source = describePlace(*Place);
  for (const Resource *R : Used) {
    api::UsedResource &Entry = Result[R - Table.withHeap().data()];
    Entry.Uses.push_back(Use);
    advance(Entry.Progress, Plays, Call);
  }
}

void UseFinder::findGlobals() {
  const Module &M = Step.module();
  for (const GlobalVariable &Global : M.globals())
    if (holdsHandle(Global.getValueType()))
      add(trace(Global), Role::Global, Step.irLine(Global));

  for (const CBufferRecord &Record : readCBufferRecords(M)) {
    const Resources Owner = Record.Handle ? trace(*Record.Handle) : Resources();
    for (const GlobalVariable *Global : Record.Members) {
      if (!Global)
        continue;
      Members[Global] = Owner;
      add(Owner, Role::Global, Step.irLine(*Global));
    }
  }
}

void UseFinder::visitCall(const CallInst &Call) {
  if (const Resource *Created = Table.find(Call))
    return add(Created, Role::Creation, Call);
  bool IsOperation = !getOperationName(Call).empty();
  bool IsMethod = isLibraryMethod(*Call.getCalledOperand());
  for (const Value *Argument : Call.args()) {
    if (Argument->getType()->isPointerTy()) {
      const Value *Object = getUnderlyingObject(Argument);
      if (IsMethod)
        add(trace(*Object), Role::Method, Call);
      else if (Members.contains(Object) || isa<CallInst>(Object))
        add(trace(*Object), Role::Element, Call);
    } else if (!IsOperation || !isHandle(Argument->getType())) {
      continue;
    } else if (finishesHandle(Call)) {
      add(trace(*Argument), Role::Creation, Call);
    } else if (isDXILOp(*Call.getCalledOperand())) {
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
  StringMap<unsigned> Namesakes;
  for (const Resource &R : Table.withHeap()) {
    api::UsedResource Entry{describeBinding(R)};
    Entry.Label = R.label();
    Entry.Order = R.FromHeap ? Namesakes[R.Name]++ : R.OrderID;
    Entry.FromHeap = R.FromHeap;
    if (R.Register)
      Entry.Registers = formatRegisters(R.Class, *R.Register, R.lastRegister());
    Result.push_back(std::move(Entry));
  }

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

  for (auto [R, Entry] : zip_equal(Table.withHeap(), Result)) {
    if (R.Record)
      add(&R, Role::Record, Step.irLine(*R.Record));
    Entry.Progress.Direct =
        Entry.Progress.Exposed && none_of(Entry.Uses, isIndirect);
  }
  return std::move(Result);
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
