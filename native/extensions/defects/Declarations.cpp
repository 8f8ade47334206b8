// Declarations that Clang accepts, and lays out otherwise than DXC does:
//
//   const uint Rounds = 8;              a constant, and not part of $Globals
//   #pragma pack_matrix(row_major)      ignored
//   struct { float a; double b; }       in a buffer, b is at 4 and not at 8

#include "extensions/defects/InSource.h"
#include "extensions/language/Shapes.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace dxstep::defects {

static bool isUniform(const Decl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  return Variable &&
         Variable->getType().getAddressSpace() == LangAS::hlsl_constant;
}

static bool isConstant(const ValueDecl &D) {
  return isUniform(&D) && cast<VarDecl>(D).hasInit() &&
         D.getASTContext().getBaseElementType(D.getType()).isConstQualified();
}

/// What a resource of \p Type holds, if it is one of that class and kind.
static QualType heldBy(QualType Type, bool InCBuffer) {
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  const auto *Handle =
      Element->isHLSLResourceRecord()
          ? HLSLAttributedResourceType::findHandleTypeOnResource(Element)
          : nullptr;
  if (!Handle || !Handle->hasContainedType())
    return {};
  const auto &Kind = Handle->getAttrs();
  return (InCBuffer ? Kind.ResourceClass == llvm::dxil::ResourceClass::CBuffer
                    : Kind.RawBuffer)
             ? Handle->getContainedType()
             : QualType();
}

using Members = llvm::SmallSetVector<const ValueDecl *, 16>;

static void addFields(QualType Type, Members &To) {
  const CXXRecordDecl *Record =
      Type.isNull() ? nullptr
                    : Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return;
  for (const CXXBaseSpecifier &Base : Record->bases())
    addFields(Base.getType(), To);
  for (const FieldDecl *Field : Record->fields())
    if (To.insert(Field))
      addFields(Field->getType(), To);
}

/// All that lies in a cbuffer in use. An unused member still moves the others.
static Members inCBuffers(const LiveSource &Live) {
  Members Found;
  for (const ValueDecl *D : Live.Declarations) {
    addFields(heldBy(D->getType(), /*InCBuffer=*/true), Found);
    if (!isUniform(D) || Found.contains(D))
      continue;
    for (const Decl *Beside : D->getDeclContext()->noload_decls())
      if (isUniform(Beside) && Found.insert(cast<VarDecl>(Beside)))
        addFields(cast<VarDecl>(Beside)->getType(), Found);
  }
  return Found;
}

/// The fields of the structs in structured and byte-address buffers.
static Members inRawBuffers(const LiveSource &Live) {
  Members Found;
  for (const ValueDecl *D : Live.Declarations)
    addFields(heldBy(D->getType(), /*InCBuffer=*/false), Found);
  for (const LiveStatement &S : Live.Statements) {
    const auto *Call = dyn_cast<CXXMemberCallExpr>(S.Node);
    const CXXMethodDecl *Method = Call ? Call->getMethodDecl() : nullptr;
    const TemplateArgumentList *Given =
        Method ? Method->getTemplateSpecializationArgs() : nullptr;
    if (Given && Call->getObjectType()->isHLSLResourceRecord())
      for (const TemplateArgument &Argument : Given->asArray())
        if (Argument.getKind() == TemplateArgument::Type)
          addFields(Argument.getAsType(), Found);
  }
  return Found;
}

void findConstGlobals(const LiveSource &Live, Report Found) {
  for (const ValueDecl *D : inCBuffers(Live))
    if (isConstant(*D))
      Found(D->getLocation(), D->getName());
}

void findNamespaceGlobals(const LiveSource &Live, Report Found) {
  for (const ValueDecl *D : Live.Declarations)
    if (const auto *Variable = dyn_cast<VarDecl>(D);
        Variable && D->getDeclContext()->isNamespace() &&
        Variable->getStorageClass() != SC_Static &&
        D->getType().getAddressSpace() == LangAS::Default &&
        !D->getType()->isHLSLIntangibleType())
      Found(D->getLocation(), D->getQualifiedNameAsString());
}

