// EvaluateAttribute* and GetAttributeAtVertex take a value, but their DXIL
// operations name an input. Once functions are inlined, the one leads to the
// other:
//
//   %v = call float @llvm.dx.load.input.f32(i32 4, i32 1, i32 0, i8 2, ...)
//   call float @dxstep.evaluate.f32(i32 88, float %v, i32 %sample, i32 0)
// becomes
//   call float @dxstep.op.evalSampleIndex.f32(i32 88, i32 1, i32 0, i8 2,
//                                             i32 %sample)

#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "extensions/handles/Handles.h"
#include "extensions/payloads/Accesses.h"
#include "extensions/signatures/Lowering.h"
#include "support/ReportError.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

constexpr StringLiteral Evaluate = "dxstep.evaluate";

static bool isEvaluator(const Value &Callee) {
  return Callee.getName().contains(Evaluate);
}

bool hasEvaluations(Module &M) { return any_of(M, isEvaluator); }

static SmallVector<CallInst *> findEvaluations(Function &F) {
  SmallVector<CallInst *> Found;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && isEvaluator(*Call->getCalledOperand()))
      Found.push_back(Call);
  return Found;
}

static void removeUnusedEvaluators(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (isEvaluator(F) && F.use_empty())
      F.eraseFromParent();
}

static Value *evaluateScalar(IRBuilderBase &B, CallInst &Whole, Value *Scalar) {
  Type *Ty = Scalar->getType();
  Type *Int = B.getInt32Ty();
  FunctionCallee Callee = Whole.getModule()->getOrInsertFunction(
      (Evaluate + (Ty->isIntegerTy() ? ".i" : ".f") +
       Twine(Ty->getScalarSizeInBits()))
          .str(),
      Ty, Int, Ty, Int, Int);
  auto *F = cast<Function>(Callee.getCallee());
  F->setDoesNotAccessMemory();
  F->setDoesNotThrow();
  F->setWillReturn();
  // Two calls in different branches would become one on a phi.
  F->addFnAttr(Attribute::NoMerge);
  return B.CreateCall(F, {Whole.getArgOperand(0), Scalar,
                          Whole.getArgOperand(2), Whole.getArgOperand(3)});
}

void splitEvaluations(Module &M) {
  for (Function &F : M) {
    for (CallInst *Call : findEvaluations(F)) {
      if (!Call->getType()->getScalarType()->isSingleValueType())
        return reportError(*Call, "only a scalar, a vector or a matrix can be "
                                  "evaluated as an attribute");
      IRBuilder<> B(Call);
      Value *Result = Call->getArgOperand(1);
      if (auto *Vector = dyn_cast<FixedVectorType>(Call->getType()))
        for (unsigned I : seq(Vector->getNumElements()))
          Result = B.CreateInsertElement(
              Result,
              evaluateScalar(B, *Call,
                             B.CreateExtractElement(Call->getArgOperand(1),
                                                    B.getInt32(I))),
              B.getInt32(I));
      else
        Result = evaluateScalar(B, *Call, Result);
      Call->replaceAllUsesWith(Result);
      Call->eraseFromParent();
    }
  }
  removeUnusedEvaluators(M);
}

namespace {

/// Repeats, at one evaluation, the way from the inputs to its operand.
class Evaluation {
public:
  Evaluation(CallInst &Call, const Signature &Inputs)
      : Call(Call), Inputs(Inputs), B(&Call),
        Op(*findOperation(*operands::asNumber(Call.getArgOperand(0)))) {}

  /// Null if \p V is not an input, with the reason in Problem.
  Value *redo(Value *V) {
    if (auto *Load = dyn_cast<IntrinsicInst>(V);
        Load && Load->getIntrinsicID() == Intrinsic::dx_load_input)
      return evaluate(*Load);
    if (auto *Load = dyn_cast<LoadInst>(V))
      return redoLoad(*Load);
    if (auto *Extract = dyn_cast<ExtractElementInst>(V))
      if (auto Index = operands::asNumber(Extract->getIndexOperand()))
        if (Value *Scalar = findScalarElement(Extract->getOperand(0), *Index))
          return redo(Scalar);
    if (isa<UndefValue>(V))
      return V;
    if (isa<CastInst, FreezeInst, ExtractElementInst>(V))
      return redoOperands(*cast<Instruction>(V), {0});
    if (isa<InsertElementInst, ShuffleVectorInst>(V))
      return redoOperands(*cast<Instruction>(V), {0, 1});
    return isa<SelectInst>(V) ? redoOperands(*cast<Instruction>(V), {1, 2})
                              : nullptr;
  }

