// The command "vocabulary": the types, intrinsics and constants that Clang and
// dxstep's extensions declare, and the system values.

#include "api/VocabularyCommand.h"
#include "driver/views/View.h"
#include "dxil/SystemValues.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace dxstep;

static std::string printSignature(const FunctionDecl &Function) {
  PrintingPolicy Policy = Function.getASTContext().getPrintingPolicy();
  Policy.SuppressScope = true;
  SmallVector<std::string> Parameters;
  for (const ParmVarDecl *Parameter : Function.parameters()) {
    QualType Type = Parameter->getType();
    Parameters.push_back(
        (Type->isReferenceType() ? "inout " : "") +
        Type.getNonReferenceType().getUnqualifiedType().getAsString(Policy));
  }
  return Function.getReturnType().getAsString(Policy) + " " +
         Function.getNameAsString() + "(" + llvm::join(Parameters, ", ") + ")";
}

namespace {
class WordCollector : public ASTConsumer {
public:
  explicit WordCollector(std::map<std::string, api::Word> &Words)
      : Words(Words) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    for (CanQualType Type : {Context.BoolTy, Context.IntTy, Context.HalfTy,
                             Context.FloatTy, Context.DoubleTy, Context.VoidTy})
      add(QualType(Type).getAsString(Context.getPrintingPolicy()),
          api::WordKind::Type);
    collect(*Context.getTranslationUnitDecl());
  }

private:
  api::Word &add(const std::string &Name, api::WordKind Kind) {
    return Words.try_emplace(Name, api::Word{.Name = Name, .Kind = Kind})
        .first->second;
  }

  void collect(const DeclContext &Scope);

  std::map<std::string, api::Word> &Words;
};
} // namespace

void WordCollector::collect(const DeclContext &Scope) {
  for (const Decl *D : Scope.decls()) {
    if (const auto *Enum = dyn_cast<EnumDecl>(D); Enum && !Enum->isScoped())
      collect(*Enum);
    const auto *Named = dyn_cast<NamedDecl>(D);
    if (!Named || !Named->getIdentifier() || Named->getName().starts_with('_'))
      continue;
    std::string Name = Named->getName().str();
    if (const auto *Inner = dyn_cast<NamespaceDecl>(D)) {
      if (Name == "hlsl")
        collect(*Inner);
    } else if (const FunctionDecl *Function = D->getAsFunction()) {
      api::Word &Word = add(Name, api::WordKind::Intrinsic);
      // The overload on float3 says the most about the others.
      std::string Signature =
          isa<FunctionDecl>(D) ? printSignature(*Function) : "";
      if (!Signature.empty() &&
          (!Word.Signature ||
           (StringRef(Signature).contains("(float3") &&
            !StringRef(*Word.Signature).contains("(float3"))))
        Word.Signature = Signature;
    } else if (isa<TypeDecl, ClassTemplateDecl, TypeAliasTemplateDecl>(D)) {
      add(Name, api::WordKind::Type);
    } else if (isa<ValueDecl>(D)) {
      add(Name, api::WordKind::Constant);
    }
  }
}

static llvm::Expected<std::vector<api::Word>>
vocabulary(const api::SourceRequest &Request, Host &H) {
  std::map<std::string, api::Word> Words;
  if (llvm::Error E = runView(Request, H, [&](Frontend &Clang) {
        Clang.parse(std::make_unique<WordCollector>(Words));
      }))
    return std::move(E);
  std::vector<api::Word> All;
  llvm::append_range(All, llvm::make_second_range(Words));
  for (const SystemValue &Value : systemValues())
    All.push_back({.Name = Value.Name.str(), .Kind = api::WordKind::Semantic});
  return All;
}

static const RegisterCommand<api::VocabularyCommand, vocabulary> Registration;
