// Accesses through a handle. Each becomes a pointer, then a load or a store.

#include "execute/decode/Calls.h"
#include "execute/decode/Instructions.h"
#include "execute/machine/Texture.h"

using namespace llvm;
using namespace dxstep::exec;
namespace ID = llvm::Intrinsic;

/// Coordinates that the resource does not have are ignored, marks and all.
static Slot emitPointer(Decoder &D, Slot Handle, Slots At,
                        std::optional<Slot> Level = {}) {
  At.resize(3, D.constant(0));
  return D.perThread(
      [](Machine &M, Thread &, Cell Base, Cell Mip, auto... Given) {
        Cell Result = elementPointer(
            M, Base.Bits, {static_cast<uint32_t>(Given.Bits)...}, Mip.Bits);
        Result.Marks = Base.Marks | Mip.Marks;
        unsigned Used = Axes(M.Mem.object(Base.Bits).Seen.Kind).count();
        const Cell All[] = {Given...};
        for (Cell Coordinate : ArrayRef(All).take_front(Used))
          Result.Marks |= Coordinate.Marks;
        return Result;
      },
      Handle, Level.value_or(D.constant(0)), At[0], At[1], At[2]);
}

static Slot emitTexelPointer(const Builtin &B, Slots At, unsigned LevelArg,
                             const Slots &Offsets) {
  for (auto [Coordinate, Offset] : zip(At, Offsets))
    if (Offset != B.D.undefined())
      Coordinate = B.D.map(
          [](uint64_t Base, uint64_t By) { return Base + SignExtend64<4>(By); },
          Coordinate, Offset);
  return emitPointer(B.D, B.one(0), At,
                     B.isGiven(LevelArg) ? B.one(LevelArg) : B.D.constant(0));
}

static Leaves components(Leaf Type, uint64_t Mask) {
  Leaves Out;
  for (unsigned I = 0; I < 4; ++I)
    if (Mask >> I & 1)
      Out.push_back({Type.Kind, Type.Width, I * Type.size()});
  return Out;
}

/// A load with no mask gives four values, but a device reads only those used.
static uint64_t usedComponents(const CallInst &Call) {
  uint64_t Mask = 0;
  for (const User *U : Call.users()) {
    const auto *Extract = dyn_cast<ExtractValueInst>(U);
    Mask |= Extract ? 1U << std::min(Extract->getIndices()[0], 4U) & 15 : 15;
  }
  return Mask ? Mask : 1;
}

/// Gives four values and a status, which is 1 if all were mapped.
static Slots emitMaskedLoad(const Builtin &B, Slot Pointer, uint64_t Mask) {
  Slots Out = emitLoad(B.D, Pointer, components(B.result(), Mask));
  for (unsigned I = 0; I < 4; ++I)
    if (!(Mask >> I & 1))
      Out.insert(Out.begin() + I, B.D.undefined());
  return Out;
}

/// Four values from argument \p First, and their mask after them.
static Slots emitMaskedStore(const Builtin &B, Slot Pointer, unsigned First) {
  uint64_t Mask = B.number(First + 4);
  Slots Values;
  for (unsigned I = 0; I < 4; ++I)
    if (Mask >> I & 1)
      Values.push_back(B.one(First + I));
  emitStore(B.D, Pointer, components(B.leaf(First), Mask), Values);
  return {};
}

/// The size along each coordinate, then the number of levels or samples.
static Slots emitDimensions(const Builtin &B) {
  Slot Level = B.isGiven(1) ? B.one(1) : B.D.constant(0);
  return map_to_vector<4>(seq(4U), [&](unsigned Part) {
    return B.D.perValue(
        [Part](Machine &M, Thread &, Cell Handle, Cell Mip) {
          const Object &O = M.Mem.object(Handle.Bits);
          const Axes Has(O.Seen.Kind);
          const Buffer *Data = O.Bound.Data;
          uint32_t Size = 0;
          if (Part < 3)
            Size =
                dimensions(O, Mip.Bits)[Part] / (Has.Cube && Part == 2 ? 6 : 1);
          else if (Data)
            Size = std::max(Data->Texture.SampleCount, Data->Texture.MipLevels);
          return Cell(Size, Handle.Marks | Mip.Marks);
        },
        B.one(0), Level);
  });
}

