// A RayQuery is a number that names an object of the driver's. HLSL has no
// constructors, so each variable is given its object here:
//
//   %query = alloca %"struct.hlsl::RayQuery"
//   %handle = call i32 @dxstep.op.allocateRayQuery(i32 178, i32 4)
//   store i32 %handle, ptr %query

#include "dxil/Placeholders.h"
#include "extensions/language/Tokens.h"
#include "extensions/rays/Rays.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace dxstep {

constexpr StringLiteral Reader = "dxstep.query";

/// The ray flags of each type of query whose methods are called.
using FlagsByType = DenseMap<Type *, Value *>;

/// Clang lets no struct be constructed, so `RayQuery<0>()` calls a method.
static void respellConstructions(Tokens &Source) {
  using namespace clang::tok;
  for (size_t I = 0; I < Source.size(); ++I) {
    if (Source.word(I) != "RayQuery" || Source[I + 1].isNot(less))
      continue;
    while (!Source[I].isOneOf(greater, semi, eof))
      I = Source.next(I);
    if (Source[I + 1].is(l_paren) && Source[I + 2].is(r_paren))
      Source.insertBefore(I + 1, "::__make");
  }
}

std::unique_ptr<Hooks> createQueryHooks() {
  struct QueryHooks : Hooks {
    void rewriteTokens(SourcePart &Part) override {
      applyRewrites(Part, {respellConstructions});
    }
  };
  return std::make_unique<QueryHooks>();
}

bool hasRayQueries(Module &M) { return M.getFunction(Reader); }

static bool holdsQueries(Type *Ty, const FlagsByType &Flags) {
  return Flags.contains(Ty) || any_of(Ty->subtypes(), [&](Type *Part) {
           return holdsQueries(Part, Flags);
         });
}

static void allocate(IRBuilderBase &B, Value *Address, Type *Ty,
                     const FlagsByType &Flags) {
  if (Value *Given = Flags.lookup(Ty)) {
    B.CreateStore(
        createPlaceholder(B, opcodes::AllocateRayQuery, nullptr, {Given}),
        Address);
  } else if (holdsQueries(Ty, Flags)) {
    for (uint64_t I :
         seq<uint64_t>(Ty->isArrayTy() ? Ty->getArrayNumElements()
                                       : Ty->getNumContainedTypes()))
      allocate(B, B.CreateConstInBoundsGEP2_32(Ty, Address, 0, I),
               GetElementPtrInst::getTypeAtIndex(Ty, I), Flags);
  }
}

/// After what \p Variable gets its objects. It is null for a copy, which stands
/// for the same ones as its original.
static Instruction *findStart(AllocaInst &Variable) {
  Instruction *Start = &Variable;
  for (Instruction &I : instructions(*Variable.getFunction())) {
    if (!is_contained(I.operand_values(), &Variable))
      continue;
    const auto *Call = dyn_cast<CallInst>(&I);
    if (I.isLifetimeStartOrEnd()) {
      if (Call->getIntrinsicID() != Intrinsic::lifetime_end)
        Start = &I;
      continue;
    }
    if (Call && Call->getArgOperand(0) == &Variable &&
        (isa<MemCpyInst>(Call) || Call->hasStructRetAttr()))
      return nullptr;
    break;
  }
  while (isa<AllocaInst>(Start->getNextNode()))
    Start = Start->getNextNode();
  return Start;
}

void allocateRayQueries(Module &M) {
  FlagsByType Flags;
  Function *Read = M.getFunction(Reader);
  for (User *U : make_early_inc_range(Read->users())) {
    auto *Call = cast<CallInst>(U);
    auto *Field = cast<GEPOperator>(Call->getArgOperand(0));
    Flags[Field->getSourceElementType()] = Call->getArgOperand(1);
    Call->replaceAllUsesWith(
        IRBuilder<>(Call).CreateLoad(Call->getType(), Field, "query"));
    Call->eraseFromParent();
  }
  Read->eraseFromParent();

  for (Function &F : M.getFunctionDefs()) {
    SmallVector<AllocaInst *> Variables;
    for (Instruction &I : instructions(F))
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && holdsQueries(Variable->getAllocatedType(), Flags))
        Variables.push_back(Variable);
    for (AllocaInst *Variable : Variables)
      if (Instruction *Start = findStart(*Variable)) {
        IRBuilder<> B(Start->getNextNode());
        if (Start->getDebugLoc())
          B.SetCurrentDebugLocation(Start->getDebugLoc());
        allocate(B, Variable, Variable->getAllocatedType(), Flags);
      }
    // A function that returns a query builds it in its caller's variable.
    Instruction *First = &*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
    IRBuilder<> B(isa<ConvergenceControlInst>(First) ? First->getNextNode()
                                                     : First);
    if (F.hasStructRetAttr())
      allocate(B, F.getArg(0), F.getParamStructRetType(0), Flags);
    if (F.hasFnAttribute("hlsl.shader"))
      for (GlobalVariable &Static : M.globals())
        if (Static.getAddressSpace() == 0)
          allocate(B, &Static, Static.getValueType(), Flags);
  }
}

static Function *findAllocator(Module &M) {
  return M.getFunction(
      PlaceholderPrefix.str() +
      overloadedName(*findOperation(opcodes::AllocateRayQuery), nullptr));
}

bool makesRayQueries(Module &M) { return findAllocator(M); }

void dropUnusedQueries(Module &M) {
  if (Function *Allocator = findAllocator(M))
    for (User *Call : make_early_inc_range(Allocator->users()))
      if (Call->use_empty())
        cast<Instruction>(Call)->eraseFromParent();
}

} // namespace dxstep
