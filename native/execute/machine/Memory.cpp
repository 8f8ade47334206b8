// Loads and stores, with D3D's rules: out of bounds, a resource or groupshared
// memory reads as 0 and ignores writes, and private memory is undefined.

#include "execute/machine/Memory.h"
#include "execute/machine/Machine.h"

using namespace llvm;
using namespace dxstep::exec;

static constexpr size_t MaxAccesses = 2000;

struct Memory::Place {
  /// Null if there is nothing to read or write.
  Block *Data = nullptr;
  Reach Found = Reach::OutOfBounds;
  uint64_t Offset = 0;
  unsigned Size = 0;
  /// Set if the scalar is stored at another width.
  const Format *Stored = nullptr;
  /// What a load gives if there is no data.
  Cell Missing;
};

Memory::Memory(Machine &M, const Descriptors &Bound)
    : M(M), Bound(Bound), Constant(M.Code.Constant), Shared(M.Code.Shared),
      Pointers(M.Code.StoredPointers) {
  for (auto [Index, Pointer] : enumerate(Pointers))
    PointerIndex[Pointer] = Index;
  Detectors.emplace_back(Shared, Time, /*PerGroup=*/true);
  auto Detect = [&](Block &Data) {
    DetectorOf[&Data] = &Detectors.emplace_back(Data, Time, /*PerGroup=*/false);
  };
  for (const auto &[At, D] : Bound) {
    if (!D.Writable || DetectorOf.contains(&D.Data->Data[D.ArrayIndex]))
      continue;
    Block &Data = D.Data->Data[D.ArrayIndex];
    Detect(Data);
    CounterMemory[&Data].resize(1);
    Detect(CounterMemory[&Data]);
  }
  for (const Variable &V : M.Code.Variables) {
    Object &O = Objects.emplace_back();
    static_cast<Variable &>(O) = V;
    if (V.In == Storage::Constant)
      O.Data = &Constant;
    if (V.In == Storage::Shared)
      std::tie(O.Data, O.Races) = std::pair(&Shared, &Detectors.front());
  }
}

void Memory::startGroup() {
  passBarrier();
  Time.Group = Time.Phase;
  Shared.Bytes = M.Code.Shared.Bytes;
  for (auto [Now, Start] : zip_equal(Shared.Marks, M.Code.Shared.Marks))
    Now = Start | (Now & (Raced | Contended));
  M.spend(Shared.Bytes.size() / 16);
}

void Memory::passBarrier() {
  Time.Phase += M.groupSize();
  // Paying for every stamp keeps the clock within the budget, and so in range.
  M.spend(M.groupSize());
}

uint64_t Memory::handle(Location At, Shape Seen) {
  auto [Entry, New] = Handles.try_emplace({At, Seen}, Objects.size());
  if (New) {
    Object &O = Objects.emplace_back();
    O.In = Storage::Resource;
    O.At = At;
    O.Seen = Seen;
    if (auto Found = Bound.find(At); Found != Bound.end())
      O.Bound = Found->second;
    else if (!At.Heap || Seen != Shape())
      M.Result.Vacant.try_emplace(At, M.current());
    if (Buffer *B = O.Bound.Data) {
      O.Name = B->Name;
      if (B->Data.size() > 1)
        O.Name += "[" + std::to_string(O.Bound.ArrayIndex) + "]";
      O.Data = &B->Data[O.Bound.ArrayIndex];
      O.Size = B->size();
      O.Races = DetectorOf.lookup(O.Data);
    }
    if (Objects.size() * sizeof(Object) > MaxBufferBytes)
      M.stop(Ending::Limit, "the shader makes too many different handles");
  }
  return makePointer(Entry->second);
}

