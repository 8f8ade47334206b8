// Replaces the calls by which our HLSL declarations say what they want done.
//
//   %least = load i32, ptr addrspace(3) %p
//   call void @dxstep.prelude.atomic.umin(i32 %least, i32 %v)
// becomes
//   atomicrmw umin ptr addrspace(3) %p, i32 %v monotonic

#include "dxil/Placeholders.h"
#include "support/ReportError.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

constexpr StringLiteral Prefix = "dxstep.prelude.";

void reportBadDestination(const Instruction &Atomic) {
  reportError(
      Atomic,
      "the destination of an Interlocked function must be groupshared or in a "
      "writable resource");
}

/// HLSL has no references, so the destination of an atomic is passed by value.
/// This gives the address that Clang has just loaded it from.
static Value *addressOf(IRBuilderBase &B, Value *Destination) {
  auto *Component = dyn_cast<ExtractElementInst>(Destination);
  // The component of a scalar, as in `count.x`, is the scalar.
  if (auto *Splat = dyn_cast_or_null<InsertElementInst>(
          Component ? Component->getVectorOperand() : nullptr);
      Splat && Splat->getType()->getElementCount().isScalar())
    return addressOf(B, Splat->getOperand(1));
  auto *Load = dyn_cast<LoadInst>(Component ? Component->getVectorOperand()
                                            : Destination);
  if (!Load)
    return nullptr;
  if (!Component)
    return Load->getPointerOperand();
  return B.CreateGEP(Component->getType(), Load->getPointerOperand(),
                     Component->getIndexOperand());
}

/// The arguments are the destination, the value to compare with if there is
/// one, the new value, and perhaps the address for the old one.
static void expandAtomic(IRBuilderBase &B, CallInst &Call, StringRef Name) {
  Value *Address = addressOf(B, Call.getArgOperand(0));
  if (!Address) {
    reportBadDestination(Call);
    return;
  }
  // DXIL exchanges only integers, so a float goes by its bits.
  Type *Ty = Call.getArgOperand(0)->getType();
  auto Bits = [&](unsigned Index) {
    return B.CreateBitCast(Call.getArgOperand(Index),
                           B.getIntNTy(Ty->getScalarSizeInBits()));
  };
  constexpr auto Order = AtomicOrdering::Monotonic;
  const auto Kind = find_if(AtomicOperations, [&](AtomicRMWInst::BinOp Op) {
    return AtomicRMWInst::getOperationName(Op) == Name;
  });
  Value *Old = nullptr;
  if (Name == "cmpxchg")
    Old = B.CreateAtomicCmpXchg(Address, Bits(1), Bits(2), {}, Order, Order);
  else
    Old = B.CreateAtomicRMW(*Kind, Address, Bits(1), {}, Order);

  Value *Original = Call.getArgOperand(Call.arg_size() - 1);
  if (!Original->getType()->isPointerTy())
    return;
  if (isa<AtomicCmpXchgInst>(Old))
    Old = B.CreateExtractValue(Old, 0);
  B.CreateStore(B.CreateBitCast(Old, Ty), Original);
}

/// A wave operation takes one scalar at a time. Lanes match in a vector if they
/// match in every component.
static Value *expandComponents(IRBuilderBase &B, const Operation &Op,
                               Type *ResultTy, SmallVector<Value *> Groups) {
  Value *Whole = Groups[0];
  auto *Vector = dyn_cast<FixedVectorType>(Whole->getType());
  const bool Match = Op.Result == Operation::Returns::LaneMask;
  Value *Result = nullptr;
  for (unsigned I : seq(Vector ? Vector->getNumElements() : 1)) {
    if (Vector)
      Groups[0] = B.CreateExtractElement(Whole, B.getInt32(I));
    Value *Part = createPlaceholder(B, Op, Groups[0]->getType(), Groups);
    if (Match) {
      Part = gatherFields(B, Part, ResultTy);
      Result = Result ? B.CreateAnd(Result, Part) : Part;
    } else if (Vector) {
      Result = B.CreateInsertElement(
          Result ? Result : PoisonValue::get(ResultTy), Part, B.getInt32(I));
    } else {
      Result = Part;
    }
  }
  return Result;
}

