// Rewrites each finished function before Clang generates its code. Most of it
// is about matrices. Clang keeps one in the order that its type is marked with,
// but assigns, passes and returns it as if there were only one order:
//
//   row_major float2x2 r;
//   float2x2 c = r;          float2x2 c = (column_major float2x2)r;
//   r[1].yx = v;             r._m11_m10 = v;
//   (a * b)[0]               (float2x2){a * b}[0]

#include "extensions/language/Expressions.h"
#include "extensions/language/ConstantBuffers.h"
#include "extensions/language/Declarations.h"
#include "extensions/language/Literals.h"
#include "extensions/language/ResourceMembers.h"
#include "extensions/language/Shapes.h"
#include "extensions/language/Templates.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/Instruction.h"
#include "llvm/Support/FormatVariadic.h"

namespace dxstep::dialect {

Expr *reinterpret(const ASTContext &Context, Expr *E, QualType Type) {
  auto Apply = [&](UnaryOperatorKind Op, Expr *To, QualType Result,
                   ExprValueKind Kind) {
    return UnaryOperator::Create(Context, To, Op, Result, Kind, OK_Ordinary,
                                 E->getExprLoc(), /*CanOverflow=*/false, {});
  };
  if (!Type.hasAddressSpace())
    Type = Context.getAddrSpaceQualType(Type, E->getType().getAddressSpace());
  Expr *Address = implicitCast(
      Context,
      Apply(UO_AddrOf, E, Context.getPointerType(E->getType()), VK_PRValue),
      Context.getPointerType(Type), CK_BitCast);
  return Apply(UO_Deref, Address, Type, VK_LValue);
}

Expr *temporary(const ASTContext &Context, Expr *E) {
  E = load(Context, E);
  return new (Context) CompoundLiteralExpr(
      E->getBeginLoc(), Context.getTrivialTypeSourceInfo(E->getType()),
      E->getType(), VK_LValue, E, /*fileScope=*/false);
}

CastExpr *discardedCast(const Stmt &User, Stmt *Operand) {
  auto *E = dyn_cast_or_null<Expr>(Operand);
  const auto *Outer = dyn_cast<CastExpr>(&User);
  if (!E || !(isa<CompoundStmt>(User) ||
              (Outer && Outer->getCastKind() == CK_ToVoid)))
    return nullptr;
  auto *Cast = dyn_cast<CastExpr>(E->IgnoreImplicit()->IgnoreParens());
  return Cast && !Shape::of(Cast->getType()) &&
                 llvm::is_contained(
                     {CK_HLSLElementwiseCast, CK_HLSLAggregateSplatCast},
                     Cast->getCastKind())
             ? Cast
             : nullptr;
}

static bool isMatrixAccess(const Expr *E) {
  return isa<MatrixSubscriptExpr, MatrixSingleSubscriptExpr, MatrixElementExpr>(
      E);
}

/// \p E, or the row that it is a swizzle of.
static Expr *matrixAccessIn(Expr *E) {
  SmallVector<uint32_t> Columns;
  if (auto *Swizzle = dyn_cast<ExtVectorElementExpr>(E))
    return swizzledRow(*Swizzle, Columns);
  return isMatrixAccess(E) ? E : nullptr;
}

/// For a local array of resources that takes a loop over its addresses, which
/// only the optimizer would remove.
static bool onlyClearsHandles(const VarDecl &Variable) {
  const auto *Made = dyn_cast_or_null<CXXConstructExpr>(Variable.getInit());
  return Made && Made->getNumArgs() == 0 && Variable.hasLocalStorage() &&
         Variable.getType()->isHLSLResourceRecordArray();
}

static bool holdsBools(const Expr &E) {
  return E.getType()->isConstantMatrixBoolType();
}

/// Clang would leave each bool of a matrix one bit wide.
llvm::Constant *constantInMemory(void *Generator, llvm::Constant *Value,
                                 QualType Type) {
  if (Type->isConstantMatrixBoolType() &&
      Value->getType()->isIntOrIntVectorTy(1))
    Value = llvm::ConstantFoldCastInstruction(
        llvm::Instruction::ZExt, Value,
        Value->getType()->getWithNewBitWidth(32));
  return stock::constantInMemory(Generator, Value, Type);
}

namespace {

class ExpressionFixer : public SemaConsumer {
public:
  void InitializeSema(Sema &Actions) override {
    S = &Actions;
    Context = &Actions.Context;
    addPackingPragma(Actions.PP);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group) {
      // An instance shares nodes with its template, from which more may come.
      auto *Function = dyn_cast<FunctionDecl>(D);
      if (Function && Function->getTemplateSpecializationKind() ==
                          TSK_ImplicitInstantiation)
        Instances.push_back(Function);
      else
        visit(*D);
    }
    return true;
  }

