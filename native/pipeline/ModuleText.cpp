#include "pipeline/ModuleText.h"
#include "pipeline/Fingerprint.h"
#include "support/Printed.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/Support/FormattedStream.h"

using namespace llvm;
using namespace dxstep;

namespace {

/// Notes where in the text each definition starts.
struct DefinitionStarts : AssemblyAnnotationWriter {
  std::vector<size_t> Found;

  void emitFunctionAnnot(const Function *F,
                         formatted_raw_ostream &OS) override {
    if (!F->isDeclaration())
      Found.push_back(OS.tell());
  }
};

// A line break in a name or a string is printed as an escape.
constexpr StringLiteral DefinitionEnd = "\n}\n";

// With no more functions than this, printing all of them again costs little.
constexpr size_t FewFunctions = 24;

} // namespace

static std::pair<const void *, const void *> endsOf(const Module &M) {
  return {M.empty() ? nullptr : &M.getFunctionList().back(),
          M.global_empty() ? nullptr : &*std::prev(M.global_end())};
}

/// Adds to \p Cuts where each definition starts and ends.
static std::string printWhole(const Module &M, std::vector<size_t> &Cuts) {
  DefinitionStarts Starts;
  std::string Text = printWith([&](raw_ostream &OS) { M.print(OS, &Starts); });
  for (size_t Start : Starts.Found) {
    Cuts.push_back(Start);
    Cuts.push_back(Text.find(DefinitionEnd, Start) + DefinitionEnd.size());
  }
  return Text;
}

Change ModuleText::replaceAll(std::string Text, ArrayRef<size_t> Cuts) {
  Part Before, After;
  for (const Part &P : Parts)
    append_range(Before, P);
  Latest = std::move(Text);
  StringRef Whole = Latest;
  Parts.clear();
  size_t From = 0;
  for (size_t To : concat<const size_t>(Cuts, std::array{Whole.size()})) {
    append_range(After, Parts.emplace_back(splitLines(Whole.slice(From, To))));
    From = To;
  }
  IsDraft = false;
  return {.Edits = diffLines(Before, After)};
}

Change ModuleText::update(StringRef Text) {
  Bodies.clear();
  Globals.reset();
  return replaceAll(Text.str(), {});
}

/// One of the numbered lists, for the whole module.
template <typename List>
List ModuleText::gather(const Module &M, List References::*Which) const {
  List All;
  for (const Function &F : M) {
    if (F.isDeclaration())
      All.insert_range(References(F).*Which);
    else
      All.insert_range(Bodies.at(&F).Uses.*Which);
  }
  return All;
}

Change ModuleText::printAll(const Module &M) {
  Bodies.clear();
  for (const Function &F : M.getFunctionDefs())
    Bodies.try_emplace(&F, Body{.Part = 2 * Bodies.size() + 1,
                                .Fingerprint = fingerprintBody(F),
                                .Uses = References(F)});
  Globals = fingerprintGlobals(M);
  Numbered.Types = gather(M, &References::Types);
  Numbered.Groups = gather(M, &References::Groups);
  Numbered.Metadata = gather(M, &References::Metadata);
  Contents = fingerprintContents(M, Numbered);
  Ends = endsOf(M);
  Numbers.reset();

  std::vector<size_t> Cuts;
  std::string Text = printWhole(M, Cuts);
  return replaceAll(std::move(Text), Cuts);
}

void ModuleText::startDraft(const Module &M, Draft &Start) {
  append_range(Start.Reached[0], seq(Numbers->ofModule()));
  size_t Part = 0;
  for (const Function &F : M) {
    if (F.isDeclaration()) {
      append_range(Start.Reached[Part],
                   Numbers->reach(References(F).Metadata.getArrayRef()));
    } else {
      Start.Reached[Part + 1] =
          Numbers->reach(Bodies.at(&F).Uses.Metadata.getArrayRef());
      Part += 2;
    }
  }
}

