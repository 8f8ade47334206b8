// Turns each subscript of a descriptor heap into the making of a resource, once
// Sema knows which type it is converted to.
//
//   Texture2D albedo = ResourceDescriptorHeap[i];
// becomes
//   Texture2D albedo = Texture2D::__createFromBinding(
//       0, HeapSpace, 0, i, "heap.albedo");
//
// A hidden variable of that name stands for the subscript, so whatever reads
// the declarations of resources finds this one too.

#include "dxil/Heap.h"
#include "extensions/heaps/Heaps.h"
#include "frontend/Diagnostics.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace dxstep {

static bool isDescriptor(QualType Ty) {
  const CXXRecordDecl *Record = Ty->getAsCXXRecordDecl();
  const auto *Home =
      Record ? dyn_cast<NamespaceDecl>(Record->getDeclContext()) : nullptr;
  return Home && Home->getName() == "__dxstep" &&
         Record->getName() == "Descriptor";
}

/// The variable or field that \p Target is, or is an element of.
static const DeclaratorDecl *declarationOf(const Expr *Target) {
  Target = Target->IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Target))
    return declarationOf(Element->getBase());
  return dyn_cast_or_null<DeclaratorDecl>(Target->getReferencedDeclOfCallee());
}

/// What receives the value of \p Child, if \p Parent decides that.
static const DeclaratorDecl *receiverIn(const Stmt &Parent, const Stmt *Child) {
  const auto *Call = dyn_cast<CallExpr>(&Parent);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee)
    return nullptr;
  if (Callee->getOverloadedOperator() == OO_Equal)
    return declarationOf(Call->getArg(0));
  for (auto [Argument, Parameter] :
       llvm::zip(llvm::reverse(Call->arguments()),
                 llvm::reverse(Callee->parameters())))
    if (Argument == Child)
      return Parameter;
  return nullptr;
}

namespace {

class Rewriter : public SemaConsumer, DynamicRecursiveASTVisitor {
public:
  explicit Rewriter(TraitsByName &Traits) : Traits(Traits) {}

  void InitializeSema(Sema &Actions) override { S = &Actions; }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    if (Heaps.size() < 2) {
      // The prelude declares them first.
      for (Decl *D : Group)
        if (auto *Namespace = dyn_cast<NamespaceDecl>(D))
          for (Decl *Member : Namespace->noload_decls())
            if (auto *Variable = dyn_cast<VarDecl>(Member);
                Variable && Variable->getName().ends_with("DescriptorHeap"))
              Heaps.push_back(Variable);
    } else if (Heaps[0]->isReferenced() || Heaps[1]->isReferenced()) {
      for (Decl *D : Group)
        TraverseDecl(D);
    }
    return true;
  }

private:
  /// rewrite() walks the statements, because it has to replace them.
  bool TraverseStmt(Stmt *) override { return true; }

  bool VisitFunctionDecl(FunctionDecl *F) override {
    if (F->doesThisDeclarationHaveABody() && !F->isDependentContext())
      if (Stmt *Body = F->getBody())
        rewrite(Body, F);
    return true;
  }

  bool VisitVarDecl(VarDecl *Variable) override {
    if (Variable->getInit() && !Variable->isTemplated())
      rewrite(*Variable->getInitAddress(), Variable);
    return true;
  }

  /// In a function's body, the receiver is the function until another is known.
  void rewrite(Stmt *&Node, const DeclaratorDecl *Receiver) {
    if (auto *Declaration = dyn_cast<DeclStmt>(Node)) {
      for (Decl *D : Declaration->decls())
        TraverseDecl(D);
      return;
    }
    if (auto *Call = dyn_cast<CXXMemberCallExpr>(Node);
        Call && isa_and_present<CXXConversionDecl>(Call->getMethodDecl()) &&
        isDescriptor(Call->getObjectType())) {
      if (Expr *Made = createResource(*Call, Receiver))
        Node = Made;
      return;
    }
    if (auto *Value = dyn_cast<Expr>(Node);
        Value && !Value->getType().isNull() && isDescriptor(Value->getType()))
      return report(*Value, "a descriptor has no type until it is assigned or "
                            "cast to a resource, and cannot be kept without");
    // An initializer list keeps each of its calls behind one of these.
    if (auto *Shared = dyn_cast<OpaqueValueExpr>(Node))
      if (Stmt *Source = Shared->getSourceExpr();
          Source && Rewritten.insert(Source).second)
        rewrite(Source, Receiver);
    for (Stmt *&Child : Node->children())
      if (Child) {
        const DeclaratorDecl *Nearer = receiverIn(*Node, Child);
        rewrite(Child, Nearer ? Nearer : Receiver);
      }
  }

