// Addresses, loads, stores and atomics.

#include "execute/decode/Arithmetic.h"
#include "execute/decode/Instructions.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace dxstep::exec;

Slots dxstep::exec::emitLoad(Decoder &D, Slot Pointer, const Leaves &Parts) {
  Slots Out = D.fresh(Parts.size() + 1);
  D.emit([=, First = Out.front()](Wave &W) {
    W.M.spend(W.Active.size() * Parts.size());
    W.M.Mem.loadAll(W, Pointer, Parts, First);
  });
  return Out;
}

void dxstep::exec::emitStore(Decoder &D, Slot Pointer, const Leaves &Parts,
                             const Slots &Value) {
  D.emit([=](Wave &W) {
    W.M.spend(W.Active.size() * Parts.size());
    W.M.Mem.storeAll(W, Pointer, Parts, Value);
  });
}

void dxstep::exec::emitCopy(Decoder &D, Slot To, Slot From, Slot Size) {
  D.emit([=](Wave &W) {
    for (unsigned Lane : W.Active)
      W.M.Mem.copy(W.Threads[Lane], W[To][Lane], W[From][Lane],
                   W[Size][Lane].Bits);
  });
}

void dxstep::exec::emitFill(Decoder &D, Slot To, Slot Byte, Slot Size) {
  D.emit([=](Wave &W) {
    for (unsigned Lane : W.Active) {
      uint64_t Bytes = std::min(W[Size][Lane].Bits, MaxBufferBytes);
      uint8_t Width = (Bytes | W[To][Lane].Bits) % 4 ? 8 : 32;
      Cell Value = W[Byte][Lane];
      Value.Bits = Value.Bits * 0x01010101 & lowBits(Width);
      W.M.spend(Bytes / 2);
      for (uint32_t At = 0; At < Bytes && !W.M.stopped(); At += Width / 8)
        W.M.Mem.store(W.Threads[Lane], W[To][Lane], {Leaf::Integer, Width, At},
                      Value);
    }
  });
}

void dxstep::exec::emitForget(Decoder &D, Slot Pointer) {
  D.emit([=](Wave &W) {
    for (unsigned Lane : W.Active)
      W.M.Mem.forget(W.Threads[Lane], W[Pointer][Lane].Bits);
  });
}

static IntegerFn atomicOperator(AtomicRMWInst::BinOp Op) {
  switch (Op) {
  case AtomicRMWInst::Xchg:
    return [](uint64_t, uint64_t New, unsigned) { return Cell(New); };
  case AtomicRMWInst::Add:
    return integerOperator(Instruction::Add);
  case AtomicRMWInst::Sub:
    return integerOperator(Instruction::Sub);
  case AtomicRMWInst::And:
    return integerOperator(Instruction::And);
  case AtomicRMWInst::Or:
    return integerOperator(Instruction::Or);
  case AtomicRMWInst::Xor:
    return integerOperator(Instruction::Xor);
  case AtomicRMWInst::Max:
  case AtomicRMWInst::Min:
    return integerExtreme(Op == AtomicRMWInst::Max, /*Signed=*/true);
  case AtomicRMWInst::UMax:
  case AtomicRMWInst::UMin:
    return integerExtreme(Op == AtomicRMWInst::UMax, /*Signed=*/false);
  default:
    return nullptr;
  }
}

Slots dxstep::exec::emitAtomic(Decoder &D, AtomicRMWInst::BinOp Op,
                               Slot Pointer, Leaf L, Slot Value) {
  IntegerFn Fn = atomicOperator(Op);
  if (!Fn)
    return D.unsupported("'atomicrmw " + AtomicRMWInst::getOperationName(Op) +
                         "'");
  return {D.perThread(
      [=](Machine &M, Thread &T, Cell Address, Cell Operand) {
        auto Update = [&](uint64_t Old) {
          return Cell(Fn(Old, Operand.Bits, L.Width).Bits & lowBits(L.Width),
                      Operand.Marks);
        };
        return M.Mem.atomic(T, Address, L, Op != AtomicRMWInst::Xchg, Update);
      },
      Pointer, Value)};
}

Slot dxstep::exec::emitCompareExchange(Decoder &D, Slot Pointer, Leaf L,
                                       Slot Expected, Slot Value) {
  return D.perThread(
      [L](Machine &M, Thread &T, Cell Address, Cell Wanted, Cell New) {
        auto Update = [&](uint64_t Old) {
          return Cell(Old == Wanted.Bits ? New.Bits : Old,
                      Wanted.Marks | New.Marks);
        };
        return M.Mem.atomic(T, Address, L, /*Commutes=*/false, Update);
      },
      Pointer, Expected, Value);
}

static Slots decodeAddress(Decoder &D, const GetElementPtrInst &GEP) {
  unsigned Width = D.DL.getIndexTypeSizeInBits(GEP.getType());
  SmallMapVector<Value *, APInt, 4> Indexes;
  APInt Fixed(Width, 0);
  if (GEP.getType()->isVectorTy() ||
      !GEP.collectOffset(D.DL, Width, Indexes, Fixed))
    return D.unsupported("'getelementptr' on this type");
  Slot Address = D.one(GEP.getPointerOperand());
  for (const auto &[Index, Scale] : Indexes)
    Address = D.map(
        [Bytes = Scale.getZExtValue(),
         From = std::min(Index->getType()->getIntegerBitWidth(), 64U)](
            uint64_t Base, uint64_t N) {
          return advance(Base, SignExtend64(N, From) * Bytes);
        },
        Address, D.one(Index));
  if (!Fixed.isZero())
    Address = D.map([Bytes = Fixed.getZExtValue()](
                        uint64_t Base) { return advance(Base, Bytes); },
                    Address);
  return {Address};
}

/// What \p Ty is in memory, where a vector of i1 has its bits side by side.
static Type *storedAs(Type *Ty) {
  if (!isa<FixedVectorType>(Ty) || Ty->getScalarSizeInBits() % 8 == 0)
    return Ty;
  return IntegerType::get(Ty->getContext(), Ty->getPrimitiveSizeInBits());
}

Slots dxstep::exec::decodeMemoryInstruction(Decoder &D, const Instruction &I) {
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    return decodeAddress(D, *GEP);
  if (isa<FenceInst>(I))
    return {};
  if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    Leaves Stored = D.leaves(storedAs(I.getType()));
    Slots Value = emitLoad(D, D.one(Load->getPointerOperand()), Stored);
    return repack(D, Value, Stored, D.leaves(I.getType()));
  }
  if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    const Value *Given = Store->getValueOperand();
    Leaves Stored = D.leaves(storedAs(Given->getType()));
    Slots Value = repack(D, D.get(Given), D.leaves(Given->getType()), Stored);
    emitStore(D, D.one(Store->getPointerOperand()), Stored, Value);
    return {};
  }
  if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ||
      D.leaves(I.getOperand(1)->getType()).size() != 1)
    return D.unsupported("'" + Twine(I.getOpcodeName()) + "'");
  Slot Pointer = D.one(I.getOperand(0));
  Slot Operand = D.one(I.getOperand(1));
  Leaf L = D.leaves(I.getOperand(1)->getType()).front();
  if (const auto *RMW = dyn_cast<AtomicRMWInst>(&I))
    return emitAtomic(D, RMW->getOperation(), Pointer, L, Operand);
  Slot Old =
      emitCompareExchange(D, Pointer, L, Operand, D.one(I.getOperand(2)));
  return {Old, D.map([](uint64_t A, uint64_t B) { return uint64_t{A == B}; },
                     Old, Operand)};
}
