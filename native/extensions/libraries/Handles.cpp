// A library is linked later, and may be given its registers only then. So its
// handles name a resource's variable, and never its register:
//
//   %h = call @dx.op.createHandle(i32 57, i8 1, i32 0, i32 3, i1 false)
// becomes
//   %r = load %"RWBuffer<float>", ptr @Out
//   %h = call @"dx.op.createHandleForLib.RWBuffer<float>"(i32 160, %r)

#include "dxil/Heap.h"
#include "dxil/Metadata.h"
#include "dxil/Operands.h"
#include "dxil/Parts.h"
#include "dxil/Placeholders.h"
#include "extensions/libraries/Libraries.h"
#include "llvm/Transforms/Utils/CtorUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

bool isLibrary(Module &M) {
  return M.getTargetTriple().getEnvironment() == Triple::Library;
}

RegisterSet findBound(Module &M) {
  RegisterSet Bound;
  for (const Resource &R : readHandleCalls(M))
    if (R.Register)
      Bound.emplace(R.Class, R.Space, *R.Register);
  return Bound;
}

void unbind(Module &M, const RegisterSet &Bound, const StringSet<> &WithSpace) {
  for (const Resource &R : readResourceMetadata(M))
    if (R.Register && !Bound.contains({R.Class, R.Space, *R.Register}))
      leaveToLinker(R,
                    /*WithSpace=*/R.Space != 0 || WithSpace.contains(R.Name));
}

/// The place in its array of \p Register.
static Value *placeInArray(IRBuilderBase &B, Value *Register, uint32_t First) {
  auto *Sum = dyn_cast<BinaryOperator>(Register);
  if (First == 0)
    return Register;
  return Sum && Sum->getOpcode() == Instruction::Add &&
                 Sum->getOperand(1) == B.getInt32(First)
             ? Sum->getOperand(0)
             : B.CreateSub(Register, B.getInt32(First));
}

static void replaceCreation(CallInst &Old, const Resource &R) {
  auto *Symbol = const_cast<GlobalVariable *>(cast<GlobalVariable>(R.Symbol));
  const Operation &Was = *findOperation(*operands::opcodeOf(Old));
  Value *Register = Old.getArgOperand(*Was.findOperand("index"));
  IRBuilder<> B(&Old);
  Type *Ty = Symbol->getValueType();
  Value *Address = Symbol;
  if (Ty->isArrayTy()) {
    Value *Index = placeInArray(B, Register, R.Register.value_or(0));
    // To the validator, any constant index lies outside an unbounded array.
    if (!R.Count && isa<Constant>(Index))
      Index = B.Insert(BinaryOperator::CreateAdd(Index, B.getInt32(0)));
    Instruction *Element = B.Insert(
        GetElementPtrInst::CreateInBounds(Ty, Symbol, {B.getInt32(0), Index}));
    if (Old.getArgOperand(*Was.findOperand("nonUniformIndex")) == B.getTrue())
      Element->setMetadata(
          "dx.nonuniform",
          MDNode::get(B.getContext(), ConstantAsMetadata::get(B.getInt32(1))));
    Address = Element;
    Ty = Ty->getArrayElementType();
  }

  const Operation &Op = *findOperation(opcodes::CreateHandleForLib);
  FunctionCallee Create = Old.getModule()->getOrInsertFunction(
      "dx.op." + overloadedName(Op, Ty), Old.getType(), B.getInt32Ty(), Ty);
  auto *Declaration = cast<Function>(Create.getCallee());
  Declaration->setDoesNotThrow();
  Declaration->setOnlyReadsMemory();
  CallInst *New =
      B.CreateCall(Create, {B.getInt32(Op.Opcode),
                            B.CreateAlignedLoad(Ty, Address, Align(4))});
  New->takeName(&Old);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructions(Register);
}

/// Clang's constructor of the globals has nothing left to do, unless a static
/// variable has an initializer.
static void removeEmptyConstructors(Module &M) {
  SmallVector<Function *> Empty;
  optimizeGlobalCtorsList(M, [&](uint32_t, Function *F) {
    if (F->getInstructionCount() == 1)
      Empty.push_back(F);
    return F->getInstructionCount() == 1;
  });
  if (GlobalVariable *List = M.getNamedGlobal("llvm.global_ctors");
      List && List->getValueType()->getArrayNumElements() == 0)
    List->eraseFromParent();
  for (Function *F : Empty) {
    F->removeDeadConstantUsers();
    if (F->use_empty())
      F->eraseFromParent();
  }
}

void createLibraryHandles(Module &M) {
  for (const Resource &R : readResourceMetadata(M))
    for (const CallInst *Creation : R.Creations)
      if (operands::opcodeOf(*Creation) != opcodes::CreateHandleForLib)
        replaceCreation(const_cast<CallInst &>(*Creation), R);
  removeEmptyConstructors(M);
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
}

bool hasLibraryRoots(Module &M) {
  return isLibrary(M) && M.getNamedMetadata("dx.rootsignatures");
}

std::vector<RootSignature> takeRootSignatures(Module &M) {
  std::vector<RootSignature> Roots = readRootSignatures(M);
  if (NamedMDNode *List = M.getNamedMetadata("dx.rootsignatures"))
    List->eraseFromParent();
  return Roots;
}

void recordRootSignatures(Module &M, ArrayRef<RootSignature> Roots) {
  if (isValidatorBefore(M, 7))
    return;
  LLVMContext &Context = M.getContext();
  for (EntryRecord Entry : readEntryRecords(M))
    for (const RootSignature &Root : Roots)
      if (Entry.function() && Entry.name() == Root.Entry)
        Entry.setProperty(
            PropertyTag::RootSignature,
            MDNode::get(Context,
                        ConstantAsMetadata::get(ConstantDataArray::getString(
                            Context, Root.Bytes, /*AddNull=*/false))));
}

void writeRuntimeData(Module &M, ArrayRef<Subobject> Subobjects) {
  const RuntimeData Data = describeLibrary(M, Subobjects);
  removeParts(M, {"dx.isg1", "dx.osg1", "dx.psv0"});
  addPart(M, "RDAT", Data.write());
}

} // namespace dxstep