  void HandleTranslationUnit(ASTContext &) override {
    for (FunctionDecl *Function : std::exchange(Instances, {}))
      visit(*Function);
  }

private:
  void visit(Decl &D) {
    auto *Buffer = dyn_cast<HLSLBufferDecl>(&D);
    if ((D.isImplicit() && !Buffer) || S->Diags.hasErrorOccurred())
      return;
    if (D.isTemplated()) {
      if (!S->SourceMgr.isInSystemHeader(D.getLocation()))
        unflattenLists(D);
      return;
    }
    if (Buffer)
      keepMatrixOrders(*Buffer);
    if (auto *Variable = dyn_cast<VarDecl>(&D);
        Variable && onlyClearsHandles(*Variable))
      Variable->setInit(nullptr);
    if (auto *Variable = dyn_cast<VarDecl>(&D); Variable && Variable->hasInit())
      *Variable->getInitAddress() =
          ordered(visit(Variable->getInit()), Variable->getType());
    if (auto *Scope = dyn_cast<DeclContext>(&D))
      for (Decl *Inner : Scope->decls())
        visit(*Inner);
    if (auto *Function = dyn_cast<FunctionDecl>(&D);
        Function && Function->doesThisDeclarationHaveABody()) {
      returnInPlace(*Function);
      Returned = Function->getReturnType();
      visit(Function->getBody());
    }
  }

  /// Returns what stands for \p Node. An initializer list shares its nodes.
  Stmt *visit(Stmt *Node) {
    if (!Node)
      return nullptr;
    if (Stmt *Known = Done.lookup(Node))
      return Known;
    refuseConstantWrite(S->Diags, *Node);
    Stmt *Result = Node;
    if (Expr *Other = replace(*Node)) {
      Result = visit(Other);
    } else {
      for (Stmt *&Child : Node->children())
        if (CastExpr *Unused = discardedCast(*Node, Child))
          Child = visit(Unused->getSubExpr());
        else
          Child = visit(widenLiteral(*Context, *Node, Child));
      keepOrders(*Node);
      if (auto *E = dyn_cast<Expr>(Node))
        Result = fix(*E);
    }
    Done[Result] = Result;
    return Done[Node] = Result;
  }

  Expr *ordered(Stmt *Value, QualType Model) {
    auto *E = cast<Expr>(Value);
    return E->isPRValue() ? inOrderOf(*Context, E, Model) : E;
  }

  /// Converts each matrix below \p Node to the order that \p Node takes it for.
  void keepOrders(Stmt &Node) {
    auto All = [&](QualType Model) {
      for (Stmt *&Child : Node.children())
        if (Child)
          Child = ordered(Child, Model);
    };
    if (isa<ReturnStmt>(Node)) {
      All(Returned);
    } else if (auto *Call = dyn_cast<CallExpr>(&Node)) {
      keepOrders(*Call);
    } else if (auto *List = dyn_cast<InitListExpr>(&Node)) {
      keepOrders(*List);
    } else if (auto *Cast = dyn_cast<CastExpr>(&Node)) {
      if (Cast->getCastKind() != CK_HLSLMatrixTruncation &&
          Cast->getCastKind() != CK_BitCast)
        All(Cast->getType());
    } else if (isa<BinaryOperator, ConditionalOperator>(Node)) {
      All(cast<Expr>(Node).getType());
    }
  }

