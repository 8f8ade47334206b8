// The command "check-lines": FileCheck's lines for what a step did, from the
// files before.ll and after.ll. Changed functions are checked whole, and the
// rest of the module where it changed. Names that may move become variables:
//
//   %2 = add i32 %1, 1, !dbg !7
//   CHECK-NEXT: [[TMP2:%.*]] = add i32 [[TMP1]], 1, !dbg ![[META7:[0-9]+]]

#include "api/CheckLinesCommand.h"
#include "inspect/Snapshot.h"
#include "support/Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/AsmParser/LLLexer.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace dxstep;

/// A longer line, such as embedded bitcode, is checked up to here.
static constexpr size_t MaxColumns = 300;

namespace {

using CheckList = std::vector<api::ChecksChecks>;

struct Token {
  lltok::Kind Kind;
  /// The blanks before it.
  StringRef Gap;
  StringRef Text;
};

class CheckWriter {
public:
  CheckList Checks;

  void addLine(StringRef Line) { add("", toPattern(lex(Line))); }
  void addText(StringRef Line, StringRef Suffix = "");
  std::string withoutNumbers(ArrayRef<StringRef> Lines);
  void addFunction(const Function &F, ArrayRef<StringRef> Lines,
                   ModuleSlotTracker &Slots);

private:
  void add(StringRef Suffix, StringRef Pattern) {
    if (!Pattern.trim().empty())
      Checks.push_back(
          {.Suffix = Suffix.str(), .Pattern = Pattern.rtrim().str()});
  }
  std::vector<Token> lex(StringRef Line);
  std::string toPattern(ArrayRef<Token> Tokens);

  LLVMContext Context;
  std::string Buffer;
  /// The variable for each result in the current function, by its spelling.
  StringMap<std::string> Results;
  StringSet<> Defined;
};

} // namespace

/// Keeps FileCheck from reading its own brackets into text.
static std::string escape(StringRef Text) {
  std::string Escaped;
  for (auto [I, C] : enumerate(Text)) {
    bool Doubled = I + 1 < Text.size() && Text[I + 1] == C;
    if (Doubled && (C == '{' || C == '['))
      Escaped += std::string("{{[") + C + "]}}";
    else
      Escaped += C;
  }
  return Escaped;
}

void CheckWriter::addText(StringRef Line, StringRef Suffix) {
  add(Suffix, escape(Line));
}

static bool isMetadataNumber(ArrayRef<Token> Tokens, size_t I) {
  return Tokens[I].Kind == lltok::APSInt && I > 0 &&
         Tokens[I - 1].Kind == lltok::exclaim;
}

/// The pattern of a token that needs no variable.
static std::string plainPattern(const Token &T) {
  if (T.Kind == lltok::AttrGrpID)
    return "#{{[0-9]+}}";
  // Clang names this function after the file, and a test may be renamed.
  if (T.Kind == lltok::GlobalVar && T.Text.contains("_GLOBAL__sub_I_"))
    return "@{{.?}}_GLOBAL__sub_I_{{.*}}";
  return escape(T.Text);
}

/// A change elsewhere renumbers attribute groups and metadata, which makes no
/// change to these lines.
std::string CheckWriter::withoutNumbers(ArrayRef<StringRef> Lines) {
  std::string Text;
  for (StringRef Line : Lines) {
    std::vector<Token> Tokens = lex(Line);
    for (auto [I, T] : enumerate(Tokens))
      if (T.Kind != lltok::AttrGrpID && !isMetadataNumber(Tokens, I))
        (Text += T.Text) += ' ';
    Text += '\n';
  }
  return Text;
}

