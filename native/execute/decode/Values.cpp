// The slots of values and constants, and the memory of variables.

#include "dxil/AddressSpaces.h"
#include "execute/decode/Instructions.h"
#include "inspect/cbuffers/Layout.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace dxstep::exec;

static constexpr size_t MaxLeaves = 1 << 20;
static constexpr Slot MaxSlots = 1 << 23;

void Decoder::addLeaves(Type *Ty, uint64_t Offset, Leaves &Out) {
  auto At = static_cast<uint32_t>(Offset);
  if (!Ty->isSized() || Ty->isScalableTy() || DL.getTypeSizeInBits(Ty) == 0)
    return;
  TooLarge |= Out.size() > MaxLeaves;
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    const StructLayout *Layout = DL.getStructLayout(Struct);
    for (auto [I, Field] : enumerate(Struct->elements()))
      addLeaves(Field, Offset + Layout->getElementOffset(I), Out);
  } else if (Ty->isArrayTy() || Ty->isVectorTy()) {
    Type *Element = Ty->getContainedType(0);
    for (uint64_t I = 0; I < elementCount(Ty) && !TooLarge; ++I)
      addLeaves(Element, Offset + I * DL.getTypeAllocSize(Element), Out);
  } else if (auto *Target = dyn_cast<TargetExtType>(Ty)) {
    if (Target->getName() != "dx.Padding")
      Out.push_back({Leaf::Pointer, 32, At});
  } else if (Ty->isPointerTy()) {
    Out.push_back({Leaf::Pointer, 32, At});
  } else {
    uint64_t Width = DL.getTypeSizeInBits(Ty);
    for (uint32_t Bit = 0; Bit < Width; Bit += 64)
      Out.push_back({Ty->isFloatingPointTy() ? Leaf::Float : Leaf::Integer,
                     static_cast<uint8_t>(std::min<uint64_t>(Width - Bit, 64)),
                     At + Bit / 8});
  }
}

Leaves Decoder::leaves(Type *Ty) {
  Leaves Out;
  addLeaves(Ty, 0, Out);
  return Out;
}

Slots Decoder::fresh(size_t Count) {
  Slots Out = to_vector(seq<Slot>(P.NumSlots, P.NumSlots + Count));
  P.NumSlots += Count;
  TooLarge |= P.NumSlots > MaxSlots;
  return Out;
}

Slot Decoder::constant(uint64_t Bits, uint8_t Marks) {
  auto [Entry, New] = Constants.try_emplace({Bits, Marks}, P.NumSlots);
  if (New)
    P.Constants.emplace_back(P.NumSlots++, Cell(Bits, Marks));
  return Entry->second;
}

uint64_t Decoder::allocate(const Value &V, Storage In, uint64_t Size) {
  Block &Area = In == Storage::Private  ? P.Private
                : In == Storage::Shared ? P.Shared
                                        : P.Constant;
  uint32_t Base = alignTo(Area.Bytes.size(), 8);
  if (Size > MaxBufferBytes || Base + Size > MaxBufferBytes) {
    TooLarge = true;
    return 0;
  }
  Area.resize(alignTo(Base + Size, 8), Undefined);
  P.Variables.push_back(
      {In, V.getName().str(), Base, static_cast<uint32_t>(Size)});
  return makePointer(P.Variables.size() - 1);
}

