// Replays the implicit allocation with LLVM's allocator, noting the gaps that
// each resource passes over, and lays out a strip for each class and space.

#include "inspect/bindings/RegisterMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Frontend/HLSL/HLSLBinding.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using namespace dxstep;

/// Keeps the map linear in size when there are many resources and many gaps.
static constexpr size_t MaxListedGaps = 16;

static Allocation allocate(const Resource &R, hlsl::BindingInfo &Info) {
  hlsl::BindingInfo::RegisterSpace &Space =
      Info.getBindingSpaces(R.Class).getOrInsertSpace(R.Space);
  auto Before = Space.FreeRanges;
  Allocation Result;
  Result.Of = &R;
  if (R.Count.value_or(0) <= INT32_MAX)
    Result.Register = Space.findAvailableBinding(R.Count.value_or(-1));

  for (auto [First, Last] : Before) {
    // The allocator leaves a used-up range in its list.
    if (First > Last)
      continue;
    if (First == Result.Register)
      break;
    if (++Result.SkippedCount <= MaxListedGaps)
      Result.Skipped.push_back({First, Last});
  }
  return Result;
}

std::vector<Allocation>
dxstep::allocateRegisters(ArrayRef<Resource> Resources) {
  hlsl::BindingInfoBuilder Builder;
  std::vector<const Resource *> Queue;
  for (const Resource &R : Resources) {
    if (R.Register)
      Builder.trackBinding(R.Class, R.Space, *R.Register, R.lastRegister(), &R);
    else if (!R.Record) // One that is recorded so is the linker's to bind.
      Queue.push_back(&R);
  }
  stable_sort(Queue, [](const Resource *L, const Resource *R) {
    return L->OrderID < R->OrderID;
  });

  bool Overlap = false;
  hlsl::BindingInfo Info = Builder.calculateBindingInfo(Overlap);
  std::vector<Allocation> Allocations;
  Allocations.reserve(Queue.size());
  for (const Resource *R : Queue)
    Allocations.push_back(allocate(*R, Info));
  return Allocations;
}

/// For each allocation, the index of its resource in a later step's list.
static std::vector<std::optional<size_t>>
findAllocated(ArrayRef<Resource> Resources, ArrayRef<Allocation> Allocations) {
  auto KeyOf = [](const Resource &R, std::optional<uint32_t> Register) {
    return std::tuple(R.Class, R.Space, StringRef(R.Name), Register,
                      Register ? 0 : R.OrderID);
  };
  std::map<decltype(KeyOf(Resource(), 0)), size_t> Places;
  for (auto [I, R] : enumerate(Resources))
    Places.try_emplace(KeyOf(R, R.Register), I);

  std::vector<std::optional<size_t>> Indexes;
  for (const Allocation &A : Allocations) {
    auto Place = Places.find(KeyOf(*A.Of, std::nullopt));
    if (Place == Places.end())
      Place = Places.find(KeyOf(*A.Of, A.Register));
    Indexes.push_back(Place == Places.end() ? std::nullopt
                                            : std::optional(Place->second));
  }
  return Indexes;
}

void dxstep::markImplicit(MutableArrayRef<Resource> Resources,
                          ArrayRef<Allocation> Allocations) {
  for (std::optional<size_t> I : findAllocated(Resources, Allocations))
    if (I)
      Resources[*I].Implicit = true;
}

static api::RegisterRange describeRange(RegisterRange Range) {
  if (Range.Last == UINT32_MAX)
    return {.From = Range.First};
  return {.From = Range.First, .To = Range.Last};
}

static std::string countRegisters(uint64_t Count) {
  return Count == 1 ? "1 register" : utostr(Count) + " registers";
}

static std::string explainSkip(const Resource &R, RegisterRange Gap) {
  std::string Name = formatRegisters(R.Class, Gap.First, Gap.Last);
  if (!R.Count)
    return Name + " has an end, and an unbounded array needs every register "
                  "from its first one up";
  return formatv("{0} is too small: {1}, not {2}", Name,
                 countRegisters(uint64_t(Gap.Last) - Gap.First + 1), *R.Count);
}

