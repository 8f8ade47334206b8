#include "pipeline/ModuleText.h"
#include "pipeline/Fingerprint.h"
#include "llvm/IR/AssemblyAnnotationWriter.h"
#include "llvm/Support/FormattedStream.h"

using namespace llvm;
using namespace dxstep;

namespace {

/// Notes where in the text each definition starts.
struct DefinitionStarts : AssemblyAnnotationWriter {
  std::vector<std::pair<const Function *, size_t>> Found;

  void emitFunctionAnnot(const Function *F,
                         formatted_raw_ostream &OS) override {
    if (!F->isDeclaration())
      Found.emplace_back(F, OS.tell());
  }
};

// A line break in a name or a string is printed as an escape.
constexpr StringLiteral DefinitionEnd = "\n}\n";

} // namespace

static std::pair<const void *, const void *> endsOf(const Module &M) {
  return {M.empty() ? nullptr : &M.getFunctionList().back(),
          M.global_empty() ? nullptr : &*std::prev(M.global_end())};
}

std::string ModuleText::text() const {
  std::string Text;
  for (const Part &P : Parts)
    Text += P.Text;
  return Text;
}

std::vector<Edit> ModuleText::replaceAll(StringRef Text,
                                         ArrayRef<size_t> Cuts) {
  std::string Before = text();
  Latest = Text;
  Parts.clear();
  size_t From = 0;
  for (size_t To : concat<const size_t>(Cuts, std::array{Text.size()})) {
    StringRef Piece = Text.slice(From, To);
    Parts.push_back({Piece.str(), Piece.count('\n')});
    From = To;
  }
  Slots.reset();
  return diffLines(splitLines(Before), splitLines(Latest));
}

std::vector<Edit> ModuleText::update(StringRef Text) {
  Bodies.clear();
  Globals.reset();
  return replaceAll(Text, {});
}

std::vector<Edit> ModuleText::update(const Module &M) {
  std::string Text;
  DefinitionStarts Starts;
  raw_string_ostream OS(Text);
  M.print(OS, &Starts);

  Bodies.clear();
  Globals = fingerprintGlobals(M);
  std::vector<size_t> Cuts;
  for (auto [F, Start] : Starts.Found) {
    Cuts.push_back(Start);
    Bodies[F] = {Cuts.size(), fingerprintBody(*F), References(*F)};
    Cuts.push_back(Text.find(DefinitionEnd, Start) + DefinitionEnd.size());
  }
  Numbered = allReferences(M);
  Ends = endsOf(M);
  return replaceAll(Text, Cuts);
}

References ModuleText::allReferences(const Module &M) const {
  References All;
  for (const Function &F : M) {
    if (F.isDeclaration())
      All.append(References(F));
    else
      All.append(Bodies.at(&F).Uses);
  }
  return All;
}

std::vector<Edit> ModuleText::replaceBodies(ArrayRef<const Function *> Scope) {
  const Module &M = *Scope.front()->getParent();
  if (!Slots) {
    // Number everything in the order in which printing the module does.
    Slots = std::make_unique<ModuleSlotTracker>(
        &M, /*ShouldInitializeAllMetadata=*/false);
    for (const Function &Each : M) {
      Slots->incorporateFunction(Each);
      if (!Each.isDeclaration())
        Slots->getLocalSlot(&Each.getEntryBlock());
      else if (Each.hasMetadata())
        Each.Value::print(nulls(), *Slots);
    }
  }
  auto Ordered = to_vector(Scope);
  sort(Ordered,
       [&](auto *A, auto *B) { return Bodies.at(A).Part < Bodies.at(B).Part; });
  std::vector<Edit> Edits;
  size_t FirstLine = 0, Counted = 0;
  for (const Function *F : Ordered) {
    Body &B = Bodies[F];
    for (; Counted < B.Part; ++Counted)
      FirstLine += Parts[Counted].Lines;
    Part &P = Parts[Counted++];
    std::string Before = std::exchange(P.Text, "");
    raw_string_ostream OS(P.Text);
    F->Value::print(OS, *Slots);
    B.Fingerprint = fingerprintBody(*F);
    for (Edit &E : diffLines(splitLines(Before), splitLines(P.Text))) {
      E.At += FirstLine;
      Edits.push_back(std::move(E));
    }
    FirstLine += std::exchange(P.Lines, StringRef(P.Text).count('\n'));
  }
  return Edits;
}

bool ModuleText::isUnchanged(const Function &F) const {
  auto Found = Bodies.find(&F);
  return Found == Bodies.end()
             ? F.isDeclaration()
             : Found->second.Fingerprint == fingerprintBody(F);
}

std::vector<Edit> ModuleText::update(const Module &M,
                                     ArrayRef<const Function *> Scope,
                                     bool SaysChanged) {
  if (!Globals)
    return update(M);
  if (!SaysChanged && !Scope.empty() && Ends == endsOf(M) &&
      all_of(Scope, [&](auto *F) { return isUnchanged(*F); }))
    return {};
  // Past this test, every function of the scope still exists.
  if (Globals != fingerprintGlobals(M))
    return update(M);
  if (Scope.empty()) {
    if (!SaysChanged && all_of(M, [&](auto &F) { return isUnchanged(F); }))
      return {};
    return update(M);
  }

  bool UsesDiffer = false;
  for (const Function *F : Scope) {
    auto Found = Bodies.find(F);
    if (Found == Bodies.end())
      return update(M);
    References &Uses = Found->second.Uses;
    References Before = std::exchange(Uses, References(*F));
    UsesDiffer |= Before != Uses;
  }
  if (UsesDiffer && Numbered != allReferences(M))
    return update(M);
  return replaceBodies(Scope);
}
