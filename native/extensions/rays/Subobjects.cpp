// A subobject goes into the RDAT part alone. Its strings are read from the
// tokens, and Clang is left to work out the rest:
//
//   RaytracingShaderConfig Sizes = {4 * 4, 8};
//   GlobalRootSignature Root = {"UAV(u0)"};
// become
//   enum __dxstep1 : uint { __dxstep1_0 = 4 * 4, __dxstep1_1 = 8 };
//   [RootSignature("UAV(u0)")] void __dxstep2();

#include "dxil/RootSignature.h"
#include "extensions/rays/Reader.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/LiteralSupport.h"
#include "llvm/Frontend/HLSL/RootSignatureMetadata.h"
#include "llvm/MC/DXContainerRootSignature.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

constexpr uint32_t LocalRootKind = 2, HitGroupKind = 11;

/// Starts a subobject of the type \p Name, and gives the fields to be read.
static std::optional<std::pair<Subobject, StringRef>> start(StringRef Name) {
  if (Name == "TriangleHitGroup")
    return {{{HitGroupKind, "", {0}, {}}, "ss"}};
  if (Name == "ProceduralPrimitiveHitGroup")
    return {{{HitGroupKind, "", {1}, {}}, "sss"}};
  for (const Subobject::Form &Form : Subobject::forms())
    if (Form.Name == Name && Form.Kind != HitGroupKind)
      return {{{Form.Kind, "", {}, {}}, Form.Fields}};
  return std::nullopt;
}

namespace {

class SubobjectReader : public RayReader {
  using RayReader::RayReader;

  void take(Tokens &Source) override {
    for (size_t I = 0; I < Source.size(); ++I) {
      if (!Source.isWord(I + 1) || Source[I + 2].isNot(tok::equal))
        continue;
      size_t First = I, End = I;
      while (is_contained({"static", "const"}, Source.word(First - 1)))
        --First;
      auto Started = start(Source.word(I));
      if (!Started && Source.word(I) != "string")
        continue;
      while (!Source[End].isOneOf(tok::semi, tok::eof))
        End = Source.next(End);
      if (Started) {
        Source.erase(First, I);
        takeSubobject(Source, I + 1, Started->first, Started->second);
      } else if (std::optional<std::string> Text = textOf(Source, I + 3, End)) {
        Variables[Source.word(I + 1)] = *Text;
        Source.erase(First, End);
      }
    }
  }

  std::optional<std::string> textOf(const Tokens &Source, size_t First,
                                    size_t End) const {
    if (auto Known = Variables.find(Source.word(First));
        Known != Variables.end() && End == First + 1)
      return Known->second;
    const ArrayRef<Token> Literals(&Source[First], End - First);
    if (Literals.empty() || any_of(Literals, [](const Token &T) {
          return T.isNot(tok::string_literal);
        }))
      return std::nullopt;
    return StringLiteralParser(Literals, Source.preprocessor())
        .GetString()
        .str();
  }

  void takeSubobject(Tokens &Source, size_t Name, Subobject &S,
                     StringRef Fields) {
    const size_t Open = Name + 2, Close = Source.closing(Open);
    SmallVector<size_t> Commas = {Open};
    for (size_t I = Open + 1; I < Close; I = Source.next(I))
      if (Source[I].is(tok::comma) && I + 1 < Close)
        Commas.push_back(I);
    Commas.push_back(Close - Source[Close - 1].is(tok::comma));
    S.Name = Source.word(Name);
    if (Source[Open].isNot(tok::l_brace) || Commas.size() != Fields.size() + 1)
      return fail(Source[Name].getLocation(),
                  "the subobject '" + S.Name + "' needs a list of " +
                      Twine(Fields.size()) + " in braces");

    for (auto [N, Field] : enumerate(Fields)) {
      if (Field == 'n') {
        Source.insertBefore(Commas[N] + 1,
                            formatv("__dxstep{0}_{1} =", Name, N));
        continue;
      }
      const std::string Text =
          textOf(Source, Commas[N] + 1, Commas[N + 1]).value_or("\n");
      if (Text == "\n")
        fail(Source[Commas[N] + 1].getLocation(), "expected a string");
      SmallVector<StringRef> Parts = {Text};
      if (Field == 'l') {
        Parts.clear();
        StringRef(Text).split(Parts, ';', -1, /*KeepEmpty=*/false);
      }
      S.Strings.insert(S.Strings.end(), Parts.begin(), Parts.end());
    }
    if (S.Kind == HitGroupKind)
      S.Strings.resize(3);

    const std::string Own = "__dxstep" + utostr(Name);
    if (Fields[0] == 'n') {
      Source.replace(Name, "enum " + Own + " : uint");
      Source.erase(Name + 1, Name + 1);
    } else if (Fields == "b") {
      std::string Escaped;
      raw_string_ostream(Escaped).write_escaped(S.Strings[0]);
      Source.erase(Name, Close);
      Source.replace(Name,
                     "[RootSignature(\"" + Escaped + "\")] void " + Own + "()");
    } else {
      Source.erase(Name, Close);
    }
    Places[Own] = Found.Subobjects.size();
    Found.Subobjects.push_back(S);
  }

  void match(Decl &D) override {
    const auto *Named = dyn_cast<NamedDecl>(&D);
    const auto Place =
        Places.find(Named && Named->getIdentifier() ? Named->getName() : "");
    if (Place == Places.end())
      return;
    Subobject &S = Found.Subobjects[Place->second];
    if (const auto *Numbers = dyn_cast<EnumDecl>(&D))
      for (const EnumConstantDecl *Number : Numbers->enumerators())
        S.Numbers.push_back(Number->getInitVal().getZExtValue());
    if (const auto *Root = D.getAttr<RootSignatureAttr>())
      serialize(*Root->getSignatureDecl(), S, D.getLocation());
  }

  void serialize(const HLSLRootSignatureDecl &Root, Subobject &S,
                 SourceLocation Where) {
    namespace rootsig = llvm::hlsl::rootsig;
    LLVMContext Context;
    Expected<mcdxbc::RootSignatureDesc> Parsed =
        rootsig::MetadataParser(
            rootsig::MetadataBuilder(Context, Root.getRootElements())
                .BuildRootSignature())
            .ParseRootSignature(to_underlying(Root.getVersion()));
    if (!Parsed)
      return fail(Where, toString(Parsed.takeError()));
    if (S.Kind == LocalRootKind)
      Parsed->Flags |= to_underlying(dxbc::RootFlags::LocalRootSignature);
    S.Strings[0] = writeRootSignature(*Parsed);
  }

  StringMap<std::string> Variables;
  /// Indexes into the subobjects, by the names that Clang sees.
  StringMap<size_t> Places;
};

} // namespace

std::unique_ptr<Hooks> createSubobjectHooks(RayFindings &Found) {
  return std::make_unique<SubobjectReader>(Found);
}

} // namespace dxstep
