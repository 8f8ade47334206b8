// The command "ast": the syntax tree of the user's own declarations, and the
// methods that Clang makes for each resource type that they use. A tree is a
// list of nodes with their depths, so that deep input does not make deep JSON.

#include "api/AstCommand.h"
#include "driver/views/View.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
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
class TreeWriter {
public:
  explicit TreeWriter(const ASTContext &Context)
      : Context(Context), Policy(Context.getPrintingPolicy()) {}

  void add(const Decl &D, unsigned Depth);
  void add(const Stmt *S, unsigned Depth);
  std::vector<api::AstNode> takeNodes() { return std::exchange(Nodes, {}); }

  /// The resource types of the declarations so far.
  llvm::SetVector<const CXXRecordDecl *> Resources;

private:
  void addNode(unsigned Depth, const Twine &Kind, StringRef Detail,
               QualType Type, SourceLocation Loc);
  void addAttributes(const Decl &D, unsigned Depth);

  const ASTContext &Context;
  PrintingPolicy Policy;
  std::vector<api::AstNode> Nodes;
};
} // namespace

void TreeWriter::addNode(unsigned Depth, const Twine &Kind, StringRef Detail,
                         QualType Type, SourceLocation Loc) {
  api::AstNode Node{
      describePlace(findUserPlace(Context.getSourceManager(), Loc))};
  Node.Depth = Depth;
  Node.Kind = Kind.str();
  Node.Detail = api::nonEmpty(Detail);
  if (!Type.isNull())
    Node.Type = Type.getAsString(Policy);
  Nodes.push_back(std::move(Node));
}

void TreeWriter::addAttributes(const Decl &D, unsigned Depth) {
  for (const Attr *A : D.attrs()) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    if (A->isImplicit())
      OS << "implicit";
    else
      A->printPretty(OS, Policy);
    addNode(Depth, getAttrClassName(*A), StringRef(Text).trim(), {},
            A->getLocation());
  }
}

void TreeWriter::add(const Decl &D, unsigned Depth) {
  const auto *Named = dyn_cast<NamedDecl>(&D);
  const auto *Typed = dyn_cast<ValueDecl>(&D);
  QualType Type = Typed ? Typed->getType() : QualType();
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&D))
    Type = Alias->getUnderlyingType();
  addNode(Depth, Twine(D.getDeclKindName()) + "Decl",
          Named ? Named->getNameAsString() : "", Type, D.getLocation());
  if (!Type.isNull()) {
    const clang::Type *Element = Type->getBaseElementTypeUnsafe();
    const CXXRecordDecl *Record = Element->getAsCXXRecordDecl();
    if (Record && Record->hasDefinition() && Element->isHLSLResourceRecord())
      Resources.insert(Record->getDefinition());
  }

  ++Depth;
  addAttributes(D, Depth);
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    for (const ParmVarDecl *Parameter : Function->parameters())
      add(*Parameter, Depth);
    if (Function->doesThisDeclarationHaveABody())
      add(Function->getBody(), Depth);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    add(Variable->getInit(), Depth);
  } else if (const auto *Template = dyn_cast<TemplateDecl>(&D)) {
    if (const NamedDecl *Pattern = Template->getTemplatedDecl())
      add(*Pattern, Depth);
  } else if (const auto *Scope = dyn_cast<DeclContext>(&D)) {
    for (const Decl *Member : Scope->decls())
      if (!Member->isImplicit())
        add(*Member, Depth);
  }
}

void TreeWriter::add(const Stmt *S, unsigned Depth) {
  if (!S)
    return;
  std::string Detail;
  llvm::raw_string_ostream OS(Detail);
  printDetail(*S, OS, Policy);
  const auto *E = dyn_cast<Expr>(S);
  addNode(Depth, S->getStmtClassName(), Detail, E ? E->getType() : QualType(),
          E ? E->getExprLoc() : S->getBeginLoc());
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      add(*D, Depth + 1);
    return;
  }
  for (const Stmt *Child : S->children())
    add(Child, Depth + 1);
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
    Body.add(Used->getBody(), 0);
  return {.Name = Method.getNameAsString(),
          .Signature = Signature,
          .Used = Used != nullptr,
          .Body = Body.takeNodes()};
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
      if (!D->isImplicit() &&
          findUserPlace(Context.getSourceManager(), D->getLocation()).isValid())
        Tree.add(*D, 0);
    for (const CXXRecordDecl *Record : Tree.Resources)
      Result.ResourceTypes.push_back(describeResourceType(*Record));
    Result.Nodes = Tree.takeNodes();
  }

private:
  api::Ast &Result;
};
} // namespace

static llvm::Expected<api::Ast> syntaxTree(const api::SourceRequest &Request,
                                           Host &H) {
  api::Ast Result;
  if (llvm::Error E = runView(Request, H, [&](Frontend &Clang) {
        Clang.parse(std::make_unique<TreeConsumer>(Result));
      }))
    return std::move(E);
  return Result;
}

static const RegisterCommand<api::AstCommand, syntaxTree> SyntaxTreeCommand;
