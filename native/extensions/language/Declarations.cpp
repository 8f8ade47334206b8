// Declarations that Clang refuses, or takes to mean something else:
//
//   const uint Rounds = 8;              a member of $Globals, with no value
//   namespace Fog { float Depth; }      likewise, or of the cbuffer around it
//   static const uint2 Tile = 8;        a constant, as in `float a[Tile.x]`
//   #pragma pack_matrix(row_major)      the order of the matrices after it
//   struct { half a; float b; }         b is at 4; Clang packs it at 2
//   struct { uint a : 3, b : 30; }      a bit-field never straddles two words

#include "extensions/language/Declarations.h"
#include "extensions/language/Shapes.h"
#include "frontend/Diagnostics.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/SemaHLSL.h"

namespace dxstep::dialect {

namespace {

struct PackingPragma : PragmaHandler {
  PackingPragma() : PragmaHandler("pack_matrix") {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Name) override {
    Token Open, Order;
    PP.Lex(Open);
    if (Open.is(tok::l_paren))
      PP.Lex(Order);
    if (Open.is(tok::l_paren) &&
        Order.isOneOf(tok::kw_row_major, tok::kw_column_major))
      Current->Packings.emplace_back(Name.getLocation(),
                                     Order.is(tok::kw_row_major));
    else
      warnAt(PP.getDiagnostics(), Name.getLocation(),
             "#pragma pack_matrix takes (row_major) or (column_major)");
  }
};

} // namespace

void addPackingPragma(Preprocessor &PP) {
  PP.AddPragmaHandler(new PackingPragma);
}

/// The order that is written in \p Specifiers, or else the last pragma's.
static std::optional<bool> orderFor(const Sema &S, const DeclSpec &Specifiers,
                                    QualType Type) {
  if (Specifiers.getAttributes().hasAttribute(ParsedAttr::AT_HLSLRowMajor))
    return true;
  if (Specifiers.getAttributes().hasAttribute(ParsedAttr::AT_HLSLColumnMajor))
    return false;
  const QualType Matrix = S.Context.getBaseElementType(Type);
  if (Specifiers.getStorageClassSpec() != DeclSpec::SCS_typedef &&
      !Matrix->hasAttr(attr::HLSLRowMajor) &&
      !Matrix->hasAttr(attr::HLSLColumnMajor))
    for (auto [At, RowMajor] : llvm::reverse(Current->Packings))
      if (S.SourceMgr.isBeforeInTranslationUnit(At, Specifiers.getEndLoc()))
        return RowMajor;
  return std::nullopt;
}

/// Clang would look for the place where an attribute of \p New is written,
/// unless a typedef hides it. That has the old type's name.
static void replaceType(Sema &S, DeclSpec &Specifiers, QualType New) {
  ASTContext &Context = S.Context;
  const QualType Old = Sema::GetTypeFromParser(Specifiers.getRepAsType());
  if (New == Old)
    return;
  const SourceLocation At = Specifiers.getEndLoc();
  const QualType Alias = Context.getTypeDeclType(
      ElaboratedTypeKeyword::None, /*Qualifier=*/std::nullopt,
      TypedefDecl::Create(
          Context, Context.getTranslationUnitDecl(), At, At,
          &Context.Idents.get(Old.getAsString(S.getPrintingPolicy())),
          Context.getTrivialTypeSourceInfo(New, At)));
  Specifiers.UpdateTypeRep(
      S.CreateParsedType(Alias, Context.getTrivialTypeSourceInfo(Alias, At)));
}

TypeSourceInfo *typeOfDeclarator(Sema &S, Declarator &D) {
  DeclSpec &Specifiers = D.getMutableDeclSpec();
  if (Specifiers.getTypeSpecType() != TST_typename ||
      !Specifiers.getRepAsType() ||
      !llvm::is_contained({DeclaratorContext::File, DeclaratorContext::Member,
                           DeclaratorContext::Prototype},
                          D.getContext()))
    return stock::typeOfDeclarator(S, D);
  const QualType Type = Sema::GetTypeFromParser(Specifiers.getRepAsType());
  // Clang applies a written order itself, unless the type names an array.
  const bool IsWritten =
      llvm::any_of(Specifiers.getAttributes(), [](const ParsedAttr &A) {
        return A.getKind() == ParsedAttr::AT_HLSLRowMajor ||
               A.getKind() == ParsedAttr::AT_HLSLColumnMajor;
      });
  if (Type->getBaseElementTypeUnsafe()->isConstantMatrixType() &&
      (!IsWritten || Type->isArrayType()))
    if (std::optional<bool> RowMajor = orderFor(S, Specifiers, Type))
      replaceType(S, Specifiers, withOrder(S.Context, Type, *RowMajor));
  return stock::typeOfDeclarator(S, D);
}

void finishFields(Sema &S, Scope *In, SourceLocation At, Decl *Tag,
                  ArrayRef<Decl *> Fields, SourceLocation Open,
                  SourceLocation Close,
                  const ParsedAttributesView &Attributes) {
  auto *Record = dyn_cast<RecordDecl>(Tag);
  if (Record && isUsers(*Record)) {
    Record->dropAttr<PackedAttr>();
    if (llvm::any_of(Record->fields(), std::mem_fn(&FieldDecl::isBitField)))
      Record->addAttr(MSStructAttr::CreateImplicit(S.Context));
    // Clang makes no ConstantBuffer<T> of a class.
    if (Record->isClass())
      Record->setTagKind(TagTypeKind::Struct);
  }
  stock::finishFields(S, In, At, Tag, Fields, Open, Close, Attributes);
}

static bool isInBuffer(const Decl &D) {
  const DeclContext *Scope = D.getDeclContext();
  while (Scope->isNamespace())
    Scope = Scope->getParent();
  return isa<HLSLBufferDecl>(Scope);
}

void declareVariable(SemaHLSL &S, VarDecl *Variable) {
  DeclContext *Scope = Variable->getDeclContext();
  if (!Scope->isNamespace() || !isUsers(*Variable) || isInBuffer(*Variable) ||
      Variable->getType()->isHLSLIntangibleType())
    return stock::declareVariable(S, Variable);
  Variable->setDeclContext(Variable->getTranslationUnitDecl());
  stock::declareVariable(S, Variable);
  Variable->setDeclContext(Scope);
}

/// Whether the application gives \p Variable its value.
static bool isUniform(const VarDecl &Variable) {
  const LangAS Space = Variable.getType().getAddressSpace();
  return Space == LangAS::hlsl_constant ||
         (Space == LangAS::Default && isInBuffer(Variable) &&
          Variable.getStorageClass() != SC_Static);
}

/// Lets a float or a vector stand in the size of an array, as an integer may.
static void markIfConstant(VarDecl &Variable) {
  const std::optional<Shape> Own = Shape::of(Variable.getType());
  if (Own && !Own->isMatrix() && !Own->Element->isBooleanType() &&
      Variable.getType().isConstQualified() &&
      Variable.hasConstantInitialization())
    Variable.setConstexpr(true);
}

void addInitializer(Sema &S, Decl *D, Expr *Value, bool Direct) {
  auto *Variable = dyn_cast_or_null<VarDecl>(D);
  if (Variable && !Direct)
    Value = reshape(S, Value, Variable->getType());
  // C++ lets only an integer have its value inside a struct, unless inline.
  if (Variable && isUsers(*Variable) && Variable->isStaticDataMember() &&
      !Variable->isOutOfLine() && !Variable->getType()->isIntegerType())
    Variable->setImplicitlyInline();
  stock::addInitializer(S, D, Value, Direct);
  if (!Variable || !Variable->hasInit() || Variable->isInvalidDecl() ||
      !isUsers(*Variable))
    return;
  if (!isUniform(*Variable))
    return markIfConstant(*Variable);
  warnAt(
      S.Diags, Variable->getLocation(),
      "the initializer of '" + Variable->getName() +
          "' is ignored: a global that is not static is read from a cbuffer");
  Variable->setInit(nullptr);
}

bool leaveUninitialized(SemaHLSL &S, VarDecl *Variable) {
  const QualType Type = Variable->getType();
  return stock::leaveUninitialized(S, Variable) ||
         (Type.isConstQualified() &&
          Shape::of(S.getASTContext().getBaseElementType(Type)));
}

bool isTypedElement(SemaHLSL &S, QualType Type) {
  const ASTContext &Context = S.getASTContext();
  const std::optional<Shape> Own =
      Type.isNull() ? std::nullopt : Shape::of(Type);
  return stock::isTypedElement(S, Own && Own->Element->isBooleanType()
                                      ? Own->with(Context.IntTy).type(Context)
                                      : Type);
}

/// Clang takes an instance of a template that it has not made yet for unfit.
ExprResult buildTypeTrait(Sema &S, TypeTrait Trait, SourceLocation At,
                          ArrayRef<TypeSourceInfo *> Types,
                          SourceLocation End) {
  if (Trait == UTT_IsConstantBufferElementCompatible)
    if (const TagDecl *Tag = Types.front()->getType()->getAsTagDecl();
        Tag && !Tag->isDependentType())
      S.isCompleteType(Tag->getLocation(), Types.front()->getType());
  return stock::buildTypeTrait(S, Trait, At, Types, End);
}

/// Lists the members of \p Scope as \p Buffer's own. They keep their names.
static void adoptMembers(HLSLBufferDecl &Buffer, NamespaceDecl &Scope) {
  for (Decl *D : llvm::to_vector(Scope.decls())) {
    if (auto *Inner = dyn_cast<NamespaceDecl>(D))
      adoptMembers(Buffer, *Inner);
    if (!isa<VarDecl, FunctionDecl>(D))
      continue;
    Scope.removeDecl(D);
    D->setLexicalDeclContext(&Buffer);
    Buffer.addDecl(D);
  }
}

OpaquePtr<DeclGroupRef> parseDeclaration(Parser &P, ParsedAttributes &Outer,
                                         ParsedAttributes &Inner,
                                         ParsingDeclSpec *Specifiers) {
  Sema &S = P.getActions();
  const SourceLocation At = P.getCurToken().getLocation();
  const auto Group = stock::parseDeclaration(P, Outer, Inner, Specifiers);
  auto *Buffer = dyn_cast<HLSLBufferDecl>(S.CurContext);
  if (!Buffer || !Group ||
      llvm::any_of(Group.get(), llvm::IsaPred<HLSLBufferDecl>))
    return Group;
  for (Decl *D : Group.get())
    if (auto *Scope = dyn_cast<NamespaceDecl>(D))
      adoptMembers(*Buffer, *Scope);
  // The parser only checks the group, and would refuse a typedef or an enum.
  return S.ConvertDeclToDeclGroup(EmptyDecl::Create(S.Context, Buffer, At));
}

} // namespace dxstep::dialect
