// To Clang, min16float is another name for a type of 32 bits. Each value that
// DXC would give that type is passed through a function that marks it:
//
//   min16float a;  float b;   a * 2 + b
//                             narrow(narrow(a) * narrow(2)) + b
//
// A value that is missed, as in a template, keeps 32 bits, which is allowed.

#include "dxil/MinPrecision.h"
#include "extensions/precision/Precision.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace dxstep {

static QualType scalarOf(QualType Type) {
  if (const auto *Vector = Type->getAs<VectorType>())
    Type = Vector->getElementType();
  else if (const auto *Matrix = Type->getAs<MatrixType>())
    Type = Matrix->getElementType();
  return Type.getCanonicalType().getUnqualifiedType();
}

static bool isMinPrecisionName(const TypedefNameDecl &Name) {
  const ASTContext &AST = Name.getASTContext();
  return Name.getName().starts_with("min1") &&
         AST.getSourceManager().isInSystemHeader(Name.getLocation()) &&
         !AST.getLangOpts().NativeHalfType;
}

static bool hasMinPrecisionArgument(QualType Type) {
  const auto *Instance = Type->getAs<TemplateSpecializationType>();
  return Instance && !Instance->template_arguments().empty() &&
         Instance->template_arguments()[0].getKind() ==
             TemplateArgument::Type &&
         isMinPrecision(Instance->template_arguments()[0].getAsType());
}

