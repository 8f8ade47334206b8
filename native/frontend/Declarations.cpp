// Records the declarations of resources and cbuffer members from Clang's AST.

#include "frontend/Declarations.h"
#include "frontend/RawTypes.h"
#include "frontend/Types.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace dxstep;

namespace {
class DeclarationFinder {
public:
  explicit DeclarationFinder(ASTContext &AST)
      : AST(AST), Constants(AST, /*IsPlaced=*/false),
        Elements(AST, /*IsPlaced=*/true) {}

  std::vector<api::Declaration> find();

private:
  void visit(const DeclContext &Scope);
  void addResource(const VarDecl &Variable);
  void addBuffer(const HLSLBufferDecl &Buffer);
  void addElement(QualType Ty, api::Declaration &Entry);
  std::string spellResource(const VarDecl &Variable, QualType Ty) const;

  ASTContext &AST;
  TypeDescriber Constants, Elements;
  std::vector<api::Declaration> Resources;
  /// Each byte-address buffer, with its place in Resources.
  std::vector<std::pair<const VarDecl *, size_t>> RawBuffers;
  std::vector<const FunctionDecl *> Functions;
};

class DeclarationRecorder : public ASTConsumer {
public:
  explicit DeclarationRecorder(Host &H) : H(H) {}

  void HandleTranslationUnit(ASTContext &AST) override {
    if (!AST.getDiagnostics().hasErrorOccurred())
      H.writeFile(
          DeclarationsFile,
          llvm::formatv("{0}", api::encode(DeclarationFinder(AST).find()))
              .str());
  }

private:
  Host &H;
};
} // namespace

static std::optional<unsigned> findPinnedOffset(const VarDecl &Variable) {
  if (auto *Offset = Variable.getAttr<HLSLPackOffsetAttr>())
    return Offset->getOffsetInBytes();
  for (const auto *Binding : Variable.specific_attrs<HLSLResourceBindingAttr>())
    if (Binding->hasRegisterSlot() &&
        Binding->getRegisterType() == HLSLResourceBindingAttr::RegisterType::C)
      return Binding->getSlotNumber() * 16;
  return std::nullopt;
}

void DeclarationFinder::addBuffer(const HLSLBufferDecl &Buffer) {
  std::vector<std::pair<unsigned, api::DeclaredMember>> Members;
  for (const Decl *D : Buffer.buffer_decls()) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable ||
        Variable->getType().getAddressSpace() != LangAS::hlsl_constant)
      continue;
    std::optional<api::DeclaredMember> Entry =
        Constants.describeMember(*Variable, Variable->getType());
    if (!Entry)
      continue;
    std::optional<unsigned> Offset = Buffer.hasValidPackoffset()
                                         ? findPinnedOffset(*Variable)
                                         : std::nullopt;
    Entry->Pinned = Offset.has_value();
    Members.emplace_back(Offset.value_or(UINT_MAX), std::move(*Entry));
  }
  // The order in which code generation lays them out.
  llvm::stable_sort(Members, llvm::less_first());

  api::Declaration Entry{Constants.locate(Buffer.getLocation())};
  Entry.Name = Buffer.getName();
  Entry.Class = Buffer.isCBuffer() ? api::ResourceClass::CBuffer
                                   : api::ResourceClass::SRV;
  Entry.Type = Buffer.isCBuffer() ? "cbuffer" : "tbuffer";
  Entry.Members.emplace();
  for (auto &[Offset, Member] : Members)
    Entry.Members->push_back(std::move(Member));
  Resources.push_back(std::move(Entry));
}

