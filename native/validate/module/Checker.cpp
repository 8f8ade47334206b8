#include "validate/module/Checker.h"
#include "dxil/Heap.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxstep::operands;

namespace dxstep::validate {

ArrayRef<Use> OpCall::group(StringRef Name) const {
  const Use *First = I.arg_begin() + 1;
  for (const OperandGroup &Group : Op.groups()) {
    if (Group.Name == Name)
      return {First, Group.Count};
    First += Group.Count;
  }
  return {};
}

std::array<uint64_t, 3> Entry::threads() const {
  if (Of != Triple::Compute)
    return {State.Threads[0], State.Threads[1], State.Threads[2]};
  EntryRecord::Numbers Given = Record.threads();
  Given.resize(3);
  return {Given[0], Given[1], Given[2]};
}

Subject Entry::about(Signature Signatures::*Side, size_t ID) const {
  const unsigned Place = Side == &Signatures::Inputs    ? 0
                         : Side == &Signatures::Outputs ? 1
                                                        : 2;
  const SignatureElement &E = ((*Elements).*Side)[ID];
  const bool Numbered = !E.Indices.empty() && E.Indices.front() != 0;
  return {nodeAt(nodeAt(cast<MDNode>(Record.signatures()), Place), ID),
          E.Name + (Numbered ? utostr(E.Indices.front()) : "")};
}

/// DXIL aligns a vector as its element, whatever the layout's text says.
static DataLayout readLayout(const Module &M) {
  return expectedToOptional(DataLayout::parse(M.getDataLayoutStr() + "-ve"))
      .value_or(M.getDataLayout());
}

Checker::Checker(const Module &M, Findings &Found)
    : M(M), Found(Found), Target(readTarget(M)),
      Model(Target.ShaderModelVersion.getMinor().value_or(0)),
      IsLibrary(Target.ShaderProfile == Triple::Library), Layout(readLayout(M)),
      Resources(M) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallInst>(&I))
        if (const Function *Callee = Call->getCalledFunction();
            Callee && !Callee->isDeclaration())
          Callees[&F].push_back(Call);

  const SmallVector<EntryRecord, 1> Records = readEntryRecords(M);
  if (!Records.empty())
    Flags = FlagMasks::fromModule(Records.front().flags());
  for (EntryRecord Record : Records)
    if (Record.function())
      Entries.push_back(
          {Record, *Record.function(), Record.stage(Target.ShaderProfile),
           readStageState(Record),
           expectedToOptional(readSignatures(Record.signatures()))});

  for (const Entry &E : Entries)
    for (const Function *Root : {&E.F, E.State.PatchConstantFunction})
      if (Root)
        EntryOf.try_emplace(Root, &E);
}

SmallVector<std::pair<const Function *, const CallInst *>>
Checker::reach(const Entry &E, DenseSet<const Function *> &Seen) const {
  SmallVector<std::pair<const Function *, const CallInst *>> Reached;
  auto Add = [&](const Function *F, const CallInst *Way) {
    if (F && Seen.insert(F).second)
      Reached.emplace_back(F, Way);
  };
  Add(&E.F, nullptr);
  Add(E.State.PatchConstantFunction, nullptr);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const auto [Caller, Way] = Reached[Next];
    for (const CallInst *Call : calleesOf(Caller))
      Add(Call->getCalledFunction(), Way ? Way : Call);
  }
  return Reached;
}

void Checker::report(Rule Broken, const OpCall &Call, const Twine &Detail) {
  StringRef Name;
  const bool HasHandle = Call.Op.Operands.split(' ').first.ends_with(":r");
  const Value *Handle = HasHandle ? argAt(Call.I, 1) : &Call.I;
  for (const Resource *R : Resources.trace(*Handle))
    Name = R->Name;
  report(Broken, Subject(Call.I, Name), Detail);
}

std::optional<uint64_t> Checker::requireConstant(const OpCall &Call,
                                                 StringRef Operand) {
  const std::optional<uint64_t> Value = Call.number(Operand);
  require(Value.has_value(), Rule::InstrOpConst, Call,
          "It is the " + Operand + " of " + Call.Op.Name + ".");
  return Value;
}

Stage Checker::stageOf(const Function &F) const {
  const Entry *E = EntryOf.lookup(&F);
  return E ? E->Of : Target.ShaderProfile;
}

ArrayRef<OpCall> Checker::callsIn(const Function *F) const {
  auto Known = Calls.find(F);
  if (Known == Calls.end())
    return {};
  return Known->second;
}

ArrayRef<const CallInst *> Checker::calleesOf(const Function *F) const {
  auto Known = Callees.find(F);
  if (Known == Callees.end())
    return {};
  return Known->second;
}

std::optional<Handle> Checker::readHandle(const Value *V) const {
  const std::optional<uint64_t> Opcode = opcodeOf(*V);
  if (Opcode == opcodes::AnnotateHandle) {
    auto Given = HandleProperties::read(argAt(*cast<CallInst>(V), 2));
    if (!Given || Given->Kind == dxil::ResourceKind::Invalid)
      return std::nullopt;
    return Handle{classOf(*Given), Given->Kind,
                  isTyped(Given->Kind) ? Given->format()
                                       : dxil::ElementType::Invalid,
                  Given->ComparesOrCounts != 0, Given->Detail};
  }
  if (Opcode != opcodes::CreateHandle && Opcode != opcodes::CreateHandleForLib)
    return std::nullopt;
  const Resource *R = Resources.find(*cast<CallInst>(V));
  if (!R)
    return std::nullopt;
  return Handle{R->Class, R->Kind, R->Format,
                R->ComparisonSampler || R->Counter, R->Bytes};
}

uint64_t Checker::sizeOf(Type *Ty) const {
  return Ty && Ty->isSized() ? Layout.getTypeAllocSize(Ty).getKnownMinValue()
                             : 0;
}

static Type *findAccessedType(const Use &U) {
  const User *By = U.getUser();
  if (const auto *Address = dyn_cast<GEPOperator>(By))
    return Address->getSourceElementType();
  if (isa<LoadInst, StoreInst>(By) && getLoadStorePointerOperand(By) == U)
    return getLoadStoreType(By);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(By))
    return By->getOperand(1)->getType();
  if (const auto *Call = dyn_cast<CallInst>(By))
    if (const Function *Callee = Call->getCalledFunction();
        Callee && U.getOperandNo() < Callee->arg_size())
      return Callee->getArg(U.getOperandNo())->getPointeeInMemoryValueType();
  return nullptr;
}

Type *findPointee(const Value &Pointer) {
  if (const auto *Slot = dyn_cast<AllocaInst>(&Pointer))
    return Slot->getAllocatedType();
  if (const auto *Global = dyn_cast<GlobalVariable>(&Pointer))
    return Global->getValueType();
  if (const auto *Address = dyn_cast<GEPOperator>(&Pointer))
    return Address->getResultElementType();
  if (const auto *Parameter = dyn_cast<Argument>(&Pointer))
    if (Type *Declared = Parameter->getPointeeInMemoryValueType())
      return Declared;
  if (!isa<Constant>(Pointer))
    for (const Use &U : Pointer.uses())
      if (Type *Accessed = findAccessedType(U))
        return Accessed;
  return nullptr;
}

} // namespace dxstep::validate
