// Clang finds a member in a cbuffer's layout by its number in the struct. That
// fails for a struct with a base, bit-fields or members that take no room. Such
// a struct is laid out, and read, as a plain one that stands in for it:
//
//   struct B : A { uint x : 3, y : 5; }    struct B { float a; uint x; }
//   b.y                                    (b.x << 24) >> 27

#include "extensions/language/ConstantBuffers.h"
#include "extensions/language/Expressions.h"
#include "extensions/language/Records.h"
#include "extensions/language/Shapes.h"
#include "frontend/Diagnostics.h"

namespace dxstep::dialect {

static bool takesRoom(QualType Type) {
  const CXXRecordDecl *Record = recordIn(Type);
  if (!Record || Type->getBaseElementTypeUnsafe()->isHLSLResourceRecord())
    return !Type->isHLSLIntangibleType();
  return llvm::any_of(allFields(*Record), [](const FieldDecl *F) {
    return takesRoom(F->getType());
  });
}

/// Where in its word the bit-field \p Field begins.
static unsigned firstBit(const FieldDecl &Field) {
  const ASTContext &Context = Field.getASTContext();
  return Context.getFieldOffset(&Field) % Context.getTypeSize(Field.getType());
}

static bool beginsMember(const FieldDecl *Field) {
  return Field->isBitField()
             ? !Field->isZeroLengthBitField() && firstBit(*Field) == 0
             : takesRoom(Field->getType());
}

/// Null if \p Record needs none.
static CXXRecordDecl *standIn(const CXXRecordDecl &Record) {
  if (auto Known = Current->StandIns.find(&Record);
      Known != Current->StandIns.end())
    return Known->second;
  if (!Record.getNumBases() &&
      llvm::all_of(Record.fields(), [](const FieldDecl *F) {
        return !F->isBitField() && beginsMember(F);
      }))
    return Current->StandIns[&Record] = nullptr;

  const ASTContext &Context = Record.getASTContext();
  CXXRecordDecl *Plain = makePlainStruct(Record, [&](const FieldDecl &Field) {
    const QualType Type = Field.getType().getUnqualifiedType();
    if (!beginsMember(&Field))
      return QualType();
    return Field.isBitField()
               ? Context.getIntTypeForBitwidth(Context.getTypeSize(Type),
                                               /*Signed=*/false)
               : Type;
  });
  return Current->StandIns[&Record] = Plain;
}

llvm::StructType *layOutStruct(void *Builder, const RecordType *Record,
                               const void *Offsets) {
  const CXXRecordDecl &Own = *recordIn(QualType(Record, 0));
  // An implicit struct is that of a whole cbuffer, and Offsets is about it.
  if (const CXXRecordDecl *Plain = Own.isImplicit() ? nullptr : standIn(Own))
    Record = cast<RecordType>(
        Own.getASTContext().getCanonicalTagType(Plain).getTypePtr());
  return stock::layOutStruct(Builder, Record, Offsets);
}

static Expr *extractBits(ASTContext &Context, Expr *Word,
                         const FieldDecl &Field) {
  const unsigned Size = Context.getTypeSize(Field.getType());
  const QualType Type = Context.getIntTypeForBitwidth(
      Size, Field.getType()->isSignedIntegerOrEnumerationType());
  Expr *Value = convert(Context, Word, Type);
  const unsigned Rest = Size - Field.getBitWidthValue();
  for (auto [Op, Count] :
       {std::pair(BO_Shl, Rest - firstBit(Field)), std::pair(BO_Shr, Rest)})
    Value = BinaryOperator::Create(
        Context, Value,
        IntegerLiteral::Create(Context, llvm::APInt(Size, Count), Type, {}), Op,
        Type, VK_PRValue, OK_Ordinary, Word->getExprLoc(), {});
  return temporary(Context, convert(Context, Value, Field.getType()));
}

/// \p E as a member of the stand-in, if its struct has one.
static Expr *inLayout(ASTContext &Context, MemberExpr &E) {
  Expr *Base = E.getBase();
  // readMember() has left the structs that hold resources as they were.
  if (auto *Outer = dyn_cast<MemberExpr>(Base);
      Outer && Outer->getType()->isHLSLIntangibleType())
    Base = inLayout(Context, *Outer);
  auto *Field = cast<FieldDecl>(E.getMemberDecl());
  const auto &Record = *cast<CXXRecordDecl>(Field->getParent());
  if (const CXXRecordDecl *Plain = standIn(Record)) {
    SmallVector<FieldDecl *> Fields = allFields(Record);
    Fields.erase(llvm::find(Fields, Field) + 1, Fields.end());
    Field = *std::next(Plain->field_begin(),
                       llvm::count_if(Fields, beginsMember) - 1);
    Base = reinterpret(Context, Base, Context.getCanonicalTagType(Plain));
  }
  if (Base == E.getBase())
    return &E;
  auto *Read = MemberExpr::CreateImplicit(
      Context, Base, /*IsArrow=*/false, Field,
      Context.getAddrSpaceQualType(Field->getType(), LangAS::hlsl_constant),
      VK_LValue, OK_Ordinary);
  Read->setMemberLoc(E.getMemberLoc());
  return Read;
}

Expr *readMember(ASTContext &Context, MemberExpr &E) {
  const auto *Field = dyn_cast<FieldDecl>(E.getMemberDecl());
  // Clang finds a resource by the members that lead to it.
  if (!Field || E.getType()->isHLSLIntangibleType())
    return &E;
  if (!takesRoom(E.getType()))
    return reinterpret(Context, E.getBase(), E.getType());

  Expr *Read = inLayout(Context, E);
  if (Field->isBitField())
    return extractBits(Context, Read, *Field);
  // Clang forgets that a member is in a cbuffer, and so a matrix's padding.
  return E.getType()->isConstantMatrixType()
             ? reinterpret(Context, Read, E.getType())
             : Read;
}

static Expr *writtenBy(Stmt &Node) {
  if (auto *Binary = dyn_cast<BinaryOperator>(&Node))
    return Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
  if (auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
  auto *Argument = dyn_cast<HLSLOutArgExpr>(&Node);
  return Argument ? Argument->getArgLValue() : nullptr;
}

/// A part of a vector or matrix does not say where it lies.
static Expr *wholeOf(Expr &E) {
  if (auto *Shared = dyn_cast<OpaqueValueExpr>(&E))
    return Shared->getSourceExpr();
  return isa<ParenExpr, ArraySubscriptExpr, ExtVectorElementExpr,
             MatrixElementExpr, MatrixSubscriptExpr, MatrixSingleSubscriptExpr>(
             E)
             ? cast<Expr>(*E.child_begin())
             : nullptr;
}

void refuseConstantWrite(DiagnosticsEngine &Diags, Stmt &Node) {
  Expr *Target = writtenBy(Node);
  while (Target && !isInConstantBuffer(*Target))
    Target = wholeOf(*Target);
  if (Target && !Diags.hasErrorOccurred())
    failAt(Diags, Target->getExprLoc(),
           "a shader cannot write to a cbuffer, and a global that is not "
           "static belongs to one");
}

/// Clang's copy loses count where a matrix's vectors take two rows each.
static bool holdsWideMatrix(const FieldDecl &Field) {
  const ASTContext &Context = Field.getASTContext();
  const auto Own = Shape::of(Context.getBaseElementType(Field.getType()));
  return Own && Own->isMatrix() && Context.getTypeSize(Own->Element) == 64;
}

bool needsCopyByMembers(QualType Type) {
  const CXXRecordDecl *Record = recordIn(Type);
  return Record && !Type->isHLSLIntangibleType() &&
         (Record->getNumBases() || Record->field_empty() ||
          llvm::any_of(Record->fields(), [](const FieldDecl *F) {
            return !takesRoom(F->getType()) || holdsWideMatrix(*F) ||
                   needsCopyByMembers(F->getType());
          }));
}

void keepMatrixOrders(HLSLBufferDecl &Buffer) {
  const ASTContext &Context = Buffer.getASTContext();
  if (!Buffer.getLayoutStruct())
    return;
  auto Field = Buffer.getLayoutStruct()->field_begin();
  for (const Decl *D : Buffer.buffer_decls()) {
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable ||
        Variable->getType().getAddressSpace() != LangAS::hlsl_constant)
      continue;
    const QualType Element = Context.getBaseElementType(Variable->getType());
    if (Element->isConstantMatrixType())
      Field->setType(
          withOrder(Context, Field->getType(), isRowMajor(Context, Element)));
    ++Field;
  }
}

// Engines reach their constants through functions such as `Frame GetFrame()`. A
// copy of many kilobytes at each call takes the optimizer minutes to undo.
void returnInPlace(FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  auto *Body = dyn_cast_or_null<CompoundStmt>(Function.getBody());
  if (!Body || Body->size() != 1 || isa<CXXMethodDecl>(Function) ||
      Function.isReferenced() || Function.getPreviousDecl() ||
      Function.isInExportDeclContext())
    return;
  auto *Return = dyn_cast<ReturnStmt>(Body->body_front());
  if (!Return || !Return->getRetValue())
    return;
  auto *Cleanups = dyn_cast<ExprWithCleanups>(Return->getRetValue());
  auto *Copy = dyn_cast<ImplicitCastExpr>(Cleanups ? Cleanups->getSubExpr()
                                                   : Return->getRetValue());
  if (!Copy || Copy->getCastKind() != CK_LValueToRValue)
    return;
  Expr *Source = Copy->getSubExpr();
  const CXXRecordDecl *Record = Source->getType()->getAsCXXRecordDecl();
  // An entry point, which must return a value, has semantics.
  auto HasSemantic = [](const Decl *D) {
    return D->hasAttr<HLSLParsedSemanticAttr>();
  };
  if (!Record || !isInConstantBuffer(*Source) || Record->isHLSLIntangible() ||
      HasSemantic(&Function) || llvm::any_of(Record->fields(), HasSemantic))
    return;
  note(Context, Function.getLocation(),
       "a function that returns a struct of a cbuffer does not copy it");
  Return->setRetValue(Source);
  const auto *Type = Function.getType()->castAs<FunctionProtoType>();
  Function.setType(
      Context.getFunctionType(Context.getLValueReferenceType(Source->getType()),
                              Type->getParamTypes(), Type->getExtProtoInfo()));
}

/// Clang skips a cbuffer that has no constants, and with it the statics,
/// resources and functions inside.
void emitDeclaration(void *Generator, Decl *D) {
  stock::emitDeclaration(Generator, D);
  const auto *Buffer = dyn_cast<HLSLBufferDecl>(D);
  if (!Buffer || !Buffer->getLayoutStruct()->isEmpty())
    return;
  for (Decl *Inner : Buffer->buffer_decls())
    if (const auto *Variable = dyn_cast<VarDecl>(Inner);
        Variable
            ? Variable->getType().getAddressSpace() != LangAS::hlsl_constant
            : isa<FunctionDecl>(Inner))
      stock::emitDeclaration(Generator, Inner);
}

} // namespace dxstep::dialect