  std::string Problem = "only an input of a pixel shader can be evaluated as "
                        "an attribute, not a value that is made from one";

private:
  Value *evaluate(CallInst &Load) {
    const SignatureElement &E =
        Inputs[*operands::asNumber(Load.getArgOperand(1))];
    const bool AtVertex = Op.Opcode == opcodes::AttributeAtVertex;
    const bool IsFlat = E.Interpolation == InterpolationMode::Constant;
    if (AtVertex != IsFlat || E.Kind == SemanticKind::Position) {
      Problem = "'" + E.Name +
                (AtVertex ? "' must be nointerpolation for GetAttributeAtVertex"
                 : IsFlat ? "' is not interpolated, so it cannot be evaluated"
                          : "' cannot be evaluated as an attribute");
      return nullptr;
    }
    if (AtVertex && operands::asNumber(Call.getArgOperand(2)).value_or(3) > 2) {
      Problem = "the vertex of GetAttributeAtVertex must be 0, 1 or 2";
      return nullptr;
    }
    SmallVector<Value *> Operands = {
        Load.getArgOperand(1), Load.getArgOperand(2), Load.getArgOperand(3),
        Call.getArgOperand(2), Call.getArgOperand(3)};
    Operands.truncate(Op.groups().size());
    return createPlaceholder(B, Op, Load.getType(), Operands);
  }

  Value *redoOperands(Instruction &Old, ArrayRef<unsigned> Which) {
    SmallVector<Value *, 2> Operands;
    for (unsigned I : Which)
      Operands.push_back(redo(Old.getOperand(I)));
    if (is_contained(Operands, nullptr))
      return nullptr;
    Instruction *New = B.Insert(Old.clone());
    for (auto [I, Operand] : zip(Which, Operands))
      New->setOperand(I, Operand);
    return New;
  }

  Value *rebase(Value *Pointer, AllocaInst &Copy) {
    auto *Step = dyn_cast<GetElementPtrInst>(Pointer);
    if (!Step)
      return &Copy;
    Value *Base = rebase(Step->getPointerOperand(), Copy);
    Instruction *New = B.Insert(Step->clone());
    New->setOperand(0, Base);
    return New;
  }

  /// An array of inputs with a run-time index: all of it is evaluated.
  Value *redoLoad(LoadInst &Load) {
    auto *Array = dyn_cast<AllocaInst>(stripOffsets(Load.getPointerOperand()));
    if (!Array || !Entered.insert(Array).second)
      return nullptr;
    auto *Copy = cast<AllocaInst>(Array->clone());
    Copy->insertAfter(Array);
    DenseSet<uint64_t> Written;
    SmallVector<StoreInst *> Stores;
    for (Instruction &I : instructions(*Call.getFunction()))
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store && stripOffsets(Store->getPointerOperand()) == Array)
        Stores.push_back(Store);
      else if (auto *Fill = dyn_cast<MemIntrinsic>(&I);
               Fill && stripOffsets(Fill->getDest()) == Array)
        return nullptr;
    for (StoreInst *Store : Stores) {
      std::optional<int64_t> Offset =
          Store->getPointerOperand()->getPointerOffsetFrom(
              Array, Load.getDataLayout());
      Value *Element = Offset && Written.insert(*Offset).second
                           ? redo(Store->getValueOperand())
                           : nullptr;
      if (!Element)
        return nullptr;
      B.CreateStore(Element, rebase(Store->getPointerOperand(), *Copy));
    }
    Entered.erase(Array);
    return B.CreateLoad(Load.getType(),
                        rebase(Load.getPointerOperand(), *Copy));
  }

  CallInst &Call;
  const Signature &Inputs;
  IRBuilder<> B;
  const Operation &Op;
  SmallPtrSet<AllocaInst *, 2> Entered;
};

} // namespace

void lowerEvaluations(Module &M) {
  for (Function &F : M) {
    if (findEvaluations(F).empty())
      continue;
    promoteVariables(F);
    const Signatures S =
        expectedToOptional(readPendingSignatures(F)).value_or(Signatures());
    SmallVector<WeakTrackingVH> Unused;
    for (CallInst *Call : findEvaluations(F)) {
      Evaluation One(*Call, S.Inputs);
      Value *Result = One.redo(Call->getArgOperand(1));
      if (!Result)
        return reportError(*Call, One.Problem);
      Call->replaceAllUsesWith(Result);
      Unused.push_back(Call);
    }
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  }
  removeUnusedEvaluators(M);
}

} // namespace dxstep