std::optional<uint64_t> Decoder::addressOf(const GlobalVariable &G) {
  if (auto Known = Addresses.find(&G); Known != Addresses.end())
    return Known->second;
  bool IsShared = G.getAddressSpace() == GroupSharedSpace;
  Type *Ty = G.getValueType();
  if (!Ty->isSized() || (!G.hasInitializer() && !IsShared))
    return std::nullopt;
  Storage In = IsShared         ? Storage::Shared
               : G.isConstant() ? Storage::Constant
                                : Storage::Private;
  uint64_t Address = Addresses[&G] = allocate(G, In, DL.getTypeAllocSize(Ty));
  if (TooLarge || !G.hasInitializer() || isa<UndefValue>(G.getInitializer()))
    return Address;

  SmallVector<Cell> Cells;
  Leaves Layout = leaves(Ty);
  if (TooLarge || !flatten(*G.getInitializer(), Cells))
    return std::nullopt;
  Block &Area = In == Storage::Private ? P.Private
                : IsShared             ? P.Shared
                                       : P.Constant;
  for (auto [L, Value] : zip(Layout, Cells)) {
    if (L.Kind == Leaf::Pointer && Value.Bits) {
      P.StoredPointers.push_back(Value.Bits);
      Value.Bits = P.StoredPointers.size() - 1;
    }
    if (L.Offset + L.size() <= P.Variables[Address >> 32].Size)
      Area.write(P.Variables[Address >> 32].Base + L.Offset, L.size(), Value);
  }
  return Address;
}

static std::pair<const Value *, uint64_t> splitAddress(const Constant &C,
                                                       const DataLayout &DL) {
  APInt Offset(DL.getIndexTypeSizeInBits(C.getType()), 0);
  const Value *Base = C.stripAndAccumulateConstantOffsets(
      DL, Offset, /*AllowNonInbounds=*/true);
  return {Base, Offset.getZExtValue()};
}

bool Decoder::flatten(const Constant &C, SmallVectorImpl<Cell> &Out) {
  Type *Ty = C.getType();
  if (isa<UndefValue>(C) || C.isNullValue()) {
    Out.append(leaves(Ty).size(), Cell(0, isa<UndefValue>(C) ? Undefined : 0));
    return true;
  }
  if (Ty->isAggregateType() || isa<FixedVectorType>(Ty))
    return all_of(seq<unsigned>(elementCount(Ty)), [&](unsigned I) {
      const Constant *Element = C.getAggregateElement(I);
      return Element && flatten(*Element, Out);
    });
  if (isa<ConstantInt, ConstantFP>(C)) {
    APInt Bits = isa<ConstantInt>(C)
                     ? cast<ConstantInt>(C).getValue()
                     : cast<ConstantFP>(C).getValueAPF().bitcastToAPInt();
    Out.append(Bits.getRawData(), Bits.getRawData() + Bits.getNumWords());
    return true;
  }
  if (!Ty->isPointerTy())
    return false;
  auto [Base, Offset] = splitAddress(C, DL);
  const auto *Global = dyn_cast<GlobalVariable>(Base);
  auto Address = Global ? addressOf(*Global) : std::nullopt;
  if (Address)
    Out.emplace_back(advance(*Address, Offset));
  return Address.has_value();
}

static bool isOlderCBuffer(Type *HandleTy) {
  const auto *Handle = dyn_cast<dxil::CBufferExtType>(HandleTy);
  return Handle && isa<dxil::LayoutExtType>(Handle->getResourceType());
}

namespace {
/// Until LLVM 22, a shader addressed a cbuffer's member as if it had no
/// padding. Such a shader is given a packed copy of the member.
struct OlderMember {
  Leaves Packed, InRows;
  uint64_t Size = 0;

  OlderMember(Decoder &D, Type *Ty, uint64_t Start) { add(D, Ty, Start); }

