// The command "ast": the syntax tree of the user's own declarations, and the
// methods that Clang makes for each resource type that they use. A tree is a
// list of nodes with their depths, so that deep input does not make deep JSON.

#include "api/AstCommand.h"
#include "driver/views/View.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTNodeTraverser.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace dxstep;

static StringRef getAttrClassName(const Attr &A) {
  switch (A.getKind()) {
#define ATTR(Name)                                                             \
  case attr::Name:                                                             \
    return #Name "Attr";
#include "clang/Basic/AttrList.inc"
  }
  return "Attr";
}

/// What tells \p S from others of its class.
static void printDetail(const Stmt &S, raw_ostream &OS,
                        const PrintingPolicy &Policy) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(&S))
    OS << Reference->getNameInfo();
  else if (const auto *Member = dyn_cast<MemberExpr>(&S))
    OS << '.' << Member->getMemberNameInfo();
  else if (const auto *Swizzle = dyn_cast<ExtVectorElementExpr>(&S))
    OS << '.' << Swizzle->getAccessor().getName();
  else if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    OS << Binary->getOpcodeStr();
  else if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
    OS << UnaryOperator::getOpcodeStr(Unary->getOpcode());
  else if (const auto *Cast = dyn_cast<CastExpr>(&S))
    OS << Cast->getCastKindName();
  else if (isa<IntegerLiteral, FloatingLiteral, CXXBoolLiteralExpr,
               clang::StringLiteral>(S))
    S.printPretty(OS, /*Helper=*/nullptr, Policy);
}

namespace {
/// Lists the nodes that Clang's traverser comes to.
class NodeList {
public:
  explicit NodeList(const ASTContext &Context)
      : Context(Context), Policy(Context.getPrintingPolicy()) {}

  // NOLINTBEGIN(readability-identifier-naming): the traverser's names.
  void AddChild(StringRef, llvm::function_ref<void()> Add) { AddChild(Add); }
  void AddChild(llvm::function_ref<void()> Add) {
    // What lies below a node that was left out is left out too.
    if (Depth > Listed)
      return;
    Listed = Depth++;
    Add();
    --Depth;
  }
  void Visit(const Decl *D);
  void Visit(const Stmt *S);
  void Visit(const Attr *A);
  /// Types, comments and the like are left out.
  void Visit(const auto &...) {}
  // NOLINTEND(readability-identifier-naming)

  std::vector<api::AstNode> Nodes;
  /// The resource types of the declarations so far.
  llvm::SetVector<const CXXRecordDecl *> Resources;

private:
  void add(const Twine &Kind, StringRef Detail, QualType Type,
           SourceLocation Loc);

  const ASTContext &Context;
  PrintingPolicy Policy;
  /// How many nodes are open, and how many of them are in the list.
  unsigned Depth = 0, Listed = 0;
};

struct TreeWriter : ASTNodeTraverser<TreeWriter, NodeList> {
  explicit TreeWriter(const ASTContext &Context) : List(Context) {}

  NodeList &doGetNodeDelegate() { return List; }

  /// Each use of a shared value would repeat all that it is made of.
  // NOLINTNEXTLINE(readability-identifier-naming)
  void VisitOpaqueValueExpr(const OpaqueValueExpr *) {}

  NodeList List;
};
} // namespace

void NodeList::add(const Twine &Kind, StringRef Detail, QualType Type,
                   SourceLocation Loc) {
  api::AstNode Node{
      describePlace(findUserPlace(Context.getSourceManager(), Loc))};
  Node.Depth = Listed++;
  Node.Kind = Kind.str();
  Node.Detail = api::nonEmpty(Detail);
  if (!Type.isNull())
    Node.Type = Type.getAsString(Policy);
  Nodes.push_back(std::move(Node));
}

void NodeList::Visit(const Attr *A) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  if (A->isImplicit())
    OS << "implicit";
  else
    A->printPretty(OS, Policy);
  add(getAttrClassName(*A), StringRef(Text).trim(), {}, A->getLocation());
}

