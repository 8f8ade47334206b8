// DXIL names a stream by a constant, so each call is followed back to the
// parameter that it is on:
//
//   out.Append(v);         storeOutput for each component of v; emitStream(0)
//   out.RestartStrip();    cutStream(0)

#include "dxil/Placeholders.h"
#include "extensions/payloads/Accesses.h"
#include "extensions/signatures/Accesses.h"
#include "extensions/stages/geometry/Geometry.h"
#include "support/ReportError.h"

using namespace llvm;

namespace dxstep {

bool hasStreams(ArrayRef<WrappedEntry> Entries) {
  return bindsAny(Entries, opcodes::EmitStream);
}

/// Makes a variable that the stream is copied to the stream itself. False if
/// there is none.
static bool mergeCopies(const BoundArgument &Stream) {
  SmallPtrSet<Value *, 4> Copies;
  for (const Use *U : exposeAccesses(*Stream.Root, *Stream.Ty))
    for (User *Store : U->getUser()->users())
      if (isa<StoreInst>(Store)) {
        Value *To =
            offsetOf(Store->getOperand(1), Stream.Entry->getDataLayout()).Base;
        if (isa<AllocaInst>(To) && variableType(To) == Stream.Ty)
          Copies.insert(To);
      }
  for (Value *Copy : Copies) {
    Copy->replaceAllUsesWith(Stream.Root);
    cast<Instruction>(Copy)->eraseFromParent();
  }
  return !Copies.empty();
}

static void replaceCall(CallInst &Call, const BoundArgument &Stream) {
  IRBuilder<> B(&Call);
  SmallVector<OperandBundleDef, 1> Token;
  Call.getOperandBundlesAsDefs(Token);
  B.setDefaultOperandBundles(Token);
  const bool Appends = Call.arg_size() == 2;
  const Signature &Outputs = Stream.Packed->Outputs;
  for (const PlacedElement &P :
       ArrayRef(Stream.Bound->Elements).take_while([&](auto &) {
         return Appends;
       })) {
    const SignatureElement &E = Outputs[P.ID];
    Type *Scalar = !isFloat(E)         ? B.getIntNTy(P.ScalarSize * 8)
                   : P.ScalarSize == 2 ? B.getHalfTy()
                                       : B.getFloatTy();
    for (unsigned I : seq(E.rows() * E.Columns)) {
      Value *Address = B.CreateInBoundsPtrAdd(
          Call.getArgOperand(1), B.getInt32(P.Offset + (I * P.ScalarSize)));
      emitStore(B, opcodes::StoreOutput, Outputs,
                {P.ID, B.getInt32(I / E.Columns), I % E.Columns},
                B.CreateLoad(Scalar, Address));
    }
  }
  createPlaceholder(B, Appends ? opcodes::EmitStream : opcodes::CutStream,
                    nullptr, {B.getInt8(Stream.Bound->Count)});
  Call.eraseFromParent();
}

static void replaceUses(const BoundArgument &Stream) {
  while (mergeCopies(Stream))
    ;
  auto IsStream = [&](Value *Address) {
    return Address &&
           offsetOf(Address, Stream.Entry->getDataLayout()).Base == Stream.Root;
  };
  // Stores come first, so the load of a copy on to itself is unused by its
  // turn.
  for (Use *U : exposeAccesses(*Stream.Root, *Stream.Ty)) {
    auto &I = *cast<Instruction>(U->getUser());
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->getCalledOperand()->getName().contains("dxstep.stream."))
      replaceCall(*Call, Stream);
    else if (isa<StoreInst>(I)
                 ? IsStream(getLoadStorePointerOperand(I.getOperand(0)))
                 : isa<LoadInst>(I) && I.use_empty())
      I.eraseFromParent();
    else
      return reportError(I, "a stream can be passed to a function, but cannot "
                            "be chosen at run time or kept in a struct");
  }
  eraseAddresses(*Stream.Root);
}

void replaceStreams(Module &M, ArrayRef<WrappedEntry> Entries) {
  for (const BoundArgument &Stream :
       detachArguments(M, Entries, opcodes::EmitStream))
    replaceUses(Stream);
}

} // namespace dxstep