Change ModuleText::replaceBodies(ArrayRef<const Function *> Scope) {
  auto Ordered = to_vector(Scope);
  sort(Ordered,
       [&](auto *A, auto *B) { return Bodies.at(A).Part < Bodies.at(B).Part; });
  Contents.reset();
  Change Result;
  size_t FirstLine = 0, Counted = 0;
  for (const Function *F : Ordered) {
    Body &B = Bodies[F];
    for (; Counted < B.Part; ++Counted)
      FirstLine += Parts[Counted].size();
    Part &Lines = Parts[Counted++];
    B.Text = printWith(
        [&](raw_ostream &OS) { F->Value::print(OS, Numbers->slots()); },
        B.Text.size() * 5 / 4);
    Part Before = std::exchange(Lines, splitLines(B.Text));
    B.Fingerprint = fingerprintBody(*F);
    for (Edit &E : diffLines(Before, Lines)) {
      E.At += FirstLine;
      Result.Edits.push_back(std::move(E));
    }
    FirstLine += Before.size();
  }
  return Result;
}

void ModuleText::extendDraft(Change &Result, ArrayRef<const Function *> Scope) {
  Draft &D = Result.AsDraft.emplace();
  for (const Function *F : Scope)
    D.Reached[Bodies.at(F).Part] =
        Numbers->reach(Bodies.at(F).Uses.Metadata.getArrayRef());
  Latest = Numbers->printNew();
  Part New = splitLines(Latest);
  D.Nodes = Numbers->size();
  for (Edit &Added : diffLines({}, New)) {
    // An edit's place is in the text from before the step.
    for (const Part &P : Parts)
      Added.At += P.size();
    for (const Edit &E : Result.Edits)
      Added.At += E.Remove - E.Insert.size();
    Result.Edits.push_back(std::move(Added));
  }
  append_range(Parts.back(), New);
}

bool ModuleText::isUnchanged(const Function &F) const {
  auto Found = Bodies.find(&F);
  return Found == Bodies.end()
             ? F.isDeclaration()
             : Found->second.Fingerprint == fingerprintBody(F);
}

Change ModuleText::update(const Module &M) {
  if (!Globals || !Contents || Contents != fingerprintContents(M, Numbered))
    return printAll(M);
  return update(M, /*Scope=*/{}, /*SaysChanged=*/false);
}

Change ModuleText::update(const Module &M, ArrayRef<const Function *> Scope,
                          bool SaysChanged) {
  if (!Globals)
    return printAll(M);
  if (!SaysChanged && !Scope.empty() && Ends == endsOf(M) &&
      all_of(Scope, [&](auto *F) { return isUnchanged(*F); }))
    return {};
  // Past this test, every function of the scope still exists.
  if (Globals != fingerprintGlobals(M))
    return printAll(M);
  if (Scope.empty()) {
    if (!SaysChanged && all_of(M, [&](auto &F) { return isUnchanged(F); }))
      return {};
    return printAll(M);
  }
  if (!all_of(Scope, [&](auto *F) { return Bodies.contains(F); }))
    return printAll(M);
  return updateBodies(M, Scope);
}

Change ModuleText::updateBodies(const Module &M,
                                ArrayRef<const Function *> Scope) {
  SmallVector<References, 1> Before;
  for (const Function *F : Scope)
    Before.push_back(std::exchange(Bodies[F].Uses, References(*F)));
  auto Differs = [&](auto Which) {
    return !equal(Scope, Before, [&](auto *F, const References &Old) {
      return Bodies.at(F).Uses.*Which == Old.*Which;
    });
  };
  auto Renumbers = [&](auto Which) {
    return Differs(Which) && Numbered.*Which != gather(M, Which);
  };
  if (Renumbers(&References::Types) || Renumbers(&References::Groups))
    return printAll(M);

  const bool Starts = !IsDraft && Renumbers(&References::Metadata);
  if (Starts && (Bodies.size() <= FewFunctions || M.named_metadata_empty()))
    return printAll(M);
  if (Starts && !Numbers) {
    // A draft needs the numbers from before the pass, so it starts next time.
    Change Whole = printAll(M);
    Numbers = std::make_unique<Numbering>(M);
    return Whole;
  }
  if (!Numbers)
    Numbers = std::make_unique<Numbering>(M);

  Change Result = replaceBodies(Scope);
  IsDraft |= Starts;
  if (IsDraft)
    extendDraft(Result, Scope);
  if (Starts)
    startDraft(M, *Result.AsDraft);
  return Result;
}