Memory::Place Memory::find(Thread &T, const Object &O, uint32_t Offset,
                           Leaf L) {
  Place P;
  P.Offset = Offset;
  P.Size = L.size();
  if (O.In == Storage::Resource && !O.Data) {
    M.note(Concern::Unbound, "Nothing is bound at " + O.At.str() +
                                 ": it reads as 0 and ignores writes.");
    return P;
  }
  if (O.Seen.isTyped()) {
    const Buffer &B = *O.Bound.Data;
    uint32_t Within = Offset % TexelPitch;
    uint32_t Component = Within / P.Size;
    // 64-bit scalars are pairs of words in DXIL; other widths are converted.
    if (P.Size != B.Type.Size && P.Size != 8 && B.Type.Size != 8) {
      P.Stored = &B.Type;
      P.Size = B.Type.Size;
      Within = Component * P.Size;
    }
    if (Offset < OutOfRange)
      P.Offset = uint64_t{Offset / TexelPitch} * B.texelSize() + Within;
    if (Within + P.Size > B.texelSize()) {
      // A channel that the format lacks is 0 and alpha 1, out of bounds too.
      if (Component == 3)
        P.Missing = L.Kind == Leaf::Float ? fromDouble(1, L.Width) : 1;
      P.Size = 0;
      return P;
    }
  }
  if (P.Offset + P.Size > O.Size) {
    if (O.In != Storage::Resource) {
      M.note(Concern::OutOfBounds,
             O.In == Storage::Null
                 ? Twine("This access is through a null or undefined pointer.")
                 : "This access is outside '" + Twine(O.Name) + "'.");
      P.Missing.Marks = Undefined;
    }
    return P;
  }
  P.Offset += O.Base;
  Block *Data = O.Data ? O.Data : &T.Private;
  P.Found = Data->Marks[P.Offset] & Unmapped ||
                    Data->Marks[P.Offset + P.Size - 1] & Unmapped
                ? Reach::Unmapped
                : Reach::InBounds;
  if (P.Found == Reach::InBounds)
    P.Data = Data;
  return P;
}

uint32_t Memory::indexOf(uint64_t Pointer) {
  auto [Entry, New] = PointerIndex.try_emplace(Pointer, Pointers.size());
  if (New)
    Pointers.push_back(Pointer);
  if (Pointers.size() * sizeof(uint64_t) > MaxBufferBytes)
    M.stop(Ending::Limit, "the shader stores too many different pointers");
  return Entry->second;
}

Cell Memory::read(const Place &P, Leaf L) {
  if (!P.Data)
    return P.Missing;
  Cell Value = P.Data->read(P.Offset, P.Size);
  if (P.Stored)
    Value.Bits = P.Stored->convert(Value.Bits, P.Size * 8, L.size() * 8);
  Value.Bits &= lowBits(L.Width);
  if (L.Kind == Leaf::Pointer)
    Value.Bits = Value.Bits < Pointers.size() ? Pointers[Value.Bits] : 0;
  return Value;
}

void Memory::write(Thread &T, const Place &P, Leaf L, Cell Value) {
  if (P.Stored)
    Value.Bits = P.Stored->convert(Value.Bits, L.size() * 8, P.Size * 8);
  if (L.Kind == Leaf::Pointer)
    Value.Bits = indexOf(Value.Bits);
  Value.Marks |= T.Steered;
  if (L.Kind == Leaf::Float && P.Size == 4)
    Value.Marks |= HoldsFloat;
  P.Data->write(P.Offset, P.Size, Value);
}

uint8_t Memory::watch(const Thread &T, const Object &O, const Place &P,
                      Action What, bool Changes) {
  if (!O.Races || !P.Data || T.Helper)
    return 0;
  bool Race = What == Action::Load ? O.Races->read(T.Index, P.Offset, P.Size)
              : What == Action::Store
                  ? O.Races->write(T.Index, P.Offset, P.Size, Changes)
                  : O.Races->atomic(T.Index, P.Offset, P.Size);
  Race |= What == Action::Load && P.Data->Marks[P.Offset] & Raced;
  if (!Race)
    return 0;
  M.note(Concern::Race, "Another thread writes the same bytes of '" +
                            Twine(O.Name) + "', with no barrier between.");
  return Racy;
}

