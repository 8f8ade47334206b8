#include "frontend/EntryPoints.h"
#include "frontend/Frontend.h"
#include "input/Profile.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace dxstep;

namespace {

using Tokens = ArrayRef<std::string>;

struct Sign {
  StringLiteral Word;
  Triple::EnvironmentType Stage;
};

// The first that is found decides: a mesh shader has [numthreads] too.
constexpr Sign Attributes[] = {{"outputcontrolpoints", Triple::Hull},
                               {"domain", Triple::Domain},
                               {"outputtopology", Triple::Mesh},
                               {"maxvertexcount", Triple::Geometry},
                               {"numthreads", Triple::Compute},
                               {"earlydepthstencil", Triple::Pixel}};
constexpr Sign OutputSemantics[] = {{"SV_Target", Triple::Pixel},
                                    {"SV_Depth", Triple::Pixel},
                                    {"SV_Position", Triple::Vertex}};

class EntryFinder : public clang::PreprocessorFrontendAction {
public:
  explicit EntryFinder(std::vector<EntryPoint> &Found) : Found(Found) {}

private:
  void ExecuteAction() override;
  void readFunction(Tokens Head);
  const Sign *findOutput(Tokens Declaration) const;

  std::vector<EntryPoint> &Found;
  /// The structs that hold an output semantic.
  StringMap<const Sign *> Structs;
};

} // namespace

/// The output semantic in \p Declaration, or in a struct that it names.
const Sign *EntryFinder::findOutput(Tokens Declaration) const {
  for (const Sign &S : OutputSemantics)
    for (auto [I, Token] : enumerate(Declaration))
      if (Structs.lookup(Token) == &S ||
          (I > 0 && Declaration[I - 1] == ":" &&
           StringRef(Token).starts_with_insensitive(S.Word)))
        return &S;
  return nullptr;
}

/// \p Head is a definition up to its body.
void EntryFinder::readFunction(Tokens Head) {
  auto Is = [](StringRef Text) {
    return [Text](StringRef Token) { return Token == Text; };
  };
  Tokens Rest = Head;
  while (!Rest.empty() && (Rest.front() == "[" || Rest.front() == "]"))
    Rest = Rest.front() == "[" ? Rest.drop_until(Is("]")) : Rest.drop_front();
  Tokens Attrs = Head.drop_back(Rest.size());
  Tokens Declarator = Rest.take_until(Is("("));
  if (Declarator.size() < 2 || Declarator.size() == Rest.size())
    return;
  EntryPoint &Entry = Found.emplace_back();
  Entry.Name = Declarator.back();

  if (Tokens Shader = Attrs.drop_until(Is("shader")); Shader.size() > 2) {
    Entry.Stage =
        Triple("dxil", "", "", StringRef(Shader[2]).trim('"')).getEnvironment();
    Entry.Evidence = "[shader(" + Shader[2] + ")]";
    Entry.Marked = true;
    return;
  }
  for (const Sign &S : Attributes) {
    if (any_of(Attrs, [&](auto &T) { return S.Word.equals_insensitive(T); })) {
      Entry.Stage = S.Stage;
      Entry.Evidence = ("[" + S.Word + "]").str();
      return;
    }
  }

  // What the function puts out: its type, its out parameters, its semantic.
  std::vector<std::string> Outputs = Declarator.drop_back().vec();
  bool IsOutput = false;
  for (const std::string &Token : Rest.drop_front(Declarator.size())) {
    if (Token == "out" || Token == "inout" || Token == ")" || Token == ",")
      IsOutput = Token != ",";
    if (IsOutput)
      Outputs.push_back(Token);
  }
  if (const Sign *S = findOutput(Outputs)) {
    Entry.Stage = S->Stage;
    Entry.Evidence = S->Word;
  }
}

void EntryFinder::ExecuteAction() {
  clang::Preprocessor &PP = getCompilerInstance().getPreprocessor();
  PP.IgnorePragmas();
  PP.EnterMainSourceFile();
  std::vector<std::string> Head;
  unsigned Depth = 0;
  clang::Token Token;
  for (PP.Lex(Token); Token.isNot(clang::tok::eof); PP.Lex(Token)) {
    if (PP.getDiagnostics().hasFatalErrorOccurred())
      return;
    if (Token.isAnnotation())
      continue;
    bool InStruct = Head.size() > 1 && Head.front() == "struct";
    if (Token.is(clang::tok::l_brace)) {
      if (Depth++ == 0 && !InStruct)
        readFunction(Head);
    } else if (Token.is(clang::tok::r_brace)) {
      if (Depth > 0 && --Depth > 0)
        continue;
      if (InStruct)
        Structs[Head[1]] = findOutput(Head);
      Head.clear();
    } else if (Depth == 0 && Token.is(clang::tok::semi)) {
      Head.clear();
    } else if (Depth == 0 || InStruct) {
      Head.push_back(PP.getSpelling(Token));
    }
  }
}

std::vector<EntryPoint> dxstep::findEntryPoints(const Options &Opts, Host &H) {
  // Only -D and -I bear on the tokens, and the run itself reports any error.
  Options Scan;
  Scan.File = Opts.File;
  Scan.DriverArgs = {"-hlsl-no-stdinc", "-T",
                     Opts.Profile.empty() ? makeProfile(Triple::Library)
                                          : Opts.Profile};
  bool IsValue = false;
  for (StringRef Arg : Opts.DriverArgs) {
    bool Matters = Arg.size() > 1 && is_contained({'-', '/'}, Arg[0]) &&
                   is_contained({'D', 'I'}, Arg[1]);
    if (Matters || IsValue)
      Scan.DriverArgs.emplace_back(Arg);
    IsValue = !IsValue && Matters && Arg.size() == 2;
  }

  std::vector<EntryPoint> Found;
  Hooks Stock;
  if (auto Clang = Frontend::create(Scan, H, Stock, [](const Diagnostic &) {}))
    Clang->execute(std::make_unique<EntryFinder>(Found));
  return Found;
}
