#include "frontend/EntryPoints.h"
#include "frontend/Frontend.h"
#include "input/Profile.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
using namespace dxstep;

namespace {

using Tokens = ArrayRef<std::string>;
using Semantics = std::set<std::string>;

struct Sign {
  StringLiteral Word;
  Triple::EnvironmentType Stage;
};

// The first that is found decides: a mesh shader has [numthreads] too.
constexpr Sign Attributes[] = {{"outputcontrolpoints", Triple::Hull},
                               {"patchconstantfunc", Triple::Hull},
                               {"domain", Triple::Domain},
                               {"outputtopology", Triple::Mesh},
                               {"maxvertexcount", Triple::Geometry},
                               {"numthreads", Triple::Compute},
                               {"earlydepthstencil", Triple::Pixel}};
constexpr Sign Outputs[] = {{"SV_Target", Triple::Pixel},
                            {"SV_Depth", Triple::Pixel},
                            {"SV_Position", Triple::Vertex}};
// These only hint at a stage.
constexpr Sign OtherOutputs[] = {{"SV_Coverage", Triple::Pixel},
                                 {"SV_StencilRef", Triple::Pixel},
                                 {"SV_ClipDistance", Triple::Vertex},
                                 {"SV_CullDistance", Triple::Vertex}};
constexpr Sign Inputs[] = {{"SV_DispatchThreadID", Triple::Compute},
                           {"SV_Group", Triple::Compute},
                           {"SV_VertexID", Triple::Vertex},
                           {"SV_Position", Triple::Pixel},
                           {"SV_IsFrontFace", Triple::Pixel}};

class FunctionFinder : public clang::PreprocessorFrontendAction {
public:
  explicit FunctionFinder(Options &Opts) : Opts(Opts) {}

private:
  void ExecuteAction() override;
  void readFunction(Tokens Head, ArrayRef<clang::SourceLocation> Places);
  Semantics findSemantics(Tokens Declaration, bool InStructs = true) const;

  Options &Opts;
  StringMap<Semantics> Structs;
};

} // namespace

/// The system values in \p Declaration, and in the structs that it names.
Semantics FunctionFinder::findSemantics(Tokens Declaration,
                                        bool InStructs) const {
  Semantics Found;
  for (auto [I, Token] : enumerate(Declaration)) {
    if (auto Struct = Structs.find(Token); InStructs && Struct != Structs.end())
      Found.insert(Struct->second.begin(), Struct->second.end());
    else if (I > 0 && Declaration[I - 1] == ":" &&
             StringRef(Token).starts_with_insensitive("SV_"))
      Found.insert(Token);
  }
  return Found;
}

static const Sign *findSign(ArrayRef<Sign> Signs, const Semantics &Names) {
  const Sign *Found = find_if(Signs, [&](const Sign &S) {
    return any_of(Names, [&](StringRef Name) {
      return Name.starts_with_insensitive(S.Word);
    });
  });
  return Found == Signs.end() ? nullptr : Found;
}

/// A misspelled sign still tells the stage, whose rules then find the fault.
static void guessStage(SourceFunction &F, Tokens Attrs, const Semantics &Out,
                       const Semantics &In) {
  unsigned Least = ~0U;
  auto Consider = [&](StringRef Word, const Sign &S, unsigned Most) {
    unsigned Distance = Word.edit_distance_insensitive(S.Word);
    if (Distance > Most || Distance >= Least)
      return;
    Least = Distance;
    F.Stage = S.Stage;
    F.Evidence = Word;
    F.Doubtful = true;
  };
  for (StringRef Word : Attrs)
    for (const Sign &S : Attributes)
      Consider(Word, S, 2);
  for (StringRef Word : Out) {
    // A hull shader's constants come from a function that is no entry point.
    if (Word.ends_with_insensitive("TessFactor"))
      return;
    for (const Sign &S : concat<const Sign>(Outputs, OtherOutputs))
      Consider(Word, S, ~0U);
  }
  if (const Sign *S = findSign(Inputs, In); S && !F.Doubtful)
    Consider(S->Word, *S, 0);
}

/// \p Head is a definition up to its body.
void FunctionFinder::readFunction(Tokens Head,
                                  ArrayRef<clang::SourceLocation> Places) {
  auto Is = [](StringRef Text) {
    return [Text](StringRef Token) { return Token == Text; };
  };
  Tokens Rest = Head;
  while (!Rest.empty() && (Rest.front() == "[" || Rest.front() == "]"))
    Rest = Rest.front() == "[" ? Rest.drop_until(Is("]")) : Rest.drop_front();
  Tokens Attrs = Head.drop_back(Rest.size());
  Tokens Declarator = Rest.take_until(Is("("));
  if (Declarator.size() < 2 || Declarator.size() == Rest.size() ||
      is_contained(Declarator, ":"))
    return;
  clang::PresumedLoc Place =
      getCompilerInstance().getSourceManager().getPresumedLoc(
          Places[Attrs.size() + Declarator.size() - 1]);
  SourceFunction &F = Opts.Functions.emplace_back(SourceFunction{
      .Name = Declarator.back(),
      .File = sys::path::remove_leading_dotslash(Place.getFilename()).str(),
      .Line = Place.getLine(),
      .Exported = is_contained(Declarator, "export")});

  if (Tokens Shader = Attrs.drop_until(
          [](StringRef Word) { return Word.equals_insensitive("shader"); });
      Shader.size() > 2) {
    F.Stage =
        Triple("dxil", "", "", StringRef(Shader[2]).trim('"')).getEnvironment();
    F.Evidence = "[shader(" + Shader[2] + ")]";
    F.Marked = true;
    if (F.Stage != Triple::UnknownEnvironment)
      return;
  }
  for (const Sign &S : Attributes) {
    if (any_of(Attrs, [&](auto &T) { return S.Word.equals_insensitive(T); })) {
      F.Stage = S.Stage;
      F.Evidence = ("[" + S.Word + "]").str();
      return;
    }
  }

  // What the function puts out: its type, its out parameters, its semantic.
  std::vector<std::string> Written = Declarator.drop_back().vec();
  bool IsOutput = false;
  for (const std::string &Token : Rest.drop_front(Declarator.size())) {
    if (Token == "out" || Token == "inout" || Token == ")" || Token == ",")
      IsOutput = Token != ",";
    if (IsOutput)
      Written.push_back(Token);
  }
  Semantics Out = findSemantics(Written);
  if (const Sign *S = findSign(Outputs, Out)) {
    F.Stage = S->Stage;
    F.Evidence = S->Word;
  } else {
    // Any function may be passed the struct of a stage's inputs.
    guessStage(F, Attrs, Out, findSemantics(Rest, F.Name == "main"));
  }
}

