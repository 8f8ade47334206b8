// Where the parts of a module stand in the text that the user wrote.

#include "input/Places.h"
#include "input/IRTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;
using namespace dxstep;

/// The verifier goes on after its first complaint, at any length.
static constexpr size_t MaxVerifierNotes = 24;

void Places::record(const Module &M, const AsmParserContext &Parsed) {
  for (const Function &F : M) {
    std::optional<FileLocRange> Last = Parsed.getFunctionLocation(&F);
    if (!Last)
      continue;
    Known[&F] = Last->Start;
    for (const Instruction &I : instructions(F)) {
      // A call that the parser itself upgraded has no place: it borrows one.
      if (auto Range = Parsed.getInstructionOrArgumentLocation(&I))
        Last = Range;
      Known[&I] = Last->Start;
    }
  }
}

void Places::inherit(const Value &New, const Value &Old) {
  if (std::optional<FileLoc> Place = find(Old))
    Known[&New] = *Place;
}

std::optional<FileLoc> Places::find(const Value &V) const {
  if (auto It = Known.find(&V); It != Known.end())
    return It->second;
  if (!isa<GlobalValue>(V) || Text.empty())
    return std::nullopt;

  // The parser keeps no places of globals. Take the definition, or else the
  // first mention.
  std::optional<FileLoc> Mention;
  for (IRTokens T(Text, V.getContext()); T.next();) {
    if (T.kind() != lltok::GlobalVar || T->getStrVal() != V.getName())
      continue;
    FileLoc Here = T->getTokLineColumnPos();
    Mention = Mention.value_or(Here);
    if (!isa<GlobalVariable>(V) || (T.next() && T.kind() == lltok::equal))
      return Here;
  }
  return Mention;
}

Diagnostic Places::at(const Value *V, Severity Level,
                      const Twine &Message) const {
  Diagnostic D;
  D.Level = Level;
  D.Message = Message.str();
  D.File = File;
  if (std::optional<FileLoc> Place = V ? find(*V) : std::nullopt) {
    D.Line = Place->Line + 1;
    D.Column = Place->Col + 1;
  }
  return D;
}

Error Places::error(const Value *V, const Twine &Message) const {
  return make_error<DiagnosticError>(at(V, Severity::Error, Message));
}

void Places::attachLines(Module &M) const {
  StripDebugInfo(M);
  DIBuilder Builder(M);
  DIFile *Source = Builder.createFile(File, /*Directory=*/"");
  Builder.createCompileUnit(dwarf::DW_LANG_C, Source, "dxstep",
                            /*isOptimized=*/false, /*Flags=*/"", /*RV=*/0,
                            /*SplitName=*/"", DICompileUnit::NoDebug);
  DISubroutineType *Untyped =
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({}));
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    unsigned Line = Known.lookup(&F).Line + 1;
    DISubprogram *Scope = Builder.createFunction(
        Source, F.getName(), /*LinkageName=*/"", Source, Line, Untyped, Line,
        DINode::FlagZero, DISubprogram::SPFlagDefinition);
    F.setSubprogram(Scope);
    for (Instruction &I : instructions(F)) {
      FileLoc Place = Known.lookup(&I);
      I.setDebugLoc(DILocation::get(M.getContext(), Place.Line + 1,
                                    Place.Col + 1, Scope));
    }
  }
  Builder.finalize();
  M.setModuleFlag(Module::Warning, "Debug Info Version",
                  uint32_t(DEBUG_METADATA_VERSION));
}

/// The verifier names no values, but prints them below its message. Finds the
/// value whose own print is the earliest of those \p Lines.
static const Value *findPrinted(const Module &M, ArrayRef<StringRef> Lines) {
  ModuleSlotTracker Slots(&M);
  const Value *Found = nullptr;
  auto Consider = [&](const Value &V) {
    std::string Printed;
    raw_string_ostream OS(Printed);
    if (isa<Instruction>(V))
      V.print(OS, Slots);
    else
      V.printAsOperand(OS, /*PrintType=*/true, Slots);
    const auto *Line = find(Lines, StringRef(Printed).split('\n').first);
    if (Line == Lines.end())
      return;
    Found = &V;
    Lines = ArrayRef(Lines.begin(), Line);
  };

  for (const GlobalValue &GV : M.global_values())
    Consider(GV);
  // A sound function may hold an instruction that prints the same.
  for (const Function &F : M)
    if (!F.isDeclaration() && verifyFunction(F))
      for_each(instructions(F), Consider);
  return Found;
}

static std::string runVerifier(const Module &M) {
  std::string Report;
  raw_string_ostream OS(Report);
  bool BrokenDebugInfo = false;
  return verifyModule(M, &OS, &BrokenDebugInfo) ? Report : "";
}

StringSet<> dxstep::complaintsAbout(const Module &M) {
  const std::string Report = runVerifier(M);
  StringSet<> Lines(from_range, split(Report, '\n'));
  Lines.erase("");
  return Lines;
}

Error Places::verify(const Module &M, const StringSet<> &Tolerated) const {
  const std::string Report = runVerifier(M);
  SmallVector<StringRef> All;
  StringRef(Report).split(All, '\n', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  // A complaint is followed by the IR that it is about.
  ArrayRef<StringRef> Lines = ArrayRef(All).drop_while([&](StringRef Line) {
    return !Tolerated.empty() &&
           (Tolerated.contains(Line) || Line.starts_with(" ") ||
            Line.find_first_of("%@=") != StringRef::npos);
  });
  if (Lines.empty())
    return Error::success();

  const StringRef Message = Lines.front();
  Lines = Lines.drop_front().take_front(MaxVerifierNotes);
  Diagnostic D = at(findPrinted(M, Lines), Severity::Error, Message);
  for (StringRef Line : Lines)
    D.Notes.push_back(Line.trim().str());
  return make_error<DiagnosticError>(std::move(D));
}
