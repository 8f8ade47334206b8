// Reads from each resource's declaration what Clang's IR will not say: the
// exact kind, the number of samples, globallycoherent, unorm and snorm.

#include "extensions/resources/Classes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;
using llvm::dxil::ResourceKind;

namespace dxstep {

using Normalized = ResourceTraits::Normalized;
using NormList = std::vector<std::pair<SourceLocation, Normalized>>;

namespace {

/// unorm and snorm are empty macros, because a type that kept them would differ
/// from the same type without. Only their places are noted.
class NormFinder : public PPCallbacks {
public:
  explicit NormFinder(NormList &Found) : Found(Found) {}

  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (Name.getIdentifierInfo()->isStr("unorm"))
      Found.emplace_back(Name.getLocation(), Normalized::Unsigned);
    else if (Name.getIdentifierInfo()->isStr("snorm"))
      Found.emplace_back(Name.getLocation(), Normalized::Signed);
  }

private:
  NormList &Found;
};

class ResourceConsumer : public SemaConsumer {
public:
  ResourceConsumer(Preprocessor &PP, TraitsByName &Traits)
      : Sources(PP.getSourceManager()), Traits(Traits) {
    PP.addPPCallbacks(std::make_unique<NormFinder>(Norms));
  }

  void InitializeSema(Sema &S) override { addResourceClasses(S); }

  void HandleTranslationUnit(ASTContext &AST) override {
    visit(*AST.getTranslationUnitDecl());
  }

private:
  void visit(const DeclContext &Scope) {
    for (const Decl *D : Scope.decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        read(*Variable);
      else if (isa<NamespaceDecl, HLSLBufferDecl>(D))
        visit(*cast<DeclContext>(D));
  }

  Normalized normWithin(const NamedDecl &D) const {
    const SourceLocation Begin = Sources.getExpansionLoc(D.getBeginLoc());
    const SourceLocation End = Sources.getExpansionLoc(D.getLocation());
    if (Begin.isValid() && End.isValid())
      for (auto [Where, Norm] : Norms)
        if (Sources.isPointWithin(Sources.getExpansionLoc(Where), Begin, End))
          return Norm;
    return Normalized::No;
  }

  /// Looks at \p D, then at the typedefs of its type and of its element's.
  void readModifiers(const NamedDecl &D, QualType Ty,
                     ResourceTraits &Found) const {
    if (const auto *Mark = D.getAttr<UnusedAttr>())
      Found.GloballyCoherent |= Sources.isInSystemMacro(Mark->getLocation());
    if (Found.Norm == Normalized::No)
      Found.Norm = normWithin(D);

    Ty = D.getASTContext().getBaseElementType(Ty);
    if (const auto *Instance = Ty->getAs<TemplateSpecializationType>();
        Instance && !Ty->getAs<TypedefType>() && Ty->isRecordType() &&
        !Instance->template_arguments().empty())
      Ty = Instance->template_arguments().front().getAsType();
    if (const auto *Alias = Ty->getAs<TypedefType>())
      readModifiers(*Alias->getDecl(), Alias->desugar(), Found);
  }

  void read(const VarDecl &Variable) {
    const Type *Ty = Variable.getType()->getBaseElementTypeUnsafe();
    if (Variable.isInvalidDecl() || !Ty->isHLSLResourceRecord())
      return;
    const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
    ResourceTraits Found;
    readModifiers(Variable, Variable.getType(), Found);

    using enum ResourceKind;
    if (Record->getName() == "SamplerComparisonState")
      Found.Kind = Sampler;
    else if (const auto *Class = findResourceClass(Record->getName());
             Class && llvm::is_contained({Texture1DArray, TextureCubeArray,
                                          Texture2DMS, Texture2DMSArray},
                                         Class->Kind))
      Found.Kind = Class->Kind;
    if (Found.Kind == Texture2DMS || Found.Kind == Texture2DMSArray)
      Found.Samples = cast<ClassTemplateSpecializationDecl>(Record)
                          ->getTemplateArgs()[1]
                          .getAsIntegral()
                          .getZExtValue();

    if (Found.Kind != Invalid || Found.GloballyCoherent ||
        Found.Norm != Normalized::No)
      Traits[Variable.getName()] = Found;
  }

  const SourceManager &Sources;
  TraitsByName &Traits;
  NormList Norms;
};

} // namespace

std::unique_ptr<ASTConsumer> createResourceConsumer(Preprocessor &PP,
                                                    TraitsByName &Traits) {
  return std::make_unique<ResourceConsumer>(PP, Traits);
}

} // namespace dxstep