static std::string explain(const Allocation &A) {
  const Resource &R = *A.Of;
  std::string Text = formatv("{0} needs {1} in space {2}", R.label(),
                             R.Count ? countRegisters(*R.Count) +
                                           (*R.Count > 1 ? " in a row" : "")
                                     : "an unbounded range of registers",
                             R.Space);
  if (A.Register) {
    Resource Placed = R;
    Placed.Register = A.Register;
    return formatv(
        "{0} and gets {1}", Text,
        formatRegisters(R.Class, *A.Register, Placed.lastRegister()));
  }
  if (A.Skipped.empty())
    return Text + ", and no register is free";

  std::vector<std::string> Free;
  Free.reserve(A.Skipped.size());
  for (RegisterRange Gap : A.Skipped)
    Free.push_back(formatRegisters(R.Class, Gap.First, Gap.Last));
  if (A.SkippedCount > Free.size())
    Free.push_back(utostr(A.SkippedCount - Free.size()) + " more");
  return Text + ", but the only free ranges are: " + join(Free, ", ");
}

static api::Allocation describe(const Allocation &A,
                                std::optional<size_t> Binding) {
  api::Allocation Result{.Name = A.Of->Name,
                         .Binding = Binding,
                         .Class = describeClass(A.Of->Class),
                         .Space = A.Of->Space,
                         .Count = A.Of->Count,
                         .Register = A.Register,
                         .SkippedCount = A.SkippedCount,
                         .Text = explain(A)};
  for (RegisterRange Gap : A.Skipped)
    Result.Skipped.push_back({describeRange(Gap), explainSkip(*A.Of, Gap)});
  return Result;
}

namespace {
struct Occupant {
  RegisterRange Range;
  size_t Binding;
};
} // namespace

static api::RegisterStrip describeStrip(std::vector<Occupant> &Occupants,
                                        ArrayRef<Resource> Resources) {
  stable_sort(Occupants, [](const Occupant &L, const Occupant &R) {
    return L.Range.First < R.Range.First;
  });
  using Kind = api::RegisterStripRangesKind;
  api::RegisterStrip Strip;
  auto AddFree = [&](uint64_t First, uint32_t Last) {
    Strip.Ranges.push_back(
        {describeRange({uint32_t(First), Last}), Kind::Free});
  };

  uint64_t Next = 0;
  const Resource *Furthest = nullptr;
  for (auto [Range, Binding] : Occupants) {
    const Resource &R = Resources[Binding];
    if (Range.First > Next)
      AddFree(Next, Range.First - 1);
    if (Furthest && Range.First < Next) {
      RegisterRange Shared{Range.First,
                           uint32_t(std::min<uint64_t>(Range.Last, Next - 1))};
      Strip.Overlaps.push_back(
          {describeRange(Shared),
           Furthest->label() + " and " + R.label() + " both use " +
               formatRegisters(R.Class, Shared.First, Shared.Last)});
    }
    Strip.Ranges.push_back({describeRange(Range),
                            R.Implicit ? Kind::Implicit : Kind::Explicit,
                            R.Name, Binding});
    if (Range.Last >= Next) {
      Next = uint64_t(Range.Last) + 1;
      Furthest = &R;
    }
  }
  if (Next <= UINT32_MAX)
    AddFree(Next, UINT32_MAX);
  return Strip;
}

api::RegisterMap dxstep::describeRegisters(ArrayRef<Resource> Resources,
                                           ArrayRef<Allocation> Allocations) {
  std::vector<Resource> Placed = Resources;
  api::RegisterMap Map;
  for (auto [A, I] :
       zip_equal(Allocations, findAllocated(Resources, Allocations))) {
    Map.Allocation.push_back(describe(A, I));
    if (I && !Placed[*I].Register && A.Register) {
      Placed[*I].Register = A.Register;
      Map.Forecast = true;
    }
  }

  std::map<std::pair<dxil::ResourceClass, uint32_t>, std::vector<Occupant>>
      Spaces;
  for (auto [I, R] : enumerate(Placed)) {
    std::vector<Occupant> &Occupants = Spaces[{R.Class, R.Space}];
    if (R.Register)
      Occupants.push_back({{*R.Register, R.lastRegister()}, I});
  }
  for (auto &[Key, Occupants] : Spaces) {
    api::RegisterStrip &Strip =
        Map.Strips.emplace_back(describeStrip(Occupants, Placed));
    Strip.Class = describeClass(Key.first);
    Strip.Space = Key.second;
  }
  return Map;
}