/// The arguments are the opcode, a value for each group of operands, and
/// perhaps the address of a status.
static Value *expandOperation(IRBuilderBase &B, CallInst &Call) {
  const Operation &Op =
      *findOperation(cast<ConstantInt>(Call.getArgOperand(0))->getZExtValue());
  SmallVector<Value *> Groups(drop_begin(Call.args()));
  for (Value *&Group : Groups)
    if (isa<UndefValue>(Group))
      Group = nullptr;
  const auto Forms = Op.groups();
  Value *Status =
      Groups.size() > Forms.size() ? Groups.pop_back_val() : nullptr;

  Type *ResultTy = Call.getType();
  const auto *Overloaded =
      find_if(Forms, [](const OperandGroup &G) { return G.Type == 'v'; });
  Type *Overload = ResultTy->getScalarType();
  if (Overloaded != Forms.end()) {
    if (Op.Needs == Operation::Lanes::Wave)
      return expandComponents(B, Op, ResultTy, Groups);
    Value *&Group = Groups[Overloaded - Forms.begin()];
    Overload = Group->getType()->getScalarType();
    if (Overloaded->Count == 4)
      Group = repeatToFour(B, Group);
  }

  CallInst *Result = createPlaceholder(B, Op, Overload, Groups);
  if (Status) {
    // As in Clang, a status is already the answer of CheckAccessFullyMapped.
    Value *Mapped =
        createPlaceholder(B, opcodes::CheckAccessFullyMapped, B.getInt32Ty(),
                          {B.CreateExtractValue(Result, 4)});
    B.CreateStore(B.CreateZExt(Mapped, B.getInt32Ty()), Status);
  }
  return Result->getType()->isStructTy() ? gatherFields(B, Result, ResultTy)
                                         : Result;
}

/// The first argument is the kinds of memory, or the address of a resource.
static Value *expandBarrier(IRBuilderBase &B, CallInst &Call) {
  Value *Memory = Call.getArgOperand(0);
  Value *Semantics = Call.getArgOperand(1);
  auto *Resource = dyn_cast<AllocaInst>(Memory);
  if (!isa<ConstantInt>(Semantics) || !(Resource || isa<ConstantInt>(Memory)))
    reportError(Call, "the flags of a Barrier must be constants");
  if (!Resource)
    return createPlaceholder(B, opcodes::BarrierByMemoryType, nullptr,
                             {Memory, Semantics});
  Type *HandleTy = Resource->getAllocatedType();
  while (HandleTy->isStructTy())
    HandleTy = HandleTy->getStructElementType(0);
  return createPlaceholder(B, opcodes::BarrierByMemoryHandle, nullptr,
                           {B.CreateLoad(HandleTy, Resource), Semantics});
}

static Value *expand(CallInst &Call, StringRef Request) {
  IRBuilder<> B(&Call);
  if (Request == "none")
    return UndefValue::get(Call.getType());
  if (Request.consume_front("atomic.")) {
    expandAtomic(B, Call, Request);
    return nullptr;
  }
  // A sampler follows its texture, and is passed by address.
  for (unsigned I = 1; I < std::min(Call.arg_size(), 4U); ++I)
    if (Call.getArgOperand(I - 1)->getType()->isTargetExtTy() &&
        Call.getArgOperand(I)->getType()->isPointerTy())
      Call.setArgOperand(I,
                         B.CreateLoad(TargetExtType::get(B.getContext(),
                                                         "dx.Sampler", {}, {0}),
                                      Call.getArgOperand(I)));
  if (Request.starts_with("llvm.")) {
    CallInst *Access = B.CreateIntrinsicWithoutFolding(
        Call.getType(), Intrinsic::lookupIntrinsicID(Request),
        SmallVector<Value *>(Call.args()));
    Access->setCannotMerge();
    return Access;
  }
  SmallVector<OperandBundleDef> Token;
  Call.getOperandBundlesAsDefs(Token);
  B.setDefaultOperandBundles(Token);
  return Request == "barrier" ? expandBarrier(B, Call)
                              : expandOperation(B, Call);
}

static void expandCallsTo(Function &F) {
  // The instances of a template share one declaration, whatever their types.
  for (User *U : make_early_inc_range(F.users())) {
    auto &Call = cast<CallInst>(*U);
    Value *Result = expand(Call, F.getName().drop_front(Prefix.size()));
    if (!Call.getType()->isVoidTy())
      Call.replaceAllUsesWith(Result);
    Value *First = Call.arg_empty() ? nullptr : Call.getArgOperand(0);
    Call.eraseFromParent();
    if (First)
      RecursivelyDeleteTriviallyDeadInstructions(First);
  }
  F.eraseFromParent();
}

static bool isRequest(const Function &F) {
  return F.getName().starts_with(Prefix);
}

bool hasPreludeCalls(const Module &M) { return any_of(M, isRequest); }

void expandPreludeCalls(Module &M) {
  if (Function *None = M.getFunction((Prefix + "none").str()))
    expandCallsTo(*None);
  for (Function &F : make_early_inc_range(M))
    if (isRequest(F))
      expandCallsTo(F);
}

} // namespace dxstep