bool isMinPrecision(QualType Type) {
  Type = Type.getNonReferenceType();
  while (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    Type = Array->getElementType();
  for (const auto *Alias = Type->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (isMinPrecisionName(*Alias->getDecl()))
      return true;
  return (Type->isVectorType() || Type->isMatrixType()) &&
         hasMinPrecisionArgument(Type);
}

static bool holdsMinPrecision(QualType Resource) {
  while (const ArrayType *Array = Resource->getAsArrayTypeUnsafe())
    Resource = Array->getElementType();
  return Resource->isHLSLResourceRecord() && hasMinPrecisionArgument(Resource);
}

namespace {

/// An operation has the greatest precision among its operands. A literal
/// without a suffix takes whichever the others have.
enum class Precision : uint8_t { Literal, Minimum, Full };
using enum Precision;

class Marker : public ASTConsumer, DynamicRecursiveASTVisitor {
public:
  void Initialize(ASTContext &Context) override { AST = &Context; }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group) {
      if (!AST->getSourceManager().isInSystemHeader(D->getLocation())) {
        if (llvm::any_of(Names,
                         [](Decl *Name) { return Name->isReferenced(); }))
          TraverseDecl(D);
      } else if (auto *Namespace = dyn_cast<NamespaceDecl>(D)) {
        for (Decl *Member : Namespace->noload_decls())
          if (auto *Name = dyn_cast<TypedefDecl>(Member);
              Name && isMinPrecisionName(*Name))
            Names.push_back(Name);
      }
    }
    return true;
  }

private:
  /// visit() walks the statements, because it has to replace them.
  bool TraverseStmt(Stmt *) override { return true; }

  bool VisitFunctionDecl(FunctionDecl *F) override {
    if (F->doesThisDeclarationHaveABody() && !F->isDependentContext() &&
        !F->isInvalidDecl() && !F->isConstexpr())
      if (Stmt *Body = F->getBody())
        visit(Body);
    return true;
  }

  static Precision ofType(QualType Type) {
    return isMinPrecision(Type) ? Minimum : Full;
  }

  Precision ofLiteral(const Expr &Number) const {
    SmallString<32> Buffer;
    const SourceManager &Sources = AST->getSourceManager();
    if (Number.getExprLoc().isInvalid())
      return Full;
    const StringRef Text =
        Lexer::getSpelling(Sources.getSpellingLoc(Number.getExprLoc()), Buffer,
                           Sources, AST->getLangOpts());
    const StringRef Suffixes = isa<IntegerLiteral>(Number) ? "uUlL" : "fFhHlL";
    return Text.empty() || Suffixes.contains(Text.back()) ? Full : Literal;
  }

  Precision ofCall(const CallExpr &Call, ArrayRef<Precision> Children) const {
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (!Callee || Call.getType()->isVoidType())
      return Full;
    if (isa<CXXMethodDecl>(Callee)) {
      const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
      const Expr *Object = Method ? Method->getImplicitObjectArgument()
                           : isa<CXXOperatorCallExpr>(Call) ? Call.getArg(0)
                                                            : nullptr;
      if (Object && holdsMinPrecision(Object->IgnoreImpCasts()->getType()) &&
          (scalarOf(Call.getType())->isHalfType() ||
           Callee->getOverloadedOperator() == OO_Subscript))
        return Minimum;
    } else if (AST->getSourceManager().isInSystemHeader(
                   Callee->getLocation()) &&
               Call.getNumArgs() > 0 &&
               scalarOf(Call.getType())->isFloatingType() &&
               llvm::all_of(Call.arguments(), [](const Expr *Argument) {
                 return scalarOf(Argument->getType())->isFloatingType();
               })) {
      // An intrinsic. The first child is the callee.
      return *llvm::max_element(Children.drop_front()) == Minimum ? Minimum
                                                                  : Full;
    }
    return ofType(Callee->getReturnType());
  }

  Precision of(const Expr &E, ArrayRef<Precision> Children) const {
    if (isa<IntegerLiteral, FloatingLiteral>(E))
      return ofLiteral(E);
    if (isa<DeclRefExpr, MemberExpr>(E))
      return ofType(cast<ValueDecl>(E.getReferencedDeclOfCallee())->getType());
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&E))
      return ofType(Cast->getTypeAsWritten());
    if (const auto *Call = dyn_cast<CallExpr>(&E))
      return ofCall(*Call, Children);
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&E)) {
      // Clang widens a half before any arithmetic.
      const QualType From = scalarOf(Cast->getSubExpr()->getType());
      const QualType To = scalarOf(E.getType());
      return From == To || Children[0] == Literal ||
                     (From->isFloatingType() && To->isFloatingType())
                 ? Children[0]
                 : Full;
    }
    if (const auto *Op = dyn_cast<BinaryOperator>(&E))
      return Op->isAssignmentOp() || Op->isShiftOp() ? Children[0]
             : Op->isCommaOp() ? Children[1]
                               : std::max(Children[0], Children[1]);
    if (isa<ConditionalOperator>(E))
      return std::max(Children[1], Children[2]);
    return isa<ParenExpr, UnaryOperator, ExtVectorElementExpr,
               MatrixElementExpr, ArraySubscriptExpr, MatrixSubscriptExpr,
               MatrixSingleSubscriptExpr>(E)
               ? Children[0]
               : Full;
  }

  Precision visit(Stmt *&Node) {
    if (auto *Declaration = dyn_cast<DeclStmt>(Node)) {
      for (Decl *D : Declaration->decls())
        if (auto *Local = dyn_cast<VarDecl>(D);
            Local && Local->hasLocalStorage() && Local->getInit())
          visit(*Local->getInitAddress());
      return Full;
    }
    if (Marks.contains(Node))
      return Minimum;
    // The children of these must stay what they are.
    if (isa<ConstantExpr, PseudoObjectExpr, HLSLOutArgExpr, RecoveryExpr,
            UnaryExprOrTypeTraitExpr>(Node))
      return Full;
    SmallVector<Precision, 4> Children;
    for (Stmt *&Child : Node->children())
      Children.push_back(Child ? visit(Child) : Full);
    auto *E = dyn_cast<Expr>(Node);
    if (!E || E->getType().isNull() || E->containsErrors())
      return Full;

    const Precision Result = of(*E, Children);
    if (Result != Minimum)
      return Result;
    auto *Op = dyn_cast<BinaryOperator>(E);
    if (Op && Op->getOpcode() == BO_Assign)
      Op->setRHS(mark(Op->getRHS()));
    if (Op || isa<CallExpr>(E))
      for (auto [Child, Kind] : llvm::zip(E->children(), Children))
        if (Kind == Literal &&
            scalarOf(cast<Expr>(Child)->getType())->isFloatingType())
          Child = mark(cast<Expr>(Child));
    if (!isa<ParenExpr>(E))
      Node = mark(E);
    return Minimum;
  }

  FunctionDecl *declareMark(QualType Type) {
    const QualType Scalar = scalarOf(Type);
    auto *F = FunctionDecl::Create(*AST, AST->getTranslationUnitDecl(), {}, {},
                                   &AST->Idents.get("__narrow"),
                                   AST->getFunctionType(Type, {Type}, {}),
                                   /*TInfo=*/nullptr, SC_Extern);
    F->setParams({ParmVarDecl::Create(*AST, F, {}, {}, nullptr, Type,
                                      /*TInfo=*/nullptr, SC_None, nullptr)});
    F->setImplicit();
    F->addAttr(AsmLabelAttr::CreateImplicit(
        *AST, (NarrowPrefix + (Scalar->isFloatingType()        ? "float"
                               : Scalar->isSignedIntegerType() ? "signed"
                                                               : "unsigned"))
                  .str()));
    return F;
  }

  Expr *mark(Expr *E) {
    const QualType Type = E->getType().getCanonicalType().getUnqualifiedType();
    const QualType Scalar = scalarOf(Type);
    if (!E->isPRValue() || Marks.contains(E) || !Scalar->isArithmeticType() ||
        Scalar->isBooleanType() || AST->getTypeSize(Scalar) != 32)
      return E;
    FunctionDecl *&F = Functions[Type];
    if (!F)
      F = declareMark(Type);
    const SourceLocation At = E->getExprLoc();
    Expr *Callee = ImplicitCastExpr::Create(
        *AST, AST->getPointerType(F->getType()), CK_FunctionToPointerDecay,
        DeclRefExpr::Create(*AST, {}, {}, F, false, At, F->getType(),
                            VK_LValue),
        nullptr, VK_PRValue, {});
    Expr *Call =
        CallExpr::Create(*AST, Callee, {E}, E->getType(), VK_PRValue, At, {});
    Marks.insert(Call);
    return Call;
  }

  ASTContext *AST = nullptr;
  std::vector<Decl *> Names;
  llvm::DenseMap<QualType, FunctionDecl *> Functions;
  llvm::DenseSet<const Stmt *> Marks;
};

class PrecisionHooks : public Hooks {
  void adjustCompiler(CompilerInstance &Compiler) override {
    Compiler.getPreprocessorOpts().Includes.emplace_back(
        "/clang/dxstep/Precision.hlsl");
  }

  std::vector<std::unique_ptr<ASTConsumer>>
  createConsumers(CompilerInstance &) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<Marker>());
    return Consumers;
  }
};

} // namespace

std::unique_ptr<Hooks> createPrecisionHooks() {
  return std::make_unique<PrecisionHooks>();
}

} // namespace dxstep