void Memory::record(const Object &O, const Place &P, Action What, Leaf L,
                    Cell Value) {
  if ((O.In != Storage::Resource && O.In != Storage::Shared) || P.Size == 0)
    return;
  std::vector<Access> &Log = M.Result.Accesses;
  uint64_t Offset = P.Offset - (P.Found == Reach::OutOfBounds ? 0 : O.Base);
  bool Continues = std::exchange(LastRecorded, M.Result.Instructions) ==
                       M.Result.Instructions &&
                   !M.Result.MoreAccesses && Log.back().What == What &&
                   Log.back().Found == P.Found && Log.back().Name == O.Name &&
                   Log.back().Offset + Log.back().Size == Offset &&
                   Log.back().Values.size() < 16;
  if (!Continues) {
    M.Result.MoreAccesses |= Log.size() == MaxAccesses;
    if (M.Result.MoreAccesses)
      return;
    Log.push_back({What,
                   P.Found,
                   O.Name,
                   {},
                   Offset,
                   0,
                   {},
                   M.current(),
                   O.Seen,
                   O.Bound.Data,
                   M.Asked.Log ? M.Asked.Log->size() : 0});
    if (O.In == Storage::Resource)
      Log.back().At = O.At;
  }
  Log.back().Size += P.Size;
  Log.back().Values.emplace_back(L, Value);
}

Cell Memory::load(Thread &T, Cell Pointer, Leaf L) {
  const Object &O = object(Pointer.Bits);
  Place P = find(T, O, Pointer.Bits + L.Offset, L);
  T.Faulted |= P.Found == Reach::Unmapped;
  Cell Value = read(P, L);
  unsigned AsFloat = O.In == Storage::Resource ? Value.Marks & HoldsFloat : 0;
  Value.Marks = (Value.Marks & Doubts) | Pointer.Marks |
                watch(T, O, P, Action::Load, /*Changes=*/false);
  if (T.Watched)
    record(O, P, Action::Load, L, {Value.Bits, Value.Marks | AsFloat});
  return Value;
}

static bool isWritable(Machine &M, const Object &O) {
  if (O.In == Storage::Constant ||
      (O.In == Storage::Resource && O.Data && !O.Bound.Writable))
    M.stop(Ending::Error, "'" + O.Name + "' is read-only, but is written to");
  return !M.stopped();
}

void Memory::store(Thread &T, Cell Pointer, Leaf L, Cell Value) {
  const Object &O = object(Pointer.Bits);
  if (T.Helper && O.In == Storage::Resource)
    return;
  Place P = find(T, O, Pointer.Bits + L.Offset, L);
  M.Result.Steered |= Pointer.Marks;
  if (T.Watched)
    record(O, P, Action::Store, L, Value);
  if (!P.Data || !isWritable(M, O))
    return;
  Value.Marks |= Pointer.Marks;
  if (O.Races)
    Value.Marks |= watch(T, O, P, Action::Store, read(P, L).Bits != Value.Bits);
  write(T, P, L, Value);
}

Cell Memory::atomic(Thread &T, Cell Pointer, Leaf L, bool Commutes,
                    function_ref<Cell(uint64_t)> Update) {
  const Object &O = object(Pointer.Bits);
  if (T.Helper)
    return {0, Undefined};
  Place P = find(T, O, Pointer.Bits + L.Offset, L);
  M.Result.Steered |= Pointer.Marks;
  uint8_t Doubt = Pointer.Marks | watch(T, O, P, Action::Atomic, true);
  Cell Old = read(P, L);
  uint8_t Order = Old.Marks & Contended ? Racy : 0;
  Doubt |= Old.Marks & Doubts;
  Cell New = Update(Old.Bits);
  New.Marks |= Doubt | (Commutes ? 0 : Order);
  if (T.Watched)
    record(O, P, Action::Atomic, L, New);
  if (P.Data && isWritable(M, O))
    write(T, P, L, New);
  // D3D leaves the result of an atomic out of bounds undefined.
  return {Old.Bits, P.Data ? Doubt | Order : unsigned{Undefined}};
}