/// Only its body tells an amplification shader from a compute shader.
static void readCall(SourceFunction &F, StringRef Callee) {
  if (F.Stage != Triple::Compute || F.Marked || Callee != "DispatchMesh")
    return;
  F.Stage = Triple::Amplification;
  F.Evidence = Callee;
}

void FunctionFinder::ExecuteAction() {
  clang::Preprocessor &PP = getCompilerInstance().getPreprocessor();
  PP.IgnorePragmas();
  PP.EnterMainSourceFile();
  std::vector<std::string> Head;
  std::vector<clang::SourceLocation> Places;
  unsigned Depth = 0;
  size_t Before = 0;
  clang::Token Token;
  PP.Lex(Token);
  Opts.IsEmpty = Token.is(clang::tok::eof);
  for (; Token.isNot(clang::tok::eof); PP.Lex(Token)) {
    if (PP.getDiagnostics().hasFatalErrorOccurred())
      return;
    if (Token.isAnnotation())
      continue;
    bool InStruct = Head.size() > 1 && Head.front() == "struct";
    if (Token.is(clang::tok::l_brace)) {
      if (Depth++ > 0)
        continue;
      Before = Opts.Functions.size();
      if (!InStruct)
        readFunction(Head, Places);
    } else if (Token.is(clang::tok::r_brace)) {
      if (Depth > 0 && --Depth > 0)
        continue;
      if (InStruct)
        Structs.insert_or_assign(Head[1], findSemantics(Head));
      Head.clear();
    } else if (Depth == 0 && Token.is(clang::tok::semi)) {
      Head.clear();
    } else if (Depth == 0 || InStruct) {
      Places.resize(Head.size());
      Places.push_back(Token.getLocation());
      Head.push_back(PP.getSpelling(Token));
    } else if (Token.is(clang::tok::identifier) &&
               Before < Opts.Functions.size()) {
      readCall(Opts.Functions.back(), Token.getIdentifierInfo()->getName());
    }
  }
}

void dxstep::findFunctions(Options &Opts, Host &H) {
  // Only -D and -I bear on the tokens, and the run itself reports any error.
  Options Scan;
  Scan.File = Opts.File;
  Scan.DriverArgs = {"-hlsl-no-stdinc", "-T",
                     Opts.Profile.empty() ? makeProfile(Triple::Library)
                                          : Opts.Profile};
  bool IsValue = false;
  for (StringRef Arg : Opts.DriverArgs) {
    bool Matters = Arg.starts_with("-D") || Arg.starts_with("-I");
    if (Matters || IsValue)
      Scan.DriverArgs.emplace_back(Arg);
    IsValue = !IsValue && Matters && Arg.size() == 2;
  }

  Hooks Stock;
  if (auto Clang =
          Frontend::create(Scan, H, Stock, [](const Diagnostic &) {})) {
    // The entry point may be in a header that only the repeat will find.
    if (!Opts.Stock)
      searchIncludesAsDXC(Clang->compiler());
    Clang->execute(std::make_unique<FunctionFinder>(Opts));
  }
}

std::optional<Diagnostic> dxstep::checkEntryPoint(const Module &M,
                                                  const Options &Opts) {
  Triple::EnvironmentType Stage = M.getTargetTriple().getEnvironment();
  std::string Name = Opts.Entry.empty() ? "main" : Opts.Entry;
  bool IsLibrary = Stage == Triple::Library;
  if (Opts.GuessedLibrary && Opts.IsEmpty)
    return Diagnostic{.Message = "the file is empty, so it has no entry point"};
  if (Stage == Triple::RootSignature || (IsLibrary && Opts.Entry.empty()))
    return std::nullopt;

  const Function *Entry = M.getFunction(Name);
  bool IsWritten =
      any_of(Opts.Functions, [&](auto &F) { return F.Name == Name; });
  if ((Entry && Entry->hasFnAttribute("hlsl.shader")) ||
      (IsLibrary && IsWritten))
    return std::nullopt;

  SmallVector<std::string> Others;
  for (const SourceFunction &F : Opts.Functions)
    if (F.Stage != Triple::UnknownEnvironment && F.Name != Name)
      Others.push_back(
          ("'" + F.Name + "' (" + Triple::getEnvironmentTypeName(F.Stage) + ")")
              .str());
  // A library that was asked for needs no entry point, and DXC ignores -E.
  return Diagnostic{
      .Level = IsLibrary && !Opts.GuessedLibrary ? Severity::Warning
                                                 : Severity::Error,
      .Message = (IsWritten ? "function '" + Name + "' cannot be an entry point"
                            : "entry point '" + Name + "' is not defined") +
                 (Others.empty()
                      ? "; the file has no entry points"
                      : "; the file's entry points: " + join(Others, ", "))};
}