void findLostDefinitions(const LiveSource &Live, Report Found) {
  for (const ValueDecl *D : Live.Declarations)
    if (const auto *Buffer = dyn_cast<HLSLBufferDecl>(D->getDeclContext());
        Buffer && llvm::none_of(Buffer->noload_decls(), isUniform))
      Found(D->getLocation(), D->getNameAsString());
}

void findIgnoredPackings(const LiveSource &Live, Report Found) {
  if (Live.Packings.empty())
    return;
  const ASTContext &AST = *Live.AST;
  Members All = inCBuffers(Live);
  All.insert_range(inRawBuffers(Live));
  for (const ValueDecl *D : All) {
    const QualType Type = AST.getBaseElementType(D->getType());
    const auto *Matrix = Type->getAs<ConstantMatrixType>();
    if (!Matrix || Type->hasAttr(attr::HLSLRowMajor) ||
        Type->hasAttr(attr::HLSLColumnMajor))
      continue;
    // A square one takes the same room either way.
    if (Matrix->getNumRows() == Matrix->getNumColumns() && isa<VarDecl>(D) &&
        !llvm::is_contained(Live.Declarations, D))
      continue;
    auto Last = llvm::find_if(llvm::reverse(Live.Packings), [&](auto &Pragma) {
      return AST.getSourceManager().isBeforeInTranslationUnit(Pragma.first,
                                                              D->getLocation());
    });
    if (Last != Live.Packings.rend() &&
        Last->second != dialect::isRowMajor(AST, Type))
      Found(Last->first, D->getName());
  }
}

void findBitFields(const LiveSource &Live, Report Found) {
  llvm::SmallPtrSet<const RecordDecl *, 4> Records;
  for (const ValueDecl *D : inCBuffers(Live))
    if (const auto *Field = dyn_cast<FieldDecl>(D);
        Field && Field->isBitField() &&
        Field->getBitWidthValue() < Live.AST->getTypeSize(Field->getType()) &&
        Records.insert(Field->getParent()).second)
      Found(D->getLocation(), D->getName());
}

/// In bits. DXC aligns a member as its widest scalar, and Clang not at all.
static uint64_t widestScalar(const ASTContext &AST, QualType Type) {
  Type = AST.getBaseElementType(Type);
  if (const RecordDecl *Record = Type->getAsRecordDecl()) {
    uint64_t Widest = 8;
    for (const FieldDecl *Field : Record->fields())
      Widest = std::max(Widest, widestScalar(AST, Field->getType()));
    return Widest;
  }
  const auto Own = dialect::Shape::of(Type);
  return AST.getTypeSize(Own ? Own->Element : Type);
}

void findMissingPadding(const LiveSource &Live, Report Found) {
  const ASTContext &AST = *Live.AST;
  llvm::SmallPtrSet<const RecordDecl *, 4> Records;
  Members Fields = inRawBuffers(Live);
  for (const LiveStatement &S : Live.Statements)
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(S.Node))
      addFields(Size->getTypeOfArgument(), Fields);
  for (const ValueDecl *D : Fields) {
    const auto &Field = *cast<FieldDecl>(D);
    const RecordDecl *Record = Field.getParent();
    const CanQualType Whole = AST.getCanonicalTagType(Record);
    const uint64_t Unit = widestScalar(AST, Field.getType());
    const uint64_t Into = AST.getFieldOffset(&Field) % Unit;
    const bool IsAskew =
        Field.isBitField() ? Into + Field.getBitWidthValue() > Unit : Into != 0;
    if ((IsAskew || AST.getTypeSize(Whole) % Unit != 0) &&
        Records.insert(Record).second)
      Found(Field.getLocation(), Record->getName());
  }
}

void findOtherIncludes(const LiveSource &Live, Report Found) {
  for (const auto &[At, File] : Live.OtherIncludes)
    Found(At, File);
}

void findEarlyDepthStencil(const LiveSource &Live, Report Found) {
  // Of an attribute that it does not know, Clang keeps only the name.
  if (Live.AST->Idents.find("earlydepthstencil") == Live.AST->Idents.end())
    return;
  for (const ValueDecl *D : Live.Declarations)
    if (const auto *Shader = D->getAttr<HLSLShaderAttr>();
        Shader && Shader->getType() == llvm::Triple::Pixel)
      Found(D->getLocation(), D->getName());
}

} // namespace dxstep::defects
