// A patience diff: lines that stand once in both texts, and in the same order,
// are kept, and the stretches between them are compared in the same way.

#include "support/LineDiff.h"
#include "support/Hasher.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dxstep;

namespace {

using Lines = ArrayRef<HashedLine>;

struct Anchor {
  size_t Before;
  size_t After;
};

// Text nested deeper than this is replaced whole, which bounds the time.
constexpr unsigned MaxDepth = 16;

} // namespace

static std::vector<Anchor> findUniqueLines(Lines Before, Lines After) {
  struct Seen {
    unsigned InBefore = 0, InAfter = 0;
    size_t At = 0;
  };
  DenseMap<uint64_t, Seen> Counts(Before.size());
  for (auto [I, Line] : enumerate(Before)) {
    Seen &S = Counts[Line.Hash];
    ++S.InBefore;
    S.At = I;
  }
  std::vector<Seen *> Found;
  for (const HashedLine &Line : After) {
    auto It = Counts.find(Line.Hash);
    Found.push_back(It == Counts.end() ? nullptr : &It->second);
    if (Found.back())
      ++Found.back()->InAfter;
  }
  std::vector<Anchor> Unique;
  for (auto [I, S] : enumerate(Found))
    if (S && S->InBefore == 1 && S->InAfter == 1)
      Unique.push_back({S->At, I});
  return Unique;
}

/// The longest run of \p Unique that is in order in both texts.
static std::vector<Anchor> keepOrdered(ArrayRef<Anchor> Unique) {
  std::vector<size_t> Tails;
  std::vector<size_t> Previous(Unique.size());
  for (auto [I, A] : enumerate(Unique)) {
    auto Place = partition_point(
        Tails, [&](size_t Tail) { return Unique[Tail].Before < A.Before; });
    if (Place != Tails.begin())
      Previous[I] = *std::prev(Place);
    if (Place == Tails.end())
      Tails.push_back(I);
    else
      *Place = I;
  }
  std::vector<Anchor> Ordered(Tails.size());
  size_t Next = Tails.empty() ? 0 : Tails.back();
  for (Anchor &A : reverse(Ordered)) {
    A = Unique[Next];
    Next = Previous[Next];
  }
  return Ordered;
}

static void diff(Lines Before, Lines After, size_t At, unsigned Depth,
                 std::vector<Edit> &Edits) {
  size_t Same = llvm::mismatch(Before, After).first - Before.begin();
  Before = Before.drop_front(Same);
  After = After.drop_front(Same);
  At += Same;
  while (!Before.empty() && !After.empty() && Before.back() == After.back()) {
    Before = Before.drop_back();
    After = After.drop_back();
  }
  if (Before.empty() && After.empty())
    return;

  std::vector<Anchor> Anchors;
  if (Depth < MaxDepth && !Before.empty() && !After.empty())
    Anchors = keepOrdered(findUniqueLines(Before, After));
  if (Anchors.empty()) {
    Edit &E = Edits.emplace_back(At, Before.size());
    E.Insert.reserve(After.size());
    for (const HashedLine &Line : After)
      E.Insert.push_back(Line.Text);
    return;
  }
  Anchors.push_back({Before.size(), After.size()});
  Anchor From{0, 0};
  for (Anchor To : Anchors) {
    diff(Before.slice(From.Before, To.Before - From.Before),
         After.slice(From.After, To.After - From.After), At + From.Before,
         Depth + 1, Edits);
    From = {To.Before + 1, To.After + 1};
  }
}

HashedLine::HashedLine(StringRef Text) : Text(Text), Hash(Hasher::of(Text)) {}

std::vector<HashedLine> dxstep::splitLines(StringRef Text) {
  std::vector<HashedLine> Result;
  while (!Text.empty()) {
    auto [Line, Rest] = Text.split('\n');
    Result.emplace_back(Line);
    Text = Rest;
  }
  return Result;
}

std::vector<Edit> dxstep::diffLines(Lines Before, Lines After) {
  std::vector<Edit> Edits;
  diff(Before, After, /*At=*/0, /*Depth=*/0, Edits);
  return Edits;
}
