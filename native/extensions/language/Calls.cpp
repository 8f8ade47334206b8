// Three rules of DXC's about calls, where Clang follows C++.
//
// - With f(float3, float3) and f(float, float), C++ finds f(v, 1) ambiguous, as
//   each fits one argument better. DXC adds up what each conversion costs.
// - An `out` argument is converted, for a method too, and even from a scalar to
//   a vector.
// - No method needs to be const. On an object in a cbuffer, whose layout is not
//   that of `this`, it is called on a copy.

#include "extensions/language/Calls.h"
#include "extensions/language/Literals.h"
#include "extensions/language/Precisions.h"
#include "extensions/language/ResourceMembers.h"
#include "extensions/language/Shapes.h"
#include "clang/Basic/Builtins.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/SemaHLSL.h"
#include "llvm/Support/SaveAndRestore.h"

namespace dxstep::dialect {

/// Each kind of conversion outweighs any number of the kinds before it. A
/// conversion goes from the argument to the type common to both, and on to the
/// parameter.
static uint64_t costOf(const ASTContext &Context,
                       const ImplicitConversionSequence &Conversion) {
  enum Kind : uint8_t {
    Spread,
    Promotion,
    ToOtherSign,
    FromOtherSign,
    ToOtherType,
    FromOtherType,
    Truncation,
    Unusual
  };
  auto Cost = [](Kind K) { return uint64_t(1) << (7 * K); };
  if (!Conversion.isInitialized() || Conversion.isStaticObjectArgument())
    return 0;
  if (!Conversion.isStandard())
    return Cost(Unusual);
  const StandardConversionSequence &Steps = Conversion.Standard;
  std::optional<Shape> From = Shape::of(Steps.getFromType());
  std::optional<Shape> To = Shape::of(Steps.getToType(2));
  if (!From || !To)
    return Steps.Second == ICK_Identity ? 0 : Cost(FromOtherType);

  // Unless half has 16 bits, it is the precisions that tell it from float.
  for (Shape *Each : {&*From, &*To})
    if (Each->Element->isHalfType() && !Context.getLangOpts().NativeHalfType)
      Each->Element = Context.FloatTy;
  uint64_t Sum = 0;
  if (From->count() != To->count())
    Sum += Cost(From->count() < To->count() ? Spread : Truncation);
  const QualType Common = commonElement(Context, To->Element, From->Element);
  auto IsAkin = [&](QualType Type) {
    return !Type->isBooleanType() &&
           Type->isFloatingType() == Common->isFloatingType();
  };
  auto DiffersInSign = [&](QualType Type) {
    return IsAkin(Type) && Type->isIntegerType() &&
           Context.getTypeSize(Type) == Context.getTypeSize(Common);
  };
  if (To->Element != Common)
    Sum += Cost(DiffersInSign(To->Element) ? ToOtherSign : ToOtherType);
  if (From->Element != Common)
    Sum += Cost(DiffersInSign(From->Element) ? FromOtherSign
                : IsAkin(From->Element)      ? Promotion
                                             : FromOtherType);
  // An enum fits an overload for itself better than one for its integer type.
  return Sum ? Sum : Steps.Second != ICK_Identity && !Common->isFloatingType();
}

OverloadingResult chooseOverload(OverloadCandidateSet &Set, Sema &S,
                                 SourceLocation At, OverloadCandidate *&Best) {
  const OverloadingResult Clangs = stock::chooseOverload(Set, S, At, Best);
  if (Clangs != OR_Ambiguous &&
      (Clangs != OR_Success || !Best->Function || !isUsers(*Best->Function)))
    return Clangs;

  // Among equals, the user's comes first, then the nearest in precision, and
  // then whichever Clang chose.
  using Rank = std::tuple<uint64_t, bool, unsigned, bool, bool>;
  SmallVector<std::pair<Rank, OverloadCandidate *>> Ranked;
  for (OverloadCandidate &C : Set) {
    if (!C.Viable || !C.Function || C.Function->isDeleted())
      continue;
    uint64_t Sum = 0;
    for (const ImplicitConversionSequence &Conversion :
         C.Conversions.drop_front(C.IgnoreObjectArgument))
      Sum += costOf(S.Context, Conversion);
    Ranked.push_back({{Sum, !isUsers(*C.Function),
                       costOfPrecisions(S, *C.Function, Current->Arguments),
                       &C != Best, C.Function->getPrimaryTemplate() != nullptr},
                      &C});
  }
  llvm::stable_sort(Ranked, llvm::less_first());
  if (Ranked.empty() || Ranked[0].second == Best ||
      (Ranked.size() > 1 && Ranked[0].first == Ranked[1].first))
    return Clangs;
  note(S.Context, At, "the overload with the cheapest conversions is taken");
  Best = Ranked[0].second;
  Best->Best = true;
  return OR_Success;
}

/// Whether there is a way from each argument to its parameter. \p Reshapes
/// allows the conversions that only DXC has.
static bool fits(const FunctionDecl &Function, MultiExprArg Args,
                 bool Reshapes) {
  return Args.size() >= Function.getMinRequiredArguments() &&
         Args.size() <= Function.getNumParams() &&
         llvm::all_of(llvm::zip(Args, Function.parameters()), [&](auto Pair) {
           auto [Arg, Parameter] = Pair;
           const std::optional<Shape> Has = Shape::of(Arg->getType());
           const std::optional<Shape> Wants = Shape::of(Parameter->getType());
           return !Has || !Wants ||
                  (Has->convertsTo(*Wants) &&
                   (Reshapes || !Has->needsReshaping(*Wants)));
         });
}

/// If only DXC's conversions make one of \p Overloads fit, applies them.
static void reshapeArguments(Sema &S, const OverloadExpr &Overloads,
                             MultiExprArg Args) {
  const FunctionDecl *Chosen = nullptr;
  for (const NamedDecl *D : Overloads.decls()) {
    const auto *Function = dyn_cast<FunctionDecl>(D->getUnderlyingDecl());
    if (!Function || fits(*Function, Args, /*Reshapes=*/false))
      return;
    if (fits(*Function, Args, /*Reshapes=*/true) &&
        std::exchange(Chosen, Function))
      return;
  }
  if (Chosen)
    for (auto [Arg, Parameter] : llvm::zip(Args, Chosen->parameters()))
      Arg = reshape(S, Arg, Parameter->getType());
}

ExprResult buildCall(Sema &S, Scope *In, Expr *Callee,
                     UnresolvedLookupExpr *Name, SourceLocation At,
                     MultiExprArg Args, SourceLocation End, Expr *Config,
                     bool Corrects, bool TakesAddress) {
  const llvm::SaveAndRestore<ArrayRef<Expr *>> Compared(Current->Arguments,
                                                        Args);
  reshapeArguments(S, *Name, Args);
  return stock::buildCall(S, In, Callee, Name, At, Args, End, Config, Corrects,
                          TakesAddress);
}

ExprResult initialize(Sema &S, const InitializedEntity &Target,
                      SourceLocation At, ExprResult Value, bool IsList,
                      bool Explicit) {
  if (Value.isUsable())
    Value = reshape(S, Value.get(), Target.getType());
  return stock::initialize(S, Target, At, Value, IsList, Explicit);
}

ExprResult passOutArgument(SemaHLSL &S, ParmVarDecl *Parameter, Expr *Arg) {
  ASTContext &Context = S.getASTContext();
  const QualType Type = Parameter->getType().getNonLValueExprType(Context);
  const std::optional<Shape> Has = Shape::of(Arg->getType());
  const std::optional<Shape> Wants = Shape::of(Type);
  if (!Has || !Wants || Has->isScalar() == Wants->isScalar() ||
      !Arg->isLValue())
    return stock::passOutArgument(S, Parameter, Arg);
  const SourceLocation At = Arg->getBeginLoc();
  auto *Outer = new (Context)
      OpaqueValueExpr(At, Arg->getType(), VK_LValue, OK_Ordinary, Arg);
  auto *Inner = new (Context) OpaqueValueExpr(At, Type, VK_LValue, OK_Ordinary,
                                              convert(Context, Outer, Type));
  const ExprResult Back = S.SemaRef.ActOnBinOp(S.SemaRef.getCurScope(), At,
                                               tok::equal, Outer, Inner);
  if (Back.isInvalid())
    return Back;
  return HLSLOutArgExpr::Create(
      Context, Type, Outer, Inner, Back.get(),
      Parameter->getAttr<HLSLParamModifierAttr>()->getABI() ==
          ParameterABI::HLSLInOut);
}

static Expr *asObject(Sema &S, Expr *E, DeclarationName Method) {
  const QualType Type = E->getType();
  const CXXRecordDecl *Record = Type->getAsCXXRecordDecl();
  if (!Record || Type->isDependentType() || !isUsers(*Record) ||
      !Record->hasDefinition())
    return E;
  if (Type.getAddressSpace() == LangAS::hlsl_constant || isBoundStruct(*E)) {
    note(S.Context, E->getExprLoc(),
         "a method of a struct in a cbuffer is called on a copy");
    return load(S.Context, E);
  }
  if (!Type.isConstQualified() ||
      llvm::any_of(Record->lookup(Method), [](const NamedDecl *D) {
        const auto *Found = dyn_cast_or_null<CXXMethodDecl>(D->getAsFunction());
        return Found && Found->isConst();
      }))
    return E;
  note(S.Context, E->getExprLoc(),
       "any method may be called on a const struct");
  Qualifiers Kept = Type.getQualifiers();
  Kept.removeConst();
  return implicitCast(
      S.Context, E, S.Context.getQualifiedType(Type.getUnqualifiedType(), Kept),
      CK_NoOp, E->getValueKind());
}

Expr *asObject(Sema &S, Expr *E, OverloadedOperatorKind Op) {
  return E->getType()->isRecordType() && Op != OO_None
             ? asObject(S, E, S.Context.DeclarationNames.getCXXOperatorName(Op))
             : E;
}

void addMethodCandidate(Sema &S, CXXMethodDecl *Method, DeclAccessPair Found,
                        CXXRecordDecl *Class, QualType Object,
                        Expr::Classification Kind, ArrayRef<Expr *> Args,
                        OverloadCandidateSet &Set, bool OnlyStandard,
                        bool Partial,
                        MutableArrayRef<ImplicitConversionSequence> Early,
                        OverloadCandidateParamOrder Order, bool Strict) {
  const QualType Own = Method->getType();
  const auto *Type = Own->castAs<FunctionProtoType>();
  if (Type->hasExtParameterInfos()) {
    SmallVector<QualType> Values(Type->param_types());
    for (auto [Value, Info] : llvm::zip(Values, Type->getExtParameterInfos()))
      if (Info.getABI() != ParameterABI::Ordinary)
        Value = Value.getNonReferenceType();
    Method->setType(S.Context.getFunctionType(Type->getReturnType(), Values,
                                              Type->getExtProtoInfo()));
  }
  stock::addMethodCandidate(S, Method, Found, Class, Object, Kind, Args, Set,
                            OnlyStandard, Partial, Early, Order, Strict);
  Method->setType(Own);
}

/// Lets a groupshared struct be `this`.
bool includesSpace(LangAS Outer, LangAS Inner, const ASTContext &Context) {
  return (Outer == LangAS::Default && Inner == LangAS::hlsl_groupshared) ||
         stock::includesSpace(Outer, Inner, Context);
}

/// Lets a raw buffer load and store arrays, as in `Load<int[2]>`.
bool checkBuiltinCall(SemaHLSL &S, unsigned Builtin, CallExpr *Call) {
  // Clang declares reversebits(int), and would then refuse it.
  if (Builtin == Builtin::BI__builtin_elementwise_bitreverse)
    return false;
  if (Builtin != Builtin::BI__builtin_hlsl_resource_getpointer_typed ||
      Call->getNumArgs() != 3 || !Call->getArg(2)->getType()->isPointerType() ||
      !Call->getArg(2)->getType()->getPointeeType()->isArrayType())
    return stock::checkBuiltinCall(S, Builtin, Call);
  const ASTContext &Context = S.getASTContext();
  Call->setType(Context.getPointerType(Context.getAddrSpaceQualType(
      Call->getArg(2)->getType()->getPointeeType(), LangAS::hlsl_device)));
  return false;
}

/// Raw memory has no sign, so the value decides how an atomic operation
/// compares. To DXC, a literal that is not negative is unsigned there.
static void chooseAtomicSign(Sema &S, const OverloadExpr &Callee,
                             MultiExprArg Args) {
  const IdentifierInfo *Name = Callee.getName().getAsIdentifierInfo();
  if (!Name || Args.size() < 2 || Args[1]->isInstantiationDependent() ||
      !(Name->isStr("InterlockedMin") || Name->isStr("InterlockedMax")) ||
      !S.SourceMgr.isInSystemHeader(Callee.decls_begin()->getLocation()) ||
      !isLiteral(S, Args[1]))
    return;
  if (const auto Value = Args[1]->getIntegerConstantExpr(S.Context);
      Value && Value->isNonNegative())
    Args[1] = convert(S.Context, Args[1], S.Context.UnsignedIntTy);
}

ExprResult buildMethodCall(Sema &S, Scope *In, Expr *Callee, SourceLocation At,
                           MultiExprArg Args, SourceLocation End, Expr *Config,
                           bool IsConfig, bool Recovers) {
  const llvm::SaveAndRestore<ArrayRef<Expr *>> Compared(Current->Arguments,
                                                        Args);
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Callee)) {
    reshapeArguments(S, *Overloads, Args);
    chooseAtomicSign(S, *Overloads, Args);
  }
  if (auto *One = dyn_cast<MemberExpr>(Callee)) {
    One->setBase(
        asObject(S, One->getBase(), One->getMemberDecl()->getDeclName()));
  } else if (auto *Many = dyn_cast<UnresolvedMemberExpr>(Callee);
             Many && !Many->isImplicitAccess()) {
    Expr *Object = asObject(S, Many->getBase(), Many->getMemberName());
    TemplateArgumentListInfo Given;
    Many->copyTemplateArgumentsInto(Given);
    if (Object != Many->getBase())
      Callee = UnresolvedMemberExpr::Create(
          S.Context, Many->hasUnresolvedUsing(), Object, Object->getType(),
          Many->isArrow(), Many->getOperatorLoc(), Many->getQualifierLoc(),
          Many->getTemplateKeywordLoc(), Many->getMemberNameInfo(),
          Many->hasExplicitTemplateArgs() ? &Given : nullptr,
          Many->decls_begin(), Many->decls_end());
  }
  return stock::buildMethodCall(S, In, Callee, At, Args, End, Config, IsConfig,
                                Recovers);
}

ExprResult buildObjectCall(Sema &S, Scope *In, Expr *Object, SourceLocation At,
                           MultiExprArg Args, SourceLocation End) {
  return stock::buildObjectCall(S, In, asObject(S, Object, OO_Call), At, Args,
                                End);
}

ExprResult buildObjectSubscript(Sema &S, SourceLocation At, SourceLocation End,
                                Expr *Object, MultiExprArg Args) {
  return stock::buildObjectSubscript(S, At, End,
                                     asObject(S, Object, OO_Subscript), Args);
}

} // namespace dxstep::dialect
