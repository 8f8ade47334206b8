// Records the declarations of resources and cbuffer members from Clang's AST.

#include "frontend/Declarations.h"
#include "api/Declarations.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/MatrixUtils.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace dxstep;

using MemberList = std::vector<api::DeclaredMember>;

namespace {
class DeclarationRecorder : public ASTConsumer {
public:
  explicit DeclarationRecorder(Host &H) : H(H) {}
  void HandleTranslationUnit(ASTContext &Context) override;

private:
  void visit(const DeclContext &Scope);
  void addResource(const VarDecl &Variable);
  void addBuffer(const HLSLBufferDecl &Buffer);
  void addFields(const CXXRecordDecl &Record, MemberList &Fields);
  std::optional<api::DeclaredType> describeType(QualType Ty);
  std::optional<api::DeclaredMember> describeMember(const ValueDecl &D,
                                                    QualType Ty);
  std::string spell(QualType Ty) const;
  api::Declared locate(SourceLocation At) const;

  Host &H;
  ASTContext *AST = nullptr;
  std::vector<api::Declaration> Resources;
  /// Structs nested in pairs double with each level, so their fields are
  /// counted. No cbuffer that a device accepts holds more.
  int FieldsLeft = 1 << 15;
};
} // namespace

api::Declared DeclarationRecorder::locate(SourceLocation At) const {
  const SourceManager &Sources = AST->getSourceManager();
  PresumedLoc Place = Sources.getPresumedLoc(At);
  if (Place.isInvalid())
    return {};
  return {
      .File =
          llvm::sys::path::remove_leading_dotslash(Place.getFilename()).str(),
      .Line = Place.getLine()};
}

/// As people write it: float3 for vector<float, 3>.
std::string DeclarationRecorder::spell(QualType Ty) const {
  if (const auto *Vector = Ty->getAs<VectorType>())
    return spell(Vector->getElementType()) +
           std::to_string(Vector->getNumElements());
  if (const auto *Matrix = Ty->getAs<ConstantMatrixType>())
    return llvm::formatv("{0}{1}x{2}", spell(Matrix->getElementType()),
                         Matrix->getNumRows(), Matrix->getNumColumns());
  if (const TagDecl *Tag = Ty->getAsTagDecl()) {
    const TypedefNameDecl *Alias = Tag->getTypedefNameForAnonDecl();
    StringRef Name = Alias ? Alias->getName() : Tag->getName();
    return Name.empty() ? "struct" : Name.str();
  }
  QualType Scalar(Ty.getCanonicalType().getTypePtr(), 0);
  if (Scalar == AST->UnsignedIntTy)
    return "uint";
  if (Scalar->isIntegerType() && AST->getTypeSize(Scalar) != 32 &&
      !Scalar->isBooleanType())
    return llvm::formatv("{0}int{1}_t",
                         Scalar->isUnsignedIntegerType() ? "u" : "",
                         AST->getTypeSize(Scalar));
  return Scalar.getAsString(AST->getPrintingPolicy());
}

void DeclarationRecorder::addFields(const CXXRecordDecl &Record,
                                    MemberList &Fields) {
  if (!Record.hasDefinition())
    return;
  for (const CXXBaseSpecifier &Base : Record.bases())
    if (const CXXRecordDecl *Parent = Base.getType()->getAsCXXRecordDecl())
      addFields(*Parent, Fields);
  for (const FieldDecl *Field : Record.fields())
    if (--FieldsLeft >= 0)
      if (auto Entry = describeMember(*Field, Field->getType())) {
        // Stock Clang gives each bit-field a word of a cbuffer.
        Entry->SharesWord =
            Record.isMsStruct(*AST) && Field->isBitField() &&
            (Field->isZeroLengthBitField() ||
             AST->getFieldOffset(Field) % AST->getTypeSize(Field->getType()));
        Fields.push_back(std::move(*Entry));
      }
}

/// Nothing for a type that takes no bytes.
std::optional<api::DeclaredType>
DeclarationRecorder::describeType(QualType Ty) {
  if (Ty->isHLSLResourceRecord() || Ty->isHLSLBuiltinIntangibleType() ||
      Ty->isIncompleteArrayType())
    return std::nullopt;
  if (const ConstantArrayType *Array = AST->getAsConstantArrayType(Ty)) {
    std::optional<api::DeclaredType> Element =
        describeType(Array->getElementType());
    if (!Element || Array->isZeroSize())
      return std::nullopt;
    return api::DeclaredType{
        .Element = std::make_shared<api::DeclaredType>(std::move(*Element))};
  }

  api::DeclaredType Entry{.Type = spell(Ty)};
  if (const auto *Matrix = Ty->getAs<ConstantMatrixType>()) {
    Entry.RowMajor = isMatrixRowMajor(AST->getLangOpts(), Ty);
    Entry.Scalar = spell(Matrix->getElementType());
  } else if (const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl()) {
    MemberList Fields;
    addFields(*Record, Fields);
    if (Fields.empty())
      return std::nullopt;
    Entry.Members = std::move(Fields);
  }
  return Entry;
}

