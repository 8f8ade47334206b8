// Decodes functions and their control flow.

#include "execute/decode/Decoder.h"
#include "dxil/Metadata.h"
#include "dxil/Operands.h"
#include "execute/decode/BlockOrder.h"
#include "execute/decode/Calls.h"
#include "execute/decode/Instructions.h"
#include "support/LimitError.h"
#include "llvm/IR/CFG.h"

using namespace llvm;
using namespace dxstep::exec;

Decoder::Decoder(const Module &M) : DL(M.getDataLayout()), Resources(M) {
  readCBufferMembers(M);
}

Label Decoder::newLabel() {
  P.Labels.push_back(0);
  return P.Labels.size() - 1;
}

void Decoder::useQuads() {
  P.SquareQuads =
      dxstep::readTarget(*Current->getModule()).ShaderModelVersion >=
      VersionTuple(6, 6);
}

void Decoder::trace(const Value &V, const Slots &Result) {
  if (Traced)
    emit([&V, Result](Wave &W) {
      for (unsigned Lane : W.Active)
        if (W.Threads[Lane].Watched && W.M.Asked.Log)
          W.M.Asked.Log->follow(W, Lane, V, Result);
    });
}

Decoder::Callee &Decoder::callee(const Function &F) {
  auto [Entry, New] = Callees.try_emplace(&F);
  if (New) {
    Entry->second.Start = newLabel();
    Entry->second.Result = fresh(leaves(F.getReturnType()).size());
    Pending.push_back(&F);
  }
  return Entry->second;
}

Slots Decoder::incoming(const PHINode &Phi) {
  auto [Entry, New] = Incoming.try_emplace(&Phi);
  if (New)
    Entry->second = fresh(leaves(Phi.getType()).size());
  return Entry->second;
}

Slots Decoder::decodeCall(const CallInst &Call) {
  const Function *F = Call.getCalledFunction();
  if (!F)
    return unsupported("an indirect call");
  if (F->isDeclaration())
    return decodeBuiltin(*this, Call);

  for (const Argument &Parameter : F->args()) {
    Slots Given = get(Call.getArgOperand(Parameter.getArgNo()));
    if (Type *Ty = Parameter.getParamByValType()) {
      uint64_t Size = DL.getTypeAllocSize(Ty);
      Slot Own = constant(allocate(Parameter, Storage::Private, Size));
      emitCopy(*this, Own, Given.front(), constant(Size));
      Given = {Own};
    }
    copy(get(&Parameter), Given);
  }
  callee(*Call.getFunction()).Calls.push_back(F);
  const Callee &Target = callee(*F);
  emit([Start = Target.Start](Wave &W) { W.call(Start); });
  Slots Result = fresh(Target.Result.size());
  copy(Result, Target.Result);
  return Result;
}

/// A library's variable for a resource is only a name, with nothing to load.
static bool leadsToLibraryHandle(const User &U) {
  return isa<LoadInst, GetElementPtrInst>(U) &&
         any_of(U.users(), [](const User *Next) {
           return dxstep::operands::opcodeOf(*Next) ==
                      dxstep::opcodes::CreateHandleForLib ||
                  (isa<LoadInst>(Next) && Next->getType()->isStructTy() &&
                   leadsToLibraryHandle(*Next));
         });
}

Slots Decoder::decodeInstruction(const Instruction &I) {
  if (const auto *Phi = dyn_cast<PHINode>(&I)) {
    Slots Arriving = incoming(*Phi);
    Slots Result = fresh(Arriving.size());
    copy(Result, Arriving);
    return Result;
  }
  if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    std::optional<TypeSize> Size = Alloca->getAllocationSize(DL);
    if (!Size || Size->isScalable())
      return unsupported("an alloca of a size that varies");
    Slot Address = constant(allocate(I, Storage::Private, *Size));
    emitForget(*this, Address);
    return {Address};
  }
  if (leadsToLibraryHandle(I))
    return Slots(leaves(I.getType()).size(), undefined());
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return decodeCall(*Call);
  return I.mayReadOrWriteMemory() || isa<GetElementPtrInst>(I)
             ? decodeMemoryInstruction(*this, I)
             : decodeValueInstruction(*this, I);
}

