// Replaces an access through a choice of resources or of variables with a
// choice of accesses.
//
//   %p = phi ptr [ %in.ping, %a ], [ %in.pong, %b ]
//   %v = load i32, ptr %p
// becomes
//   %which = phi i32 [ 0, %a ], [ 1, %b ]
//   switch i32 %which, ...   ; one load from each buffer, then a phi of values
//
// Addresses are dealt with first, which leaves choices between handles.

#include "extensions/handles/Handles.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

/// \p V, if it is the address of an element or of a whole ConstantBuffer<T>.
static IntrinsicInst *asAddress(Value *V) {
  auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && Call->getIntrinsicID() == Intrinsic::dx_resource_getbasepointer
             ? Call
             : asElementPointer(V);
}

static bool isSource(Value *V) {
  return asBinding(V) || asAddress(V) || isa<GlobalVariable, AllocaInst>(V);
}

static bool isSameAlternative(Value *Known, Value *Source) {
  auto *A = dyn_cast<IntrinsicInst>(Known);
  auto *B = dyn_cast<IntrinsicInst>(Source);
  if (!A || !B)
    return Known == Source;
  return asBinding(A) ? isSameResource(*A, *B)
                      : A->getCalledOperand() == B->getCalledOperand();
}

namespace {

/// The phis, selects and GEPs above a value, and the calls and variables where
/// they start.
class Web {
public:
  explicit Web(Value *Root) : Root(Root) {
    Nodes.insert(Root);
    for (size_t I = 0; I < Nodes.size(); ++I) {
      Value *V = Nodes[I];
      if (auto *Phi = dyn_cast<PHINode>(V)) {
        Phis.push_back(Phi);
        Nodes.insert_range(Phi->incoming_values());
      } else if (auto *Select = dyn_cast<SelectInst>(V)) {
        Nodes.insert_range(drop_begin(Select->operands()));
      } else if (auto *GEP = dyn_cast<GEPOperator>(V)) {
        Nodes.insert(GEP->getPointerOperand());
      } else if (isSource(V)) {
        addSource(V);
      } else if (!isa<UndefValue>(V)) {
        Foreign = true;
      }
    }
  }

  /// One source for each resource, or for addresses each variable and each type
  /// of resource. None if the value may come from elsewhere.
  ArrayRef<Value *> alternatives() const {
    return Foreign ? ArrayRef<Value *>() : Alternatives;
  }

  /// The number of the alternative that was taken.
  Value *which(IRBuilderBase &B) {
    return mirror(B.getInt32Ty(), [&](Value &Source) -> Value * {
      return B.getInt32(numberOf(Source));
    });
  }

  /// Makes the root anew, given that alternative \p Number was taken.
  Value *rebuild(IRBuilderBase &B, unsigned Number) {
    Value *Base = Alternatives[Number];
    if (auto *Model = dyn_cast<IntrinsicInst>(Base))
      Base = rebuildCall(B, *Model, Number);
    auto *Global = dyn_cast<GlobalVariable>(Base);
    const bool IsScalar =
        Global && Global->getValueType()->getNumContainedTypes() == 0;
    if (IsScalar || none_of(Nodes, IsaPred<GEPOperator>))
      return Base;
    Value *Offset = mirror(
        B.getInt32Ty(), [&](Value &) { return B.getInt32(0); },
        /*AddOffsets=*/true);
    return B.CreatePtrAdd(Base, Offset);
  }

private:
  using Reader = function_ref<Value *(Value &)>;

  Value *rebuildCall(IRBuilderBase &B, IntrinsicInst &Model, unsigned Number) {
    auto *Call = cast<CallInst>(Model.clone());
    for (Use &Arg : Call->args())
      if (!asBinding(&Model) || Arg.getOperandNo() == ArrayIndex)
        Arg.set(mirror(Arg->getType(), [&](Value &Source) -> Value * {
          return numberOf(Source) == Number
                     ? cast<CallInst>(Source).getArgOperand(Arg.getOperandNo())
                     : nullptr;
        }));
    return B.Insert(Call);
  }