  void report(const Expr &At, StringRef Message) {
    failAt(S->Diags, At.getExprLoc(), Message);
  }

  /// The index that \p Descriptor was taken at; null after an error.
  Expr *indexOf(Expr *Descriptor, bool OfSampler) {
    Descriptor = Descriptor->IgnoreUnlessSpelledInSource()->IgnoreParens();
    if (auto *Shared = dyn_cast<OpaqueValueExpr>(Descriptor))
      return indexOf(Shared->getSourceExpr(), OfSampler);
    if (auto *Choice = dyn_cast<ConditionalOperator>(Descriptor)) {
      Expr *Yes = indexOf(Choice->getTrueExpr(), OfSampler);
      Expr *No = indexOf(Choice->getFalseExpr(), OfSampler);
      if (!Yes || !No)
        return nullptr;
      return new (S->Context) ConditionalOperator(
          Choice->getCond(), Choice->getQuestionLoc(), Yes,
          Choice->getColonLoc(), No, Yes->getType(), VK_PRValue, OK_Ordinary);
    }
    auto *Subscript = dyn_cast<CXXOperatorCallExpr>(Descriptor);
    if (Subscript && declarationOf(Subscript->getArg(0)) == Heaps[OfSampler])
      return Subscript->getArg(1);
    report(*Descriptor,
           OfSampler ? "a sampler comes from SamplerDescriptorHeap[index]"
                     : "a resource other than a sampler comes from "
                       "ResourceDescriptorHeap[index]");
    return nullptr;
  }

  StringRef sourceOf(SourceRange Range) const {
    return Lexer::getSourceText(S->SourceMgr.getExpansionRange(Range),
                                S->SourceMgr, S->getLangOpts());
  }

  /// \p Receiver may be null. It says what the type alone does not: unorm,
  /// snorm and globallycoherent.
  VarDecl *declare(const Expr &Subscript, const Expr &Index, QualType Ty,
                   const DeclaratorDecl *Receiver) {
    ASTContext &AST = S->Context;
    const bool IsNamed = Receiver && Receiver->getIdentifier();
    const std::string Stem =
        (HeapPrefix +
         (IsNamed ? Receiver->getName() : Ty->getAsCXXRecordDecl()->getName()))
            .str();
    const unsigned Nth = ++Uses[Stem];
    const std::string Name = Nth == 1 ? Stem : Stem + "#" + llvm::utostr(Nth);
    if (IsNamed && Traits.lookup(Receiver->getName()).TextureBufferBytes)
      Traits[Name].TextureBufferBytes = 0;

    const SourceLocation At = Subscript.getBeginLoc();
    auto *Variable = VarDecl::Create(AST, AST.getTranslationUnitDecl(),
                                     Receiver ? Receiver->getBeginLoc() : At,
                                     Receiver ? Receiver->getLocation() : At,
                                     &AST.Idents.get(Name), Ty,
                                     /*TInfo=*/nullptr, SC_Extern);
    Variable->setImplicit();
    if (Receiver && Receiver->hasAttrs())
      for (UnusedAttr *Coherent : Receiver->specific_attrs<UnusedAttr>())
        Variable->addAttr(Coherent);
    Variable->addAttr(AnnotateAttr::CreateImplicit(
        AST, sourceOf(Index.getSourceRange()), nullptr, 0, At));
    AST.getTranslationUnitDecl()->addHiddenDecl(Variable);
    return Variable;
  }