void Decoder::decodeTerminator(const Instruction &I,
                               function_ref<Label(const BasicBlock *)> To) {
  SmallPtrSet<const BasicBlock *, 4> Seen;
  for (const BasicBlock *Next : successors(&I))
    if (Seen.insert(Next).second)
      for (const PHINode &Phi : Next->phis())
        if (int From = Phi.getBasicBlockIndex(I.getParent()); From >= 0)
          copy(incoming(Phi), get(Phi.getIncomingValue(From)));

  if (const auto *Return = dyn_cast<ReturnInst>(&I)) {
    if (const Value *Result = Return->getReturnValue())
      copy(callee(*I.getFunction()).Result, get(Result));
    return emit([](Wave &W) { W.leaveFunction(); });
  }
  if (isa<UncondBrInst>(I))
    return emit([Next = To(I.getSuccessor(0))](Wave &W) { W.jump(Next); });
  if (isa<UnreachableInst>(I))
    return emit([](Wave &W) {
      W.M.stop(Ending::Error, "a thread reached 'unreachable'");
    });
  if (!isa<CondBrInst, SwitchInst>(I) ||
      leaves(I.getOperand(0)->getType()).size() != 1) {
    unsupported("'" + Twine(I.getOpcodeName()) + "'");
    return;
  }

  SmallVector<std::pair<uint64_t, Label>, 1> Cases;
  if (const auto *Switch = dyn_cast<SwitchInst>(&I))
    for (const auto &Case : Switch->cases())
      Cases.emplace_back(Case.getCaseValue()->getZExtValue(),
                         To(Case.getCaseSuccessor()));
  else
    Cases.emplace_back(0, To(I.getSuccessor(1)));
  sort(Cases);
  emit([Cases, Default = To(I.getSuccessor(0)),
        Condition = one(I.getOperand(0))](Wave &W) {
    for (unsigned Lane : W.Active) {
      Cell On = W[Condition][Lane];
      if (On.Marks)
        W.M.steer(W.Threads[Lane], On.Marks);
      const auto *Case = lower_bound(Cases, std::pair(On.Bits, Label{0}));
      bool Listed = Case != Cases.end() && Case->first == On.Bits;
      W.Threads[Lane].Next = W.M.Code.Labels[Listed ? Case->second : Default];
    }
    W.branch();
  });
}

void Decoder::decodeFunction(const Function &F) {
  place(callee(F).Start);
  for (const Argument &Parameter : F.args())
    trace(Parameter, get(&Parameter));
  std::vector<Stop> Order = orderBlocks(F);
  DenseMap<const BasicBlock *, Label> Starts, LoopEnds;
  for (const Stop &S : Order)
    (S.EndsLoop ? LoopEnds : Starts)[S.Block] = newLabel();

  SmallPtrSet<const BasicBlock *, 32> Placed;
  for (const Stop &S : Order) {
    if (S.EndsLoop) {
      // Lanes wait here until the whole wave is done with this iteration.
      place(LoopEnds[S.Block]);
      emit([Header = Starts[S.Block]](Wave &W) { W.jump(Header); });
      continue;
    }
    place(Starts[S.Block]);
    Placed.insert(S.Block);
    for (const Instruction &I : *S.Block) {
      Current = &I;
      if (TooLarge)
        return;
      if (I.isTerminator()) {
        trace(I, {});
        decodeTerminator(I, [&](const BasicBlock *Next) {
          return Placed.contains(Next) && LoopEnds.contains(Next)
                     ? LoopEnds[Next]
                     : Starts[Next];
        });
        continue;
      }
      Slots Result = decodeInstruction(I);
      Result.resize(leaves(I.getType()).size(), undefined());
      trace(I, Result);
      Values[&I] = std::move(Result);
    }
  }
}

const Function *Decoder::findRecursion(const Function &F,
                                       DenseMap<const void *, bool> &Done) {
  if (auto [Entry, New] = Done.try_emplace(&F, false); !New)
    return Entry->second ? nullptr : &F;
  for (const Function *Next : Callees[&F].Calls)
    if (const Function *Recursive = findRecursion(*Next, Done))
      return Recursive;
  Done[&F] = true;
  return nullptr;
}

Error Decoder::decodeFrom(const Function &Entry) {
  callee(Entry);
  while (!Pending.empty()) {
    const Function *Next = Pending.back();
    Pending.pop_back();
    decodeFunction(*Next);
  }
  if (TooLarge)
    return make_error<LimitError>(
        "the shader's variables exceed the interpreter's budget of memory");
  DenseMap<const void *, bool> Done;
  if (const Function *Recursive = findRecursion(Entry, Done))
    return createStringError("'" + Recursive->getName() +
                             "' is recursive, which a shader may not be");
  return Error::success();
}