  unsigned numberOf(Value &Source) const {
    return find_if(Alternatives,
                   [&](Value *Known) {
                     return isSameAlternative(Known, &Source);
                   }) -
           Alternatives.begin();
  }

  void addSource(Value *Source) {
    if (numberOf(*Source) == Alternatives.size())
      Alternatives.push_back(Source);
  }

  /// Builds the same choices over what \p Read takes from each source. Where it
  /// gives null, the value does not matter.
  Value *mirror(Type *Ty, Reader Read, bool AddOffsets = false) {
    DenseMap<Value *, Value *> Copies;
    SmallSetVector<Value *, 4> Leaves;
    for (Value *V : Nodes)
      if (isSource(V))
        if (Value *Leaf = Read(*V)) {
          Copies[V] = Leaf;
          Leaves.insert(Leaf);
        }
    if (!AddOffsets && Leaves.size() == 1 && isa<Constant>(Leaves[0]))
      return Leaves[0];

    // Phis are made first and filled last, because loops lead back to them.
    for (PHINode *Phi : Phis)
      Copies[Phi] = IRBuilder<>(Phi).CreatePHI(Ty, Phi->getNumIncomingValues());
    for (PHINode *Phi : Phis)
      for (auto [In, From] : zip(Phi->incoming_values(), Phi->blocks())) {
        Value *Copy = copyOf(In, Ty, Copies, AddOffsets);
        cast<PHINode>(Copies[Phi])->addIncoming(Copy, From);
      }
    return copyOf(Root, Ty, Copies, AddOffsets);
  }

  Value *copyOf(Value *V, Type *Ty, DenseMap<Value *, Value *> &Copies,
                bool AddOffsets) {
    if (Value *Known = Copies.lookup(V))
      return Known;
    // The validator refuses undef as an index, even on a path not taken.
    Value *Copy =
        isHandle(Ty) ? PoisonValue::get(Ty) : Constant::getNullValue(Ty);
    if (auto *Select = dyn_cast<SelectInst>(V)) {
      Value *Yes = copyOf(Select->getTrueValue(), Ty, Copies, AddOffsets);
      Value *No = copyOf(Select->getFalseValue(), Ty, Copies, AddOffsets);
      Copy = Yes == No ? Yes
                       : IRBuilder<>(Select).CreateSelect(
                             Select->getCondition(), Yes, No);
    } else if (auto *GEP = dyn_cast<GEPOperator>(V)) {
      Copy = copyOf(stripOffsets(GEP), Ty, Copies, AddOffsets);
      // A constant address folds, wherever the builder stands.
      IRBuilder<> B(cast<Instruction>(isa<Constant>(V) ? Root : V));
      if (AddOffsets)
        Copy = B.CreateAdd(Copy, byteOffset(B, GEP));
    }
    return Copies[V] = Copy;
  }

  Value *Root;
  SmallSetVector<Value *, 8> Nodes;
  SmallVector<PHINode *> Phis;
  SmallVector<Value *> Alternatives;
  bool Foreign = false;
};

class Splitter {
public:
  explicit Splitter(Function &F)
      : Pending(make_pointer_range(instructions(F))) {}

  bool run() {
    bool Changed = false;
    while (!Pending.empty()) {
      auto *I = cast_or_null<Instruction>(Pending.pop_back_val());
      if (!I)
        continue;
      // An address is rebuilt beside each of its accesses instead.
      if (asAddress(I) || !(accessedPointer(*I) || isa<CallInst>(I)))
        continue;
      for (Use &Operand : I->operands())
        if (isChoice(Operand) && split(*I, Operand)) {
          Changed = true;
          break;
        }
    }
    return Changed;
  }

private:
  static bool isChoice(const Use &Operand) {
    auto *User = cast<Instruction>(Operand.getUser());
    if (isHandle(Operand->getType()))
      return isa<CallInst>(User) && isa<PHINode, SelectInst>(Operand);
    if (Operand.get() != accessedPointer(*User))
      return false;
    Value *Base = stripOffsets(Operand);
    IntrinsicInst *Element = asAddress(Base);
    return isa<PHINode, SelectInst>(Element ? Element->getArgOperand(0) : Base);
  }