void NodeList::Visit(const Decl *D) {
  // Clang's own methods declare variables, and those are wanted.
  if (!D || (D->isImplicit() && !D->getParentFunctionOrMethod()))
    return;
  const auto *Named = dyn_cast<NamedDecl>(D);
  const auto *Typed = dyn_cast<ValueDecl>(D);
  QualType Type = Typed ? Typed->getType() : QualType();
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(D))
    Type = Alias->getUnderlyingType();
  add(Twine(D->getDeclKindName()) + "Decl",
      Named ? Named->getNameAsString() : "", Type, D->getLocation());
  if (Type.isNull())
    return;
  const clang::Type *Element = Type->getBaseElementTypeUnsafe();
  const CXXRecordDecl *Record = Element->getAsCXXRecordDecl();
  if (Record && Record->hasDefinition() && Element->isHLSLResourceRecord())
    Resources.insert(Record->getDefinition());
}

void NodeList::Visit(const Stmt *S) {
  if (!S)
    return;
  std::string Detail;
  llvm::raw_string_ostream OS(Detail);
  printDetail(*S, OS, Policy);
  const auto *E = dyn_cast<Expr>(S);
  add(S->getStmtClassName(), Detail, E ? E->getType() : QualType(),
      E ? E->getExprLoc() : S->getBeginLoc());
}

/// Clang builds a method's body only when it is used.
static api::ResourceMethod describeMethod(const FunctionDecl &Method) {
  const FunctionDecl *Used = Method.isUsed() ? &Method : nullptr;
  if (const FunctionTemplateDecl *Template =
          Method.getDescribedFunctionTemplate())
    for (const FunctionDecl *Instance : Template->specializations())
      if (Instance->isUsed())
        Used = Instance;

  PrintingPolicy Policy = Method.getASTContext().getPrintingPolicy();
  Policy.TerseOutput = true;
  Policy.PolishForDeclaration = true;
  std::string Signature;
  llvm::raw_string_ostream OS(Signature);
  Method.print(OS, Policy);
  // HLSL writes neither of these. An out parameter is a reference only inside
  // Clang.
  for (StringRef Noise : {"inline ", "&__restrict "})
    for (size_t At; (At = Signature.find(Noise)) != std::string::npos;)
      Signature.erase(At, Noise.size());

  TreeWriter Body(Method.getASTContext());
  if (Used)
    Body.Visit(Used->getBody());
  return {.Name = Method.getNameAsString(),
          .Signature = Signature,
          .Used = Used != nullptr,
          .Body = std::move(Body.List.Nodes)};
}

static api::AstResourceTypes describeResourceType(const CXXRecordDecl &Record) {
  std::vector<api::ResourceMethod> Methods;
  for (const Decl *Member : Record.decls())
    if (const FunctionDecl *Method = Member->getAsFunction())
      Methods.push_back(describeMethod(*Method));
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Record.getNameForDiagnostic(OS, Record.getASTContext().getPrintingPolicy(),
                              /*Qualified=*/false);
  return {.Name = Name, .Methods = std::move(Methods)};
}

namespace {
class TreeConsumer : public ASTConsumer {
public:
  explicit TreeConsumer(api::Ast &Result) : Result(Result) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    TreeWriter Tree(Context);
    for (const Decl *D : Context.getTranslationUnitDecl()->decls())
      if (findUserPlace(Context.getSourceManager(), D->getLocation()).isValid())
        Tree.Visit(D);
    for (const CXXRecordDecl *Record : Tree.List.Resources)
      Result.ResourceTypes.push_back(describeResourceType(*Record));
    Result.Nodes = std::move(Tree.List.Nodes);
  }

private:
  api::Ast &Result;
};
} // namespace

static llvm::Expected<api::Ast> syntaxTree(const api::SourceRequest &Request,
                                           Host &H) {
  api::Ast Result;
  if (llvm::Error E = runView(
          Request, H,
          [&](Frontend &Clang) {
            Clang.parse(std::make_unique<TreeConsumer>(Result));
          },
          /*OnlyParses=*/true))
    return std::move(E);
  return Result;
}

static const RegisterCommand<api::AstCommand, syntaxTree> SyntaxTreeCommand;
