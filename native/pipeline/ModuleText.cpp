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
    Bodies[F] = {Cuts.size(), fingerprintBody(*F), fingerprintReferences(*F)};
    Cuts.push_back(Text.find(DefinitionEnd, Start) + DefinitionEnd.size());
  }
  return replaceAll(Text, Cuts);
}

std::vector<Edit> ModuleText::replaceBody(const Function &F, Body &B) {
  const Module &M = *F.getParent();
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
  Part &P = Parts[B.Part];
  std::string Before = std::exchange(P.Text, "");
  raw_string_ostream OS(P.Text);
  F.Value::print(OS, *Slots);
  P.Lines = StringRef(P.Text).count('\n');
  B.Fingerprint = fingerprintBody(F);

  std::vector<Edit> Edits = diffLines(splitLines(Before), splitLines(P.Text));
  size_t FirstLine = 0;
  for (const Part &Earlier : ArrayRef(Parts).take_front(B.Part))
    FirstLine += Earlier.Lines;
  for (Edit &E : Edits)
    E.At += FirstLine;
  return Edits;
}

bool ModuleText::isUnchanged(const Function &F) const {
  return F.isDeclaration() ||
         Bodies.lookup(&F).Fingerprint == fingerprintBody(F);
}

std::vector<Edit> ModuleText::update(const Module &M, const Function *Scope,
                                     bool SaysChanged) {
  if (Globals != fingerprintGlobals(M))
    return update(M);
  if (!Scope) {
    if (!SaysChanged && all_of(M, [&](auto &F) { return isUnchanged(F); }))
      return {};
    return update(M);
  }
  if (!SaysChanged && isUnchanged(*Scope))
    return {};
  auto Found = Bodies.find(Scope);
  if (Found == Bodies.end() ||
      Found->second.References != fingerprintReferences(*Scope))
    return update(M);
  return replaceBody(*Scope, Found->second);
}