  /// Splits \p I on one operand; its copies are looked at again for others.
  bool split(Instruction &I, Use &Operand) {
    IRBuilder<> B(&I);
    Value *Old = Operand;
    // Under a single address, the choice is that of its handle.
    IntrinsicInst *Element =
        isHandle(Old->getType()) ? nullptr : asAddress(stripOffsets(Old));
    Web Choice(Element ? Element->getArgOperand(0) : Old);
    const unsigned Count = Choice.alternatives().size();
    if (Count == 0)
      return false;

    auto CopyFor = [&](unsigned Number) {
      Value *New = Choice.rebuild(B, Number);
      if (Element) {
        Instruction *Address = B.Insert(Element->clone());
        Address->setOperand(0, New);
        New = Old == Element ? Address
                             : B.CreatePtrAdd(Address, byteOffset(B, Old));
      }
      Instruction *Copy = B.Insert(I.clone(), I.getName());
      Copy->setOperand(Operand.getOperandNo(), New);
      Pending.push_back(Copy);
      return Copy;
    };
    if (Count == 1)
      I.replaceAllUsesWith(CopyFor(0));
    else
      branch(B, I, Choice.which(B), Count, CopyFor);
    I.eraseFromParent();
    return true;
  }

  static void branch(IRBuilderBase &B, Instruction &I, Value *Which,
                     unsigned Count,
                     function_ref<Instruction *(unsigned)> CopyFor) {
    BasicBlock *Head = I.getParent();
    BasicBlock *Join = Head->splitBasicBlock(&I, "resource.join");
    Head->getTerminator()->eraseFromParent();
    SmallVector<Instruction *> Copies;
    for (unsigned Number = 0; Number < Count; ++Number) {
      B.SetInsertPoint(BasicBlock::Create(I.getContext(), "resource.case",
                                          I.getFunction(), Join));
      Copies.push_back(CopyFor(Number));
      B.CreateBr(Join);
    }
    B.SetInsertPoint(Head);
    SwitchInst *Switch = B.CreateSwitch(Which, Copies.front()->getParent());
    for (unsigned Number = 1; Number < Count; ++Number)
      Switch->addCase(B.getInt32(Number), Copies[Number]->getParent());

    if (I.getType()->isStructTy()) {
      // DXIL takes a struct apart in the block that made it.
      for (User *U : make_early_inc_range(I.users())) {
        auto *Field = cast<ExtractValueInst>(U);
        join(*Field, Copies, Join, [&](Instruction *Copy) {
          return IRBuilder<>(Copy->getNextNode())
              .CreateExtractValue(Copy, Field->getIndices());
        });
        Field->eraseFromParent();
      }
    } else if (!I.use_empty()) {
      join(I, Copies, Join, [](Instruction *Copy) { return Copy; });
    }
  }

  static void join(Instruction &Old, ArrayRef<Instruction *> Copies,
                   BasicBlock *Join,
                   function_ref<Value *(Instruction *)> Result) {
    auto *Phi =
        PHINode::Create(Old.getType(), Copies.size(), "", Join->begin());
    for (Instruction *Copy : Copies)
      Phi->addIncoming(Result(Copy), Copy->getParent());
    Old.replaceAllUsesWith(Phi);
  }

  SmallVector<WeakVH> Pending;
};

} // namespace