  /// Returns where \p Ty ends in the cbuffer.
  uint64_t add(Decoder &D, Type *Ty, uint64_t Start) {
    uint64_t End = Start;
    const auto *Layout = dyn_cast<dxil::LayoutExtType>(Ty);
    if (Layout) {
      for (auto [Field, Offset] : zip(Layout->getWrappedType()->subtypes(),
                                      drop_begin(Layout->int_params())))
        add(D, Field, Start + Offset);
      return Start + Layout->getSize();
    }
    if (Ty->isArrayTy()) {
      uint64_t Count = std::min<uint64_t>(elementCount(Ty), MaxLeaves);
      for (uint64_t I = 0; I < Count && Packed.size() < MaxLeaves; ++I)
        End = add(D, Ty->getArrayElementType(), alignTo(End, dxstep::RowBytes));
      return End;
    }
    for (Leaf L : D.leaves(Ty)) {
      Packed.push_back(
          {L.Kind, L.Width, static_cast<uint32_t>(Size + L.Offset)});
      InRows.push_back(
          {L.Kind, L.Width, static_cast<uint32_t>(Start + L.Offset)});
      End = Start + L.Offset + L.size();
    }
    Size += D.DL.getTypeAllocSize(Ty);
    return End;
  }
};
} // namespace

Slots Decoder::getConstant(const Constant &C) {
  if (C.getType()->isPointerTy()) {
    // A cbuffer's member is at an offset from the handle in another global.
    auto [Base, Offset] = splitAddress(C, DL);
    if (auto [Handle, Start] = Members.lookup(Base); Handle) {
      Slot Buffer = emitLoad(*this, one(Handle), {{Leaf::Pointer}}).front();
      if (!isOlderCBuffer(Handle->getValueType()))
        return {map(advance, Buffer, constant(Start + Offset))};
      OlderMember Old(*this, cast<GlobalVariable>(Base)->getValueType(), Start);
      uint64_t &Copy = Addresses[cast<GlobalVariable>(Base)];
      if (!Copy)
        Copy = allocate(*Base, Storage::Private, Old.Size);
      emitStore(*this, constant(Copy), Old.Packed,
                emitLoad(*this, Buffer, Old.InRows));
      return {constant(advance(Copy, Offset))};
    }
  }
  SmallVector<Cell> Cells;
  if (!flatten(C, Cells)) {
    std::string Text;
    raw_string_ostream OS(Text);
    C.printAsOperand(OS, /*PrintType=*/false);
    unsupported("the constant " + Text);
    Cells.assign(leaves(C.getType()).size(), Cell(0, Undefined));
  }
  return map_to_vector<4>(
      Cells, [&](Cell Value) { return constant(Value.Bits, Value.Marks); });
}

Slots Decoder::get(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V))
    return getConstant(*C);
  if (auto Known = Values.find(V); Known != Values.end())
    return Known->second;
  // A parameter gets its slots from the first call or use.
  Slots New = fresh(leaves(V->getType()).size());
  if (!isa<Argument>(V) && !New.empty())
    unsupported("a value that is used before it is defined");
  return Values[V] = New;
}

void Decoder::readCBufferMembers(const Module &M) {
  for (const CBufferLayout &Buffer : readCBuffers(M, Resources))
    for (const Member &Field : Buffer.Members)
      if (Field.Global && Buffer.Handle)
        Members[Field.Global] = {Buffer.Handle, Field.Offset};
}

Slots Decoder::unsupported(const Twine &What) {
  emit([Message = ("the interpreter does not support " + What).str()](Wave &W) {
    W.M.stop(Ending::Unsupported, Message);
  });
  return Slots(leaves(Current->getType()).size(), undefined());
}

void Decoder::copy(const Slots &To, const Slots &From) {
  for (auto [Out, In] : zip(To, From))
    emit([Out, In](Wave &W) {
      Cell *Result = W[Out];
      const Cell *Source = W[In];
      for (unsigned Lane : W.Active)
        Result[Lane] = Source[Lane];
    });
}

Slots Decoder::each(ArrayRef<Slots> Operands,
                    function_ref<Slot(ArrayRef<Slot>)> Make) {
  size_t Count = 0;
  for (const Slots &Operand : Operands)
    Count = std::max(Count, Operand.size());
  Slots Out;
  for (size_t I = 0; I < Count; ++I)
    Out.push_back(Make(map_to_vector<4>(Operands, [&](const Slots &Operand) {
      return Operand.empty() ? undefined() : Operand[I % Operand.size()];
    })));
  return Out;
}