/// The source's own words if they name the class and its arguments, since
/// unorm and snorm leave no trace in the type.
std::string DeclarationFinder::spellResource(const VarDecl &Variable,
                                             QualType Ty) const {
  std::string Name = Constants.spell(Ty);
  if (Name == "__AccelerationStructure")
    return "RaytracingAccelerationStructure";
  const auto *Template =
      dyn_cast<ClassTemplateSpecializationDecl>(Ty->getAsCXXRecordDecl());
  if (!Template ||
      Template->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return Name;
  if (Variable.getTypeSourceInfo() && !Variable.isImplicit()) {
    TypeLoc Place = Variable.getTypeSourceInfo()->getTypeLoc();
    while (const auto Array = Place.getAs<ArrayTypeLoc>())
      Place = Array.getElementLoc();
    const StringRef Written = Lexer::getSourceText(
        CharSourceRange::getTokenRange(Place.getSourceRange()),
        AST.getSourceManager(), AST.getLangOpts());
    if (Written.starts_with(Name + "<") && Written.ends_with(">") &&
        Written.count('<') == Written.count('>') &&
        Written.find_first_of("/\\\r\n") == StringRef::npos)
      return Written.str();
  }
  return Name + "<" +
         Constants.spell(Template->getTemplateArgs()[0].getAsType()) + ">";
}

void DeclarationFinder::addElement(QualType Ty, api::Declaration &Entry) {
  if (std::optional<api::DeclaredType> Element = Elements.describeType(Ty)) {
    if (!Entry.Elements)
      Entry.Elements.emplace();
    Entry.Elements->push_back(std::move(*Element));
  }
}

void DeclarationFinder::addResource(const VarDecl &Variable) {
  QualType Ty = AST.getBaseElementType(Variable.getType());
  if (!Ty->isHLSLResourceRecord())
    return;
  // A hidden variable stands for a heap's subscript, and is marked with it.
  const auto *Index =
      Variable.isImplicit() ? Variable.getAttr<AnnotateAttr>() : nullptr;
  api::Declaration Entry{
      Constants.locate(Index ? Index->getLocation() : Variable.getLocation())};
  Entry.Name = Variable.getName();
  Entry.Type = spellResource(Variable, Ty);
  if (Index)
    Entry.Index = Index->getAnnotation().str();

  if (const auto *Handle = HLSLAttributedResourceType::findHandleTypeOnResource(
          Ty.getTypePtr())) {
    // The schema has the classes in LLVM's order.
    const auto Class = api::ResourceClass(Handle->getAttrs().ResourceClass);
    if (!Index && Variable.getStorageClass() != SC_Static)
      Entry.Class = Class;
    const QualType Held = Handle->getContainedType();
    if (Held.isNull() || Held->isChar8Type()) {
      if (Handle->getAttrs().RawBuffer)
        RawBuffers.emplace_back(&Variable, Resources.size());
    } else if (Class == api::ResourceClass::CBuffer) {
      Entry.Whole = Constants.describeMember(Variable, Held);
    } else if (Handle->getAttrs().RawBuffer) {
      addElement(Held, Entry);
    }
  }
  Resources.push_back(std::move(Entry));
}

void DeclarationFinder::visit(const DeclContext &Scope) {
  for (const Decl *D : Scope.noload_decls()) {
    if (const auto *Buffer = dyn_cast<HLSLBufferDecl>(D))
      addBuffer(*Buffer);
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      addResource(*Variable);
    else if (isa<NamespaceDecl, HLSLBufferDecl, ExportDecl>(D))
      visit(*cast<DeclContext>(D));
    else if (const auto *Function = dyn_cast<FunctionDecl>(D);
             Function && Function->doesThisDeclarationHaveABody() &&
             !AST.getSourceManager().isInSystemHeader(Function->getLocation()))
      Functions.push_back(Function);
  }
}

std::vector<api::Declaration> DeclarationFinder::find() {
  visit(*AST.getTranslationUnitDecl());
  if (!RawBuffers.empty()) {
    const RawTypes Types = findRawTypes(Functions);
    for (auto [Variable, Place] : RawBuffers)
      for (const Type *Ty : Types.lookup(Variable))
        addElement(QualType(Ty, 0), Resources[Place]);
  }
  return std::move(Resources);
}

std::unique_ptr<ASTConsumer> dxstep::recordDeclarations(Host &H) {
  return std::make_unique<DeclarationRecorder>(H);
}