  void keepOrders(CallExpr &Call) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (!Callee || Callee->getBuiltinID()) {
      for (unsigned I : llvm::seq(Call.getNumArgs()))
        Call.setArg(I, ordered(Call.getArg(I), Call.getType()));
      return;
    }
    const unsigned First =
        isa<CXXOperatorCallExpr>(Call) && isa<CXXMethodDecl>(Callee);
    for (auto [I, Parameter] : llvm::enumerate(Callee->parameters()))
      if (First + I < Call.getNumArgs())
        Call.setArg(First + I,
                    ordered(Call.getArg(First + I), Parameter->getType()));
  }

  void keepOrders(InitListExpr &List) {
    const auto Lists = llvm::seq(List.getNumInits());
    SmallVector<QualType> Types;
    if (const CXXRecordDecl *Record = List.getType()->getAsCXXRecordDecl()) {
      for (const CXXBaseSpecifier &Base : Record->bases())
        Types.push_back(Base.getType());
      for (const FieldDecl *Field : Record->fields())
        if (!Field->isUnnamedBitField())
          Types.push_back(Field->getType());
    } else if (const ArrayType *Array =
                   Context->getAsArrayType(List.getType())) {
      Types.assign(Lists.size(), Array->getElementType());
    }
    for (auto [I, Type] : llvm::zip(Lists, Types))
      if (List.getInit(I))
        List.setInit(I, ordered(List.getInit(I), Type));
  }

  /// Null unless \p Node is to be built anew from its parts as they are.
  Expr *replace(Stmt &Node) {
    if (auto *Swizzle = dyn_cast<ExtVectorElementExpr>(&Node))
      return replaceRowSwizzle(*Swizzle);
    if (auto *Default = dyn_cast<CXXDefaultArgExpr>(&Node))
      return Default->getExpr();
    auto *Cast = dyn_cast<CastExpr>(&Node);
    if (!Cast)
      return nullptr;
    Expr *From = Cast->getSubExpr();
    const QualType To = Cast->getType();
    switch (Cast->getCastKind()) {
    case CK_LValueToRValue:
    case CK_HLSLArrayRValue:
      return isBoundStruct(*From) ||
                     (isInConstantBuffer(*From) && needsCopyByMembers(To))
                 ? copyByMembers(From, To)
                 : nullptr;
    case CK_HLSLElementwiseCast:
      if (To->isRecordType() &&
          Context->hasSameUnqualifiedType(From->getType(), To))
        return From;
      if (Shape::of(To) && Shape::of(From->getType()))
        return convert(*Context, flatten(From), To);
      Cast->setSubExpr(flatten(From));
      return hasMarkedMatrix(To) || hasMarkedMatrix(From->getType())
                 ? copyByMembers(temporary(*Context, From), To)
                 : nullptr;
    case CK_FloatingCast:
      return To->isDoubleType() && isLiteral(*S, From) ? asDouble(*S, From)
                                                       : nullptr;
    case CK_HLSLAggregateSplatCast:
      if (To->isConstantMatrixType())
        Cast->setSubExpr(convert(*Context, From, Shape::of(To)->Element));
      return nullptr;
    default:
      return nullptr;
    }
  }

  /// A matrix as a vector of its rows; anything else as it is.
  Expr *flatten(Expr *E) {
    const std::optional<Shape> Own = Shape::of(E->getType());
    return Own ? convert(*Context, E, Own->flat().type(*Context)) : E;
  }