static Slots emitRowLoad(const Builtin &B) {
  Slot Row = B.D.map(
      [](uint64_t Handle, uint64_t Index) {
        return advance(Handle, std::min<uint64_t>(Index * 16, OutOfRange));
      },
      B.one(0), B.one(1));
  return emitLoad(B.D, Row, B.D.leaves(B.Call.getType()));
}

static Decoded decodeOperation(const Builtin &B) {
  using RMW = AtomicRMWInst;
  static constexpr RMW::BinOp Atomics[] = {RMW::Add,  RMW::And,  RMW::Or,
                                           RMW::Xor,  RMW::Min,  RMW::Max,
                                           RMW::UMin, RMW::UMax, RMW::Xchg};
  Decoder &D = B.D;
  auto Pointer = [&](unsigned First, unsigned Count) {
    return emitPointer(D, B.one(0), B.span(First, Count));
  };
  switch (B.Code) {
  case Op::CBufferLoad:
    return emitLoad(D, Pointer(1, 1), {B.result()});
  case Op::CBufferLoadLegacy:
    return emitRowLoad(B);
  case Op::BufferLoad:
    return emitMaskedLoad(B, Pointer(1, 2), usedComponents(B.Call));
  case Op::RawBufferLoad:
    return emitMaskedLoad(B, Pointer(1, 2), B.number(3));
  case Op::TextureLoad:
    return emitMaskedLoad(B, emitTexelPointer(B, B.span(2, 3), 1, B.span(5, 3)),
                          usedComponents(B.Call));
  case Op::BufferStore:
  case Op::RawBufferStore:
    return emitMaskedStore(B, Pointer(1, 2), 3);
  case Op::TextureStore:
    return emitMaskedStore(B, Pointer(1, 3), 4);
  case Op::TextureStoreSample:
    return emitMaskedStore(B, emitPointer(D, B.one(0), B.span(1, 3), B.one(9)),
                           4);
  case Op::CheckAccessFullyMapped:
    return Slots{D.map([](uint64_t Status) { return Status & 1; }, B.one(0))};
  case Op::GetDimensions:
    return emitDimensions(B);
  case Op::AtomicBinOp:
    if (B.number(1) >= std::size(Atomics))
      return std::nullopt;
    return emitAtomic(D, Atomics[B.number(1)], Pointer(2, 3), B.leaf(5),
                      B.one(5));
  case Op::AtomicCompareExchange:
    return Slots{
        emitCompareExchange(D, Pointer(1, 3), B.leaf(5), B.one(4), B.one(5))};
  default:
    return std::nullopt;
  }
}

Decoded dxstep::exec::decodeResourceCall(const Builtin &B) {
  Decoder &D = B.D;
  auto Pointer = [&](size_t Count) {
    return emitPointer(D, B.one(0), B.span(1, Count));
  };
  switch (B.ID) {
  case ID::dx_resource_getbasepointer:
    return B.all(0);
  case ID::dx_resource_getpointer:
    return Slots{Pointer(1)};
  case ID::dx_resource_load_typedbuffer:
  case ID::dx_resource_load_rawbuffer: {
    Type *Ty = B.Call.getType();
    return emitLoad(D, Pointer(B.Args.size() - 1),
                    D.leaves(Ty->isStructTy() ? Ty->getContainedType(0) : Ty));
  }
  case ID::dx_resource_store_typedbuffer:
  case ID::dx_resource_store_rawbuffer:
    emitStore(D, Pointer(B.Args.size() - 2), D.leaves(B.Args.back()->getType()),
              D.get(B.Args.back()));
    return Slots();
  case ID::dx_resource_load_cbufferrow_2:
  case ID::dx_resource_load_cbufferrow_4:
  case ID::dx_resource_load_cbufferrow_8:
    return emitRowLoad(B);
  case ID::dx_resource_load_level:
    return emitLoad(D, emitTexelPointer(B, B.all(1), 2, B.all(3)),
                    D.leaves(B.Call.getType()));
  case ID::dx_resource_updatecounter:
    return Slots{D.perThread(
        [](Machine &M, Thread &T, Cell Handle, Cell Step) {
          return M.Mem.updateCounter(T, Handle, Step.Bits & 0x80 ? -1 : 1);
        },
        B.one(0), B.one(1))};
  case ID::dx_resource_getdimensions_x:
  case ID::dx_resource_getdimensions_xy:
    return emitDimensions(B);
  case ID::dx_resource_getdimensions_levels_xy: {
    Slots Size = emitDimensions(B);
    return Slots{Size[0], Size[1], Size[3]};
  }
  default:
    return decodeOperation(B);
  }
}