  /// Null after an error.
  Expr *createResource(CXXMemberCallExpr &Conversion,
                       const DeclaratorDecl *Receiver) {
    ASTContext &AST = S->Context;
    QualType Ty = Conversion.getType();
    CXXMethodDecl *Create = nullptr;
    if (Ty->isHLSLResourceRecord())
      for (CXXMethodDecl *Method : Ty->getAsCXXRecordDecl()->methods())
        if (Method->getIdentifier() &&
            Method->getName().starts_with("__createFromBinding"))
          Create = Method;
    if (!Create) {
      report(Conversion,
             "a descriptor can only become a resource or a sampler");
      return nullptr;
    }
    Expr *Subscript = Conversion.getImplicitObjectArgument();
    if (AST.getTargetInfo().getTriple().getOSVersion() < VersionTuple(6, 6)) {
      report(*Subscript, "a descriptor heap needs shader model 6.6");
      return nullptr;
    }
    Stmt *Index = indexOf(
        Subscript,
        HLSLAttributedResourceType::findHandleTypeOnResource(Ty.getTypePtr())
                ->getAttrs()
                .ResourceClass == llvm::dxil::ResourceClass::Sampler);
    if (!Index)
      return nullptr;

    const auto *Function = dyn_cast_or_null<FunctionDecl>(Receiver);
    const QualType Written =
        AST.getBaseElementType(Function   ? Function->getReturnType()
                               : Receiver ? Receiver->getType()
                                          : Ty);
    const bool Receives = AST.hasSameUnqualifiedType(Written, Ty);
    const VarDecl *Variable =
        declare(*Subscript, *cast<Expr>(Index), Receives ? Written : Ty,
                Receives ? Receiver : nullptr);
    rewrite(Index, nullptr);

    const SourceLocation At = Subscript->getBeginLoc();
    auto Number = [&](uint32_t Value, unsigned Parameter) -> Expr * {
      return IntegerLiteral::Create(AST, llvm::APInt(32, Value),
                                    Create->getParamDecl(Parameter)->getType(),
                                    At);
    };
    auto Decay = [&](Expr *E, QualType To, CastKind Kind) {
      return ImplicitCastExpr::Create(AST, To, Kind, E, nullptr, VK_PRValue,
                                      {});
    };
    const StringRef Name = Variable->getName();
    Expr *Text = StringLiteral::Create(
        AST, Name, StringLiteralKind::Ordinary, /*Pascal=*/false,
        AST.getStringLiteralArrayType(AST.CharTy.withConst(), Name.size()), At);
    SmallVector<Expr *> Arguments{
        Number(NextRegister++, 0), Number(HeapSpace, 1), Number(0, 2),
        cast<Expr>(Index),
        Decay(Text, Create->getParamDecl(4)->getType(),
              CK_ArrayToPointerDecay)};
    // Only SPIR-V binds a counter on its own.
    if (Create->getNumParams() > Arguments.size())
      Arguments.push_back(Number(0, Arguments.size()));

    S->MarkFunctionReferenced(At, Create);
    Expr *Callee = DeclRefExpr::Create(AST, {}, {}, Create, false, At,
                                       Create->getType(), VK_LValue);
    return CallExpr::Create(AST,
                            Decay(Callee, AST.getPointerType(Create->getType()),
                                  CK_FunctionToPointerDecay),
                            Arguments, Ty, VK_PRValue, At, {});
  }

  TraitsByName &Traits;
  Sema *S = nullptr;
  /// That of resources, then that of samplers.
  SmallVector<const VarDecl *, 2> Heaps;
  llvm::DenseSet<const Stmt *> Rewritten;
  llvm::StringMap<unsigned> Uses;
  /// Keeps the subscripts apart where the shader chooses between them.
  unsigned NextRegister = 0;
};

class HeapHooks : public Hooks {
public:
  explicit HeapHooks(TraitsByName &Traits) : Traits(Traits) {}

  std::vector<std::unique_ptr<ASTConsumer>>
  createConsumers(CompilerInstance &) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<Rewriter>(Traits));
    return Consumers;
  }

private:
  TraitsByName &Traits;
};

} // namespace

std::unique_ptr<Hooks> createHeapHooks(TraitsByName &Traits) {
  return std::make_unique<HeapHooks>(Traits);
}

} // namespace dxstep
