// Reads from each resource's declaration what Clang's IR will not say: the
// exact kind, the number of samples, globallycoherent, unorm and snorm.

#include "extensions/resources/Classes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/HLSLResource.h"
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
    for (const auto &[Name, Variables] : ByName)
      for (const VarDecl *Variable : Variables)
        read(*Variable, Variables.size() == 1 ? Name.str() : keyOf(*Variable));
  }

private:
  void visit(const DeclContext &Scope) {
    for (const Decl *D : Scope.noload_decls()) {
      if (const auto *Template = dyn_cast<ClassTemplateDecl>(D))
        D = Template->getTemplatedDecl();
      if (const auto *Variable = dyn_cast<VarDecl>(D)) {
        if (!D->isInvalidDecl() && Variable->getType()
                                       ->getBaseElementTypeUnsafe()
                                       ->isHLSLResourceRecord())
          ByName[Variable->getName()].push_back(Variable);
      } else if (const auto *Field = dyn_cast<FieldDecl>(D)) {
        Fields[D->getLocation()] = Field;
      } else if (isa<NamespaceDecl, HLSLBufferDecl, RecordDecl>(D)) {
        visit(*cast<DeclContext>(D));
      }
    }
  }

  static std::string keyOf(const VarDecl &Variable) {
    const clang::hlsl::ResourceBindingAttrs Binding(&Variable);
    if (Binding.isExplicit())
      return distinctName(Variable.getName(), /*IsImplicit=*/false,
                          Binding.getSpace(), Binding.getSlot());
    unsigned Order = 0;
    if (Binding.hasImplicitOrderID())
      Order = Binding.getImplicitOrderID();
    else if (const auto *Create =
                 dyn_cast_or_null<CallExpr>(Variable.getInit());
             Create && Create->getNumArgs() > 0)
      if (const auto *First = dyn_cast<IntegerLiteral>(Create->getArg(0)))
        Order = First->getValue().getZExtValue();
    return distinctName(Variable.getName(), /*IsImplicit=*/true, Order,
                        Binding.getSpace());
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

  void read(const VarDecl &Variable, StringRef Key) {
    const Type *Ty = Variable.getType()->getBaseElementTypeUnsafe();
    const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
    ResourceTraits Found;
    // Clang declares a variable for each resource in a struct, at its field.
    const DeclaratorDecl *Written = Fields.lookup(Variable.getLocation());
    if (!Written || !Variable.isImplicit())
      Written = &Variable;
    readModifiers(*Written, Written->getType(), Found);

    using enum ResourceKind;
    if (Record->getName() == "SamplerComparisonState")
      Found.Kind = Sampler;
    else if (const auto *Class = findResourceClass(Record->getName());
             Class &&
             llvm::is_contained({Texture1DArray, TextureCubeArray, Texture2DMS,
                                 Texture2DMSArray, FeedbackTexture2D,
                                 FeedbackTexture2DArray},
                                Class->Kind))
      Found.Kind = Class->Kind;
    if (Found.Kind == Texture2DMS || Found.Kind == Texture2DMSArray)
      Found.Samples = cast<ClassTemplateSpecializationDecl>(Record)
                          ->getTemplateArgs()[1]
                          .getAsIntegral()
                          .getZExtValue();

    if (Found.Kind != Invalid || Found.hasModifiers())
      Traits[Key] = Found;
  }

  const SourceManager &Sources;
  TraitsByName &Traits;
  NormList Norms;
  llvm::StringMap<SmallVector<const VarDecl *, 1>> ByName;
  llvm::DenseMap<SourceLocation, const FieldDecl *> Fields;
};

} // namespace

std::unique_ptr<ASTConsumer> createResourceConsumer(Preprocessor &PP,
                                                    TraitsByName &Traits) {
  return std::make_unique<ResourceConsumer>(PP, Traits);
}

} // namespace dxstep