/// The tokens are valid until the next call.
std::vector<Token> CheckWriter::lex(StringRef Line) {
  Buffer = Line;
  SourceMgr SM;
  SM.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Buffer), SMLoc());
  SMDiagnostic Unused;
  LLLexer Lexer(Buffer, SM, Unused, Context);
  std::vector<Token> Tokens;
  StringRef Text = Buffer;
  size_t Previous = 0;
  for (lltok::Kind Kind = Lexer.Lex();
       Kind != lltok::Eof && Kind != lltok::Error;) {
    size_t Start = Lexer.getLoc().getPointer() - Text.data();
    lltok::Kind Next = Lexer.Lex();
    size_t End = Lexer.getPrevTokEndLineColumnPos().second;
    if (End > MaxColumns && !Tokens.empty())
      break;
    Tokens.push_back(
        {Kind, Text.slice(Previous, Start), Text.slice(Start, End)});
    Previous = End;
    Kind = Next;
  }
  return Tokens;
}

std::string CheckWriter::toPattern(ArrayRef<Token> Tokens) {
  std::string Pattern;
  StringSet<> DefinedHere;
  auto Variable = [&](const std::string &Name, StringRef Regex) {
    // FileCheck allows few uses of a variable on the line that defines it.
    if (DefinedHere.contains(Name))
      return ("{{" + Regex + "}}").str();
    if (!Defined.insert(Name).second)
      return "[[" + Name + "]]";
    DefinedHere.insert(Name);
    return ("[[" + Name + ":" + Regex + "]]").str();
  };
  for (auto [I, T] : enumerate(Tokens)) {
    Pattern += T.Gap;
    auto Result = Results.find(T.Text);
    if (Result != Results.end())
      Pattern += Variable(Result->second, I == 0 ? "%.*" : "%[^ ,)]+");
    else if (isMetadataNumber(Tokens, I))
      Pattern += Variable(("META" + T.Text).str(), "[0-9]+");
    else
      Pattern += plainPattern(T);
  }
  return Pattern;
}

static std::string variableName(const Instruction &I, StringRef Spelling) {
  std::string Name = Spelling.substr(1).upper();
  std::replace_if(
      Name.begin(), Name.end(), [](char C) { return !isAlnum(C); }, '_');
  bool Clashes = StringRef(Name).starts_with("META");
  return I.hasName() && !isDigit(Name[0]) && !Clashes ? Name : "TMP" + Name;
}

void CheckWriter::addFunction(const Function &F, ArrayRef<StringRef> Lines,
                              ModuleSlotTracker &Slots) {
  Slots.incorporateFunction(F);
  StringSet<> Taken;
  for (const Instruction &I : instructions(F)) {
    if (I.getType()->isVoidTy())
      continue;
    std::string Spelling;
    raw_string_ostream OS(Spelling);
    I.printAsOperand(OS, /*PrintType=*/false, Slots);
    if (StringRef(Spelling).contains('"'))
      continue;
    std::string Name = variableName(I, Spelling);
    while (!Taken.insert(Name).second)
      Name += '_';
    Results[Spelling] = Name;
  }

  // A label may hold no variable, so it ends where the parameters begin.
  std::vector<Token> Header = lex(Lines.front());
  auto Name = find_if(Header, [](const Token &T) {
    return T.Kind == lltok::GlobalVar || T.Kind == lltok::GlobalID;
  });
  size_t Cut = std::min<size_t>(Name - Header.begin() + 2, Header.size());
  std::string Label;
  for (const Token &T : ArrayRef(Header).take_front(Cut))
    Label += T.Gap.str() + plainPattern(T);
  add("-LABEL", Label);
  add("-SAME", toPattern(ArrayRef(Header).drop_front(Cut)));

  bool Adjacent = true;
  for (StringRef Line : Lines.drop_front()) {
    std::string Pattern = toPattern(lex(Line));
    add(Adjacent ? "-NEXT" : "", Pattern);
    Adjacent = !Pattern.empty();
  }
  for (const auto &Variable : Taken)
    Defined.erase(Variable.getKey());
  Results.clear();
}

/// A definition's lines, among those of its module.
static ArrayRef<StringRef> linesOf(const Function &F, const Snapshot &Step,
                                   ArrayRef<StringRef> Lines) {
  return Lines.take_front(Step.lastLine(F)).drop_front(Step.irLine(F) - 1);
}