  /// Whether a struct or array holds a matrix that is not in the default order.
  bool hasMarkedMatrix(QualType Type) {
    auto IsMarked = [&](QualType Part) {
      Part = Context->getBaseElementType(Part);
      return Part->isConstantMatrixType()
                 ? isRowMajor(*Context, Part) != isRowMajor(*Context, {})
                 : hasMarkedMatrix(Part);
    };
    if (Type->isArrayType())
      return IsMarked(Type);
    const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
    return Record &&
           (llvm::any_of(Record->bases(),
                         [&](auto &B) { return IsMarked(B.getType()); }) ||
            llvm::any_of(Record->fields(),
                         [&](auto *F) { return IsMarked(F->getType()); }));
  }

  /// `To{From}`, which Clang takes apart into scalars.
  Expr *copyByMembers(Expr *From, QualType To) {
    const SourceLocation At = From->getExprLoc();
    if (const auto *Parameter = dyn_cast<ArrayParameterType>(To))
      To = Parameter->getConstantArrayType(*Context);
    Qualifiers Dropped;
    if (isBoundStruct(*From) && !checkPath(*S, *From->IgnoreParens()))
      return nullptr;
    // Clang finds a bound resource by its path, which has no side effects.
    Expr *Once = isBoundStruct(*From)
                     ? From->IgnoreParens()
                     : new (*Context) OpaqueValueExpr(
                           At, From->getType(), VK_LValue, OK_Ordinary, From);
    return S
        ->PerformCopyInitialization(
            InitializedEntity::InitializeTemporary(
                Context->getUnqualifiedArrayType(To, Dropped)),
            At, S->BuildInitList(At, Once, At, /*IsExplicit=*/false))
        .get();
  }

  Expr *replaceRowSwizzle(ExtVectorElementExpr &E) {
    SmallVector<uint32_t> Columns;
    MatrixSingleSubscriptExpr *Row = swizzledRow(E, Columns);
    if (!Row)
      return nullptr;
    // One that repeats a component is a value, and takes its part of a value.
    if (E.isPRValue()) {
      E.setBase(load(*Context, E.getBase()));
      return nullptr;
    }
    const SourceLocation At = E.getAccessorLoc();
    if (Columns.size() == 1)
      return new (*Context) MatrixSubscriptExpr(
          Row->getBase(), Row->getRowIdx(),
          IntegerLiteral::Create(*Context, llvm::APInt(32, Columns[0]),
                                 Context->IntTy, At),
          E.getType(), At);
    Expr::EvalResult Index;
    std::string Name;
    if (!Row->getRowIdx()->EvaluateAsInt(Index, *Context)) {
      if (E.getBase()->IgnoreParens() == Row)
        return nullptr;
      for (uint32_t Column : Columns)
        Name += "xyzw"[Column];
      return new (*Context) ExtVectorElementExpr(
          E.getType(), E.getValueKind(), Row, Context->Idents.get(Name), At);
    }
    for (uint32_t Column : Columns)
      Name += llvm::formatv("_m{0}{1}", Index.Val.getInt(), Column);
    return new (*Context)
        MatrixElementExpr(E.getType(), E.getValueKind(), Row->getBase(),
                          Context->Idents.get(Name), At);
  }

  /// The parts of \p E are done.
  Expr *fix(Expr &E) {
    if (auto *Shared = dyn_cast<OpaqueValueExpr>(&E);
        Shared && Shared->getSourceExpr()) {
      // Its users hold on to this very node, and it has no setter.
      new (Shared) OpaqueValueExpr(
          E.getExprLoc(), E.getType(), E.getValueKind(), E.getObjectKind(),
          ordered(visit(Shared->getSourceExpr()), E.getType()));
    } else if (auto *Member = dyn_cast<MemberExpr>(&E)) {
      return isInConstantBuffer(E) ? readMember(*Context, *Member)
                                   : fixResourceMember(*Context, *Member);
    } else if (isMatrixAccess(&E)) {
      return fixAccess(E);
    } else if (loadsRawMatrix(E)) {
      const QualType Asked = E.getType();
      E.setType(withOrder(*Context, Asked, /*RowMajor=*/true));
      return inOrderOf(*Context, &E, Asked);
    } else if (auto *Compound = dyn_cast<CompoundAssignOperator>(&E)) {
      return fix(*Compound);
    } else if (auto *Cast = dyn_cast<CastExpr>(&E)) {
      return fix(*Cast);
    }
    return &E;
  }