/// Whether \p I only passes a handle or an address on.
static bool isPlumbing(Instruction &I) {
  if (isHandle(I.getType()))
    return isa<PHINode, SelectInst>(I) || asBinding(&I);
  if (!I.getType()->isPointerTy())
    return false;
  return asAddress(&I) || (isa<PHINode, SelectInst, GetElementPtrInst>(I) &&
                           !Web(&I).alternatives().empty());
}

/// The old choices may be cycles, which never look unused one at a time.
static void eraseUnusedPlumbing(Function &F) {
  SmallSetVector<Instruction *, 16> Dead;
  for (Instruction &I : instructions(F))
    if (isPlumbing(I))
      Dead.insert(&I);
  SmallSetVector<Instruction *, 16> Live;
  for (Instruction *I : Dead)
    if (any_of(I->users(),
               [&](User *U) { return !Dead.contains(cast<Instruction>(U)); }))
      Live.insert(I);
  for (size_t N = 0; N < Live.size(); ++N)
    for (Value *Operand : Live[N]->operands())
      if (auto *I = dyn_cast<Instruction>(Operand); I && Dead.contains(I))
        Live.insert(I);
  Dead.remove_if([&](Instruction *I) { return Live.contains(I); });
  for (Instruction *I : Dead)
    I->dropAllReferences();
  for (Instruction *I : Dead)
    I->eraseFromParent();
}

using Fields = DenseMap<std::pair<Value *, unsigned>, Value *>;

/// A field of \p Struct, chosen as \p Struct is.
static Value *chooseField(Value *Struct, unsigned Index, Fields &Known) {
  if (Value *Field = Known.lookup({Struct, Index}))
    return Field;
  auto *I = dyn_cast<Instruction>(Struct);
  if (!I)
    return cast<Constant>(Struct)->getAggregateElement(Index);
  IRBuilder<> B(isa<PHINode>(I) ? I : I->getNextNode());
  if (auto *Phi = dyn_cast<PHINode>(I)) {
    PHINode *Field = B.CreatePHI(I->getType()->getStructElementType(Index), 0);
    Known[{Struct, Index}] = Field;
    for (auto [In, From] : zip(Phi->incoming_values(), Phi->blocks()))
      Field->addIncoming(chooseField(In, Index, Known), From);
    return Field;
  }
  Value *Field = nullptr;
  if (isa<SelectInst>(I)) {
    Value *Yes = chooseField(I->getOperand(1), Index, Known);
    Field = B.CreateSelect(I->getOperand(0), Yes,
                           chooseField(I->getOperand(2), Index, Known));
  } else {
    Field = B.CreateExtractValue(I, Index);
  }
  return Known[{Struct, Index}] = Field;
}

/// The optimizer chooses between the results of two accesses before it takes
/// them apart. DXIL wants it the other way round.
static void splitResultChoices(Function &F) {
  if (any_of(F.args(), [](Argument &A) { return A.getType()->isStructTy(); }))
    return;
  Fields Known;
  SmallVector<WeakTrackingVH> Choices;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Extract = dyn_cast<ExtractValueInst>(&I);
    Value *Struct = Extract ? Extract->getAggregateOperand() : nullptr;
    if (!isa_and_nonnull<PHINode, SelectInst>(Struct) ||
        !Struct->getType()->isStructTy() || Extract->getNumIndices() != 1)
      continue;
    Extract->replaceAllUsesWith(
        chooseField(Struct, Extract->getIndices()[0], Known));
    Extract->eraseFromParent();
    Choices.push_back(Struct);
  }
  for (const WeakTrackingVH &Choice : Choices)
    if (auto *Phi = dyn_cast_or_null<PHINode>(Choice))
      RecursivelyDeleteDeadPHINode(Phi);
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Choices);
}

void splitResourceChoices(Module &M) {
  for (Function &F : M) {
    splitResultChoices(F);
    if (Splitter(F).run())
      eraseUnusedPlumbing(F);
    refuseUnassigned(F);
  }
}

} // namespace dxstep