std::optional<api::DeclaredMember>
DeclarationRecorder::describeMember(const ValueDecl &D, QualType Ty) {
  std::optional<api::DeclaredType> Type = describeType(Ty);
  if (!Type)
    return std::nullopt;
  api::DeclaredMember Entry{std::move(*Type), locate(D.getLocation())};
  Entry.Name =
      isa<FieldDecl>(D) ? D.getNameAsString() : D.getQualifiedNameAsString();
  return Entry;
}

static std::optional<unsigned> findPinnedOffset(const VarDecl &Variable) {
  if (auto *Offset = Variable.getAttr<HLSLPackOffsetAttr>())
    return Offset->getOffsetInBytes();
  for (const auto *Binding : Variable.specific_attrs<HLSLResourceBindingAttr>())
    if (Binding->hasRegisterSlot() &&
        Binding->getRegisterType() == HLSLResourceBindingAttr::RegisterType::C)
      return Binding->getSlotNumber() * 16;
  return std::nullopt;
}

void DeclarationRecorder::addBuffer(const HLSLBufferDecl &Buffer) {
  std::vector<std::pair<unsigned, api::DeclaredMember>> Members;
  for (const Decl *D : Buffer.buffer_decls()) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable ||
        Variable->getType().getAddressSpace() != LangAS::hlsl_constant)
      continue;
    std::optional<api::DeclaredMember> Entry =
        describeMember(*Variable, Variable->getType());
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

  api::Declaration Entry{locate(Buffer.getLocation())};
  Entry.Name = Buffer.getName();
  Entry.Members.emplace();
  for (auto &[Offset, Member] : Members)
    Entry.Members->push_back(std::move(Member));
  Resources.push_back(std::move(Entry));
}

void DeclarationRecorder::addResource(const VarDecl &Variable) {
  QualType Ty = AST->getBaseElementType(Variable.getType());
  if (!Ty->isHLSLResourceRecord())
    return;
  // A hidden variable stands for a heap's subscript, and is marked with it.
  const auto *Index =
      Variable.isImplicit() ? Variable.getAttr<AnnotateAttr>() : nullptr;
  api::Declaration Entry{
      locate(Index ? Index->getLocation() : Variable.getLocation())};
  Entry.Name = Variable.getName();
  if (Index) {
    std::string Type = spell(Ty);
    if (const auto *Template =
            dyn_cast<ClassTemplateSpecializationDecl>(Ty->getAsCXXRecordDecl());
        Template &&
        Template->getTemplateArgs()[0].getKind() == TemplateArgument::Type)
      Type += "<" + spell(Template->getTemplateArgs()[0].getAsType()) + ">";
    Entry.Subscript = {.Type = Type, .Index = Index->getAnnotation().str()};
  }

  const auto *Handle =
      HLSLAttributedResourceType::findHandleTypeOnResource(Ty.getTypePtr());
  if (Handle && Handle->hasContainedType() &&
      Handle->getAttrs().ResourceClass == llvm::dxil::ResourceClass::CBuffer)
    Entry.Whole = describeMember(Variable, Handle->getContainedType());
  Resources.push_back(std::move(Entry));
}

void DeclarationRecorder::visit(const DeclContext &Scope) {
  for (const Decl *D : Scope.noload_decls()) {
    if (const auto *Buffer = dyn_cast<HLSLBufferDecl>(D))
      addBuffer(*Buffer);
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      addResource(*Variable);
    else if (isa<NamespaceDecl, HLSLBufferDecl, ExportDecl>(D))
      visit(*cast<DeclContext>(D));
  }
}

void DeclarationRecorder::HandleTranslationUnit(ASTContext &Context) {
  if (Context.getDiagnostics().hasErrorOccurred())
    return;
  AST = &Context;
  visit(*Context.getTranslationUnitDecl());
  H.writeFile(DeclarationsFile,
              llvm::formatv("{0}", api::encode(Resources)).str());
}

std::unique_ptr<ASTConsumer> dxstep::recordDeclarations(Host &H) {
  return std::make_unique<DeclarationRecorder>(H);
}
