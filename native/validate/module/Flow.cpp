// The rules on loops and recursion, and on the order and number of calls.

#include "validate/module/Checker.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace dxstep::operands;
using namespace dxstep::opcodes;

namespace dxstep::validate {

using enum Rule;

static void checkLoops(Checker &C, const Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> Backward;
  FindFunctionBackedges(F, Backward);
  if (Backward.empty())
    return;
  const DominatorTree Dominators(const_cast<Function &>(F));
  for (auto [From, To] : Backward)
    C.require(Dominators.dominates(To, From), FlowReducible,
              *From->getTerminator());
  for (const Loop *Outermost : LoopInfo(Dominators))
    C.require(!Outermost->hasNoExitBlocks(), FlowDeadLoop,
              *Outermost->getHeader()->getTerminator());
}

static void checkRecursion(Checker &C) {
  // Whether each function that was met is still on the path.
  DenseMap<const Function *, bool> OnPath;
  SmallVector<std::pair<const Function *, ArrayRef<const CallInst *>>> Path;
  auto Enter = [&](const Function *F) {
    if (OnPath.try_emplace(F, true).second)
      Path.emplace_back(F, C.calleesOf(F));
  };
  for (const Function &Root : C.M) {
    if (C.IsLibrary || C.EntryOf.contains(&Root))
      Enter(&Root);
    while (!Path.empty()) {
      if (Path.back().second.empty()) {
        OnPath[Path.pop_back_val().first] = false;
        continue;
      }
      const CallInst &Call = *Path.back().second.consume_front();
      C.require(!OnPath.lookup(Call.getCalledFunction()), FlowNoRecursion,
                Call);
      Enter(Call.getCalledFunction());
    }
  }
}

/// DXC tells the two directions apart only where a handle names its record.
static void checkCounters(Checker &C) {
  DenseMap<const Resource *, bool> GoesUp;
  for (const Function &F : C.M) {
    for (const OpCall &Call : C.callsIn(&F)) {
      if (!Call.is(BufferUpdateCounter) ||
          opcodeOf(*Call["handle"]) != CreateHandle)
        continue;
      const bool Up = Call.number("direction") == 1U;
      const Resource *R = C.Resources.find(*cast<CallInst>(Call["handle"]));
      C.require(GoesUp.try_emplace(R, Up).first->second == Up,
                InstrOnlyOneAllocConsume, Call);
    }
  }
}

/// The first call of an operation that may be called only once, or null.
static const OpCall *findSingle(Checker &C, const Entry &E, Opcode Wanted,
                                Rule IfRepeated) {
  const OpCall *First = nullptr;
  for (const OpCall &Call : C.callsIn(&E.F))
    if (Call.is(Wanted) && C.require(!First, IfRepeated, Call))
      First = &Call;
  return First;
}

static void checkPayload(Checker &C, const Entry &E, const OpCall &Call,
                         const Value &Payload, Rule IfUndeclared,
                         Rule IfLarge) {
  uint64_t Bytes = C.sizeOf(findPointee(Payload));
  // DXC holds the pointer's own size against the declared one.
  if (E.Of == Triple::Amplification)
    Bytes = std::max<uint64_t>(Bytes, sizeof(uint32_t));
  const uint64_t Declared = E.State.PayloadSize;
  C.require(Bytes <= Declared, IfUndeclared, Call,
            formatv("It has {0} bytes, and not {1}.", Bytes, Declared));
  C.require(std::max(Bytes, Declared) <= 16384, IfLarge, Call,
            formatv("It has {0}.", std::max(Bytes, Declared)));
}

static void checkMesh(Checker &C, const Entry &E) {
  if (const OpCall *Fetch =
          findSingle(C, E, GetMeshPayload, InstrMultipleGetMeshPayload))
    checkPayload(C, E, *Fetch, Fetch->I, SmMeshShaderPayloadSizeDeclared,
                 SmMeshShaderPayloadSize);
  const OpCall *Counts =
      findSingle(C, E, SetMeshOutputCounts, InstrMultipleSetMeshOutputCounts);
  const DominatorTree Dominators(const_cast<Function &>(E.F));
  for (const OpCall &Call : C.callsIn(&E.F)) {
    if (!Call.is(StoreVertexOutput, StorePrimitiveOutput, EmitIndices))
      continue;
    // The first is enough: they all have the same cure.
    if (!C.require(Counts, InstrMissingSetMeshOutputCounts, Call) ||
        !C.require(
            Dominators.dominates(Counts->I.getParent(), Call.I.getParent()),
            InstrNonDominatingSetMeshOutputCounts, Call))
      break;
  }
}

static void checkAmplification(Checker &C, const Entry &E) {
  const OpCall *Dispatch =
      findSingle(C, E, DispatchMesh, InstrNotOnceDispatchMesh);
  if (!C.require(Dispatch, InstrNotOnceDispatchMesh, E.F))
    return;
  checkPayload(C, E, *Dispatch, *(*Dispatch)["payload"],
               SmAmplificationShaderPayloadSizeDeclared,
               SmAmplificationShaderPayloadSize);
  C.require(PostDominatorTree(const_cast<Function &>(E.F))
                .dominates(Dispatch->I.getParent(), &E.F.getEntryBlock()),
            InstrNonDominatingDispatchMesh, *Dispatch);
}

void checkFlow(Checker &C) {
  for (const Function &F : C.M.getFunctionDefs())
    checkLoops(C, F);
  checkRecursion(C);
  checkCounters(C);
  for (const Entry &E : C.Entries) {
    if (E.Of == Triple::Mesh && !E.F.isDeclaration())
      checkMesh(C, E);
    else if (E.Of == Triple::Amplification && !E.F.isDeclaration())
      checkAmplification(C, E);
  }
}

} // namespace dxstep::validate