/// The lines of the parts that hold bitcode or its hash. Their bytes change
/// when the IR is printed and read back.
static DenseSet<size_t> findBitcodeLines(const Snapshot &Step) {
  DenseSet<size_t> Lines;
  for (const GlobalVariable &Global : Step.module().globals())
    if (is_contained({"DXIL", "ILDB", "HASH"}, Global.getSection()))
      Lines.insert(Step.irLine(Global));
  return Lines;
}

/// Checks the functions and other lines that differ from \p Old.
static CheckList checkChanges(const Snapshot &After, StringRef Old) {
  CheckWriter Writer;
  SmallVector<StringRef, 0> Lines(split(After.text(), '\n'));
  std::string OldText = Writer.withoutNumbers(to_vector(split(Old, '\n')));
  DenseSet<StringRef> OldLines(from_range, split(OldText, '\n'));
  DenseSet<size_t> Bitcode = findBitcodeLines(After);
  DenseMap<unsigned, const Function *> Definitions;
  for (const Function &F : After.module())
    if (!F.isDeclaration())
      Definitions[After.irLine(F)] = &F;

  ModuleSlotTracker Slots(&After.module());
  for (size_t Next = 0; Next < Lines.size();) {
    if (const Function *F = Definitions.lookup(Next + 1)) {
      ArrayRef<StringRef> Body = linesOf(*F, After, Lines);
      if (!StringRef(OldText).contains(Writer.withoutNumbers(Body)))
        Writer.addFunction(*F, Body, Slots);
      Next += Body.size();
      continue;
    }
    StringRef Line = Lines[Next++];
    // The module's name and target are the test's own, and reading IR resets
    // the attributes of intrinsics.
    if (Line.starts_with("source_filename") || Line.starts_with("target ") ||
        Line.starts_with("attributes ") ||
        OldLines.contains(StringRef(Writer.withoutNumbers(Line)).drop_back()))
      continue;
    Writer.addLine(Bitcode.contains(Next) ? Line.split('[').first : Line);
  }
  return std::move(Writer.Checks);
}

/// Checks the groups of attributes that are new.
static CheckList checkAttributes(const Snapshot &After, StringRef Old) {
  CheckWriter Writer;
  for (StringRef Line : split(After.text(), '\n'))
    if (StringRef Group = Line.split('=').second.ltrim();
        Line.starts_with("attributes ") && !Old.contains(Group))
      Writer.addText(Group, "-DAG");
  return std::move(Writer.Checks);
}

/// The variables and definitions that the step removed.
static std::vector<std::string> findRemoved(Host &H, const Snapshot &After) {
  std::vector<std::string> Names;
  if (auto Before = expectedToOptional(Snapshot::load(H, "before")))
    for (const GlobalValue &Global : (*Before)->module().global_values())
      if (std::string Name = ("@" + Global.getName()).str();
          (isa<GlobalVariable>(Global) || !Global.isDeclaration()) &&
          !After.text().contains(Name) && (*Before)->text().contains(Name))
        Names.push_back(escape(Name));
  return Names;
}

static Expected<api::Checks> checkLinesCommand(const api::Empty &, Host &H) {
  std::string Old = H.readFile("before.ll").value_or("");
  if (auto After = expectedToOptional(Snapshot::load(H, "after"))) {
    CheckList Checks = checkChanges(**After, Old);
    if (Checks.empty())
      Checks = checkAttributes(**After, Old);
    // A step that adds nothing is checked for leaving the rest alone.
    if (Checks.empty())
      Checks = checkChanges(**After, "");
    return api::Checks{.Checks = std::move(Checks),
                       .Removed = findRemoved(H, **After)};
  }
  // Some steps leave source text and not IR.
  std::string New = H.readFile("after.ll").value_or("");
  if (Old == New)
    Old.clear();
  DenseSet<StringRef> OldLines(from_range, split(Old, '\n'));
  CheckWriter Writer;
  for (StringRef Line : split(New, '\n'))
    if (!OldLines.contains(Line))
      Writer.addText(Line);
  return api::Checks{.Checks = std::move(Writer.Checks)};
}

static const RegisterCommand<api::CheckLinesCommand, checkLinesCommand>
    Registration;