Cell Memory::updateCounter(Thread &T, Cell Handle, int Step) {
  const Object &O = object(Handle.Bits);
  if (!O.Bound.Writable || O.Bound.Data->Counters.empty()) {
    M.stop(Ending::Error, "the resource at " + O.At.str() +
                              " needs 'HasCounter: true' in the inputs");
    return {};
  }
  if (T.Helper)
    return {0, Undefined};
  Block &Order = CounterMemory[O.Data];
  DetectorOf[&Order]->atomic(T.Index, 0, 1);
  uint32_t &Counter = O.Bound.Data->Counters[O.Bound.ArrayIndex];
  Counter += Step;
  // An increment gives the old value, and a decrement the new.
  Cell Value(Step > 0 ? Counter - Step : Counter, Handle.Marks);
  if (Order.Marks[0] & Contended)
    Value.Marks |= Racy;
  if (T.Watched) {
    Place P;
    P.Found = Reach::InBounds;
    P.Size = 4;
    record(O, P, Action::Counter, {}, Value);
  }
  return Value;
}

void Memory::copy(Thread &T, Cell To, Cell From, uint64_t Size) {
  uint8_t Width = 32;
  while ((To.Bits | From.Bits | Size) % (Width / 8))
    Width /= 2;
  uint64_t Count = Size / (Width / 8);
  M.spend(std::min(Count, M.Asked.Budget) * 2);
  if (M.stopped() || Size > MaxBufferBytes)
    return M.stop(Ending::Limit, "a copy is larger than any variable");
  // All is read before any is written, as memmove needs.
  SmallVector<std::pair<Leaf, Cell>, 16> Values;
  auto Read = [&](Leaf Part) {
    Values.emplace_back(Part, load(T, From, Part));
  };
  for (uint32_t At = 0; At < Size; At += Width / 8) {
    Read({Leaf::Integer, Width, At});
    // Half of the word may be padding.
    if (Width == 32 && Values.back().second.Marks & Undefined) {
      Values.pop_back();
      Read({Leaf::Integer, 16, At});
      Read({Leaf::Integer, 16, At + 2});
    }
  }
  for (const auto &[Part, Value] : Values)
    store(T, To, Part, Value);
}

void Memory::forget(Thread &T, uint64_t Pointer) {
  const Object &O = object(Pointer);
  if (O.In != Storage::Private)
    return;
  auto Clear = [&](uint32_t At, uint32_t Size) {
    std::memset(T.Private.Bytes.data() + O.Base + At, 0, Size);
    std::memset(T.Private.Marks.data() + O.Base + At, Undefined, Size);
  };
  // Variables are padded to 8 bytes, and a call of memset costs many stores.
  if (O.Size > 0 && O.Size <= 16) {
    Clear(0, 8);
    Clear((O.Size - 1) / 8 * 8, 8);
    return;
  }
  Clear(0, O.Size);
  M.spend(O.Size / 64);
}

bool Memory::foundRace() const {
  return any_of(Detectors, [](const RaceDetector &D) { return D.Found; });
}

RaceMap Memory::races() const {
  RaceMap Races;
  for (const RaceDetector &D : Detectors)
    Races.push_back(D.Found ? D.Data.Marks : std::vector<uint8_t>());
  return Races;
}

void Memory::expectRaces(const RaceMap &Races) {
  for (auto [D, Marks] : zip(Detectors, Races))
    for (auto [Now, Known] : zip(D.Data.Marks, Marks))
      Now |= Known & (Raced | Contended);
}
