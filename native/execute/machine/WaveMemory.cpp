// Loads and stores for a whole wave. Most are of a private variable, or of one
// place in a cbuffer, and those need none of the checks of the others.

#include "execute/machine/Machine.h"

using namespace llvm;

namespace dxstep::exec {

/// Whether all the active lanes have the same sure value.
static bool isUniform(const Wave &W, const Cell *Values) {
  const uint64_t First = Values[W.Active.front()].Bits;
  uint64_t Differences = 0;
  for (unsigned Lane : W.Active)
    Differences |= (Values[Lane].Bits ^ First) | Values[Lane].Marks;
  return Differences == 0;
}

/// Where a uniform pointer lies in each thread's own memory, if all of \p Parts
/// are in one variable there.
static std::optional<uint32_t> findPrivate(const Object &O, uint32_t Offset,
                                           ArrayRef<Leaf> Parts) {
  if (O.In != Storage::Private || any_of(Parts, [&](Leaf L) {
        return uint64_t{Offset} + L.Offset + L.size() > O.Size;
      }))
    return std::nullopt;
  return O.Base + Offset;
}

void Memory::loadAll(Wave &W, Slot Pointer, ArrayRef<Leaf> Parts, Slot First) {
  const Cell *Addresses = W[Pointer];
  Cell *Mapped = W[First + Parts.size()];
  const unsigned Leader = W.Active.front();
  const Object &O = object(Addresses[Leader].Bits);
  const bool Uniform = isUniform(W, Addresses);

  if (auto At = Uniform ? findPrivate(O, Addresses[Leader].Bits, Parts)
                        : std::nullopt) {
    for (unsigned I = 0; I < Parts.size(); ++I) {
      const Leaf L = Parts[I];
      Cell *Result = W[First + I];
      for (unsigned Lane : W.Active) {
        Cell Value = W.Threads[Lane].Private.read(*At + L.Offset, L.size());
        Value.Bits &= lowBits(L.Width);
        if (L.Kind == Leaf::Pointer)
          Value.Bits = Value.Bits < Pointers.size() ? Pointers[Value.Bits] : 0;
        Result[Lane] = {Value.Bits, Value.Marks & unsigned{Doubts}};
      }
    }
    for (unsigned Lane : W.Active)
      Mapped[Lane] = 1;
    return;
  }

  const bool SameForAll = Uniform && O.Data && !O.Races;
  for (unsigned Lane : W.Active) {
    Thread &T = W.Threads[Lane];
    if (SameForAll && Lane != Leader && !T.Watched) {
      for (unsigned I = 0; I <= Parts.size(); ++I)
        W[First + I][Lane] = W[First + I][Leader];
      continue;
    }
    T.Faulted = false;
    for (unsigned I = 0; I < Parts.size(); ++I)
      W[First + I][Lane] = load(T, Addresses[Lane], Parts[I]);
    Mapped[Lane] = {!T.Faulted, Addresses[Lane].Marks};
  }
}

void Memory::storeAll(Wave &W, Slot Pointer, ArrayRef<Leaf> Parts,
                      const Slots &Value) {
  const Cell *Addresses = W[Pointer];
  const uint64_t Address = Addresses[W.Active.front()].Bits;
  const auto At = isUniform(W, Addresses)
                      ? findPrivate(object(Address), Address, Parts)
                      : std::nullopt;
  if (!At) {
    for (unsigned Lane : W.Active)
      for (auto [L, S] : zip(Parts, Value))
        store(W.Threads[Lane], Addresses[Lane], L, W[S][Lane]);
    return;
  }
  for (auto [Part, S] : zip(Parts, Value)) {
    const Leaf L = Part;
    const Cell *Given = W[S];
    const unsigned Kind =
        L.Kind == Leaf::Float && L.Width == 32 ? HoldsFloat : 0;
    uint64_t Last = 0, Index = 0;
    for (unsigned Lane : W.Active) {
      Thread &T = W.Threads[Lane];
      uint64_t Bits = Given[Lane].Bits;
      if (L.Kind == Leaf::Pointer) {
        if (std::exchange(Last, Bits) != Bits)
          Index = indexOf(Bits);
        Bits = Index;
      }
      T.Private.write(*At + L.Offset, L.size(),
                      {Bits, Given[Lane].Marks | T.Steered | Kind});
    }
  }
}

} // namespace dxstep::exec