  /// Clang can only take a part of a matrix that lies in ordinary memory.
  Expr *fixAccess(Expr &E) {
    auto *Base = cast<Expr>(*E.child_begin());
    if (Base->isGLValue() && !isInConstantBuffer(*Base))
      return &E;
    *E.child_begin() = temporary(*Context, read(Base));
    if (E.isGLValue())
      return &E;
    E.setValueKind(VK_LValue);
    return read(&E);
  }

  /// Clang would leave the bools of a matrix 32 bits wide.
  Expr *read(Expr *E) {
    if (E->isPRValue())
      return E;
    auto AsWords = [&](Expr *Matrix) {
      const QualType Type =
          Shape::of(Matrix->getType())->with(Context->IntTy).type(*Context);
      return reinterpret(
          *Context, Matrix,
          withOrder(*Context, Type, isRowMajor(*Context, Matrix->getType())));
    };
    const QualType Type = load(*Context, E)->getType();
    if (holdsBools(*E))
      return convert(*Context, AsWords(E), Type);
    Expr *Part = E->IgnoreParens();
    Expr *Access = matrixAccessIn(Part);
    if (!Access || !holdsBools(*cast<Expr>(*Access->child_begin())))
      return load(*Context, E);
    *Access->child_begin() = AsWords(cast<Expr>(*Access->child_begin()));
    for (Expr *Each : {Access, Part})
      Each->setType(
          Shape::of(Each->getType())->with(Context->IntTy).type(*Context));
    return convert(*Context, Part, Type);
  }

  Expr *fix(CastExpr &E) {
    Expr *From = E.getSubExpr();
    const bool IsOfMatrix = From->getType()->isConstantMatrixType();
    if (E.getCastKind() == CK_LValueToRValue &&
        (IsOfMatrix || matrixAccessIn(From->IgnoreParens())))
      return inOrderOf(*Context, read(From), E.getType());
    if (E.getCastKind() == CK_NoOp && IsOfMatrix && E.isGLValue() &&
        E.getType()->isVectorType())
      return reinterpret(*Context, From, E.getType());
    return &E;
  }

  /// Clang would cast the bits of a vector that it computes in another type.
  Expr *fix(CompoundAssignOperator &E) {
    const QualType Own = E.getLHS()->getType();
    const QualType Work = E.getComputationResultType();
    if (!Own->isVectorType() || Context->hasSameUnqualifiedType(Own, Work))
      return &E;
    const SourceLocation At = E.getOperatorLoc();
    auto *Target = new (*Context) OpaqueValueExpr(
        At, Own, VK_LValue, E.getLHS()->getObjectKind(), E.getLHS());
    Expr *Value = BinaryOperator::Create(
        *Context, convert(*Context, Target, Work), E.getRHS(),
        BinaryOperator::getOpForCompoundAssignment(E.getOpcode()), Work,
        VK_PRValue, OK_Ordinary, At, E.getFPFeatures());
    Expr *Store = BinaryOperator::Create(
        *Context, Target, convert(*Context, Value, Own), BO_Assign, Own,
        VK_LValue, E.getObjectKind(), At, E.getFPFeatures());
    return PseudoObjectExpr::Create(*Context, &E, {Target, Store},
                                    /*resultIndex=*/1);
  }

  Sema *S = nullptr;
  ASTContext *Context = nullptr;
  QualType Returned;
  llvm::DenseMap<const Stmt *, Stmt *> Done;
  std::vector<FunctionDecl *> Instances;
};

} // namespace

std::unique_ptr<ASTConsumer> createExpressionFixer() {
  return std::make_unique<ExpressionFixer>();
}

} // namespace dxstep::dialect
