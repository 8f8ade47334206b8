#include "frontend/RawTypes.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace dxstep;

/// Calls \p Visit with \p Root and all that lies in it.
static void walk(const Stmt *Root,
                 llvm::function_ref<void(const Stmt &)> Visit) {
  SmallVector<const Stmt *> Left = {Root};
  while (!Left.empty()) {
    const Stmt *Node = Left.pop_back_val();
    if (!Node)
      continue;
    Visit(*Node);
    const size_t Before = Left.size();
    llvm::append_range(Left, Node->children());
    std::reverse(Left.begin() + Before, Left.end());
  }
}

static bool isRawBuffer(QualType Ty) {
  const CXXRecordDecl *Record = Ty.isNull() ? nullptr
                                            : Ty.getNonReferenceType()
                                                  ->getBaseElementTypeUnsafe()
                                                  ->getAsCXXRecordDecl();
  return Record && Record->getIdentifier() &&
         Record->getName().ends_with("ByteAddressBuffer");
}

/// The variables, fields and functions that \p Buffer takes its buffer from.
static SmallVector<const Decl *> namedIn(const Expr *Buffer) {
  SmallVector<const Decl *> Named;
  walk(Buffer, [&](const Stmt &Node) {
    if (const auto *Value = dyn_cast<Expr>(&Node);
        Value && isRawBuffer(Value->getType()))
      if (const Decl *D = isa<CallExpr>(Value)
                              ? cast<CallExpr>(Value)->getCalleeDecl()
                              : Value->getReferencedDeclOfCallee())
        Named.push_back(D->getCanonicalDecl());
  });
  return Named;
}

namespace {
class RawTypeFinder {
public:
  RawTypes find(ArrayRef<const FunctionDecl *> Roots);

private:
  void visit(const Stmt &Node, const FunctionDecl &In);
  void visitCall(const CallExpr &Call);
  void flow(const Expr *From, const Decl *To);

  llvm::SetVector<const FunctionDecl *> Functions;
  /// What is assigned to a variable, passed to a parameter, or returned.
  llvm::DenseMap<const Decl *, SmallVector<const Decl *>> Sources;
  std::vector<std::pair<const Expr *, const Type *>> Accesses;
};
} // namespace

void RawTypeFinder::flow(const Expr *From, const Decl *To) {
  if (From && isRawBuffer(From->getType()))
    llvm::append_range(Sources[To->getCanonicalDecl()], namedIn(From));
}

void RawTypeFinder::visitCall(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee)
    return;
  const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (Method && isRawBuffer(Method->getObjectType())) {
    const TemplateArgumentList *Args = Callee->getTemplateSpecializationArgs();
    if (Args && Args->size() == 1 &&
        Args->get(0).getKind() == TemplateArgument::Type &&
        Args->get(0).getAsType()->isRecordType())
      Accesses.emplace_back(
          Method->getImplicitObjectArgument(),
          Args->get(0).getAsType().getCanonicalType().getTypePtr());
  } else if (Operator && Operator->getOperator() == OO_Equal) {
    for (const Decl *To : namedIn(Call.getArg(0)))
      flow(Call.getArg(1), To);
  } else if (const FunctionDecl *Defined = Callee->getDefinition()) {
    Functions.insert(Defined);
    for (auto [From, To] : llvm::zip(Call.arguments(), Defined->parameters()))
      flow(From, To);
  }
}

void RawTypeFinder::visit(const Stmt &Node, const FunctionDecl &In) {
  if (const auto *Call = dyn_cast<CallExpr>(&Node))
    visitCall(*Call);
  else if (const auto *Return = dyn_cast<ReturnStmt>(&Node))
    flow(Return->getRetValue(), &In);
  else if (const auto *Locals = dyn_cast<DeclStmt>(&Node))
    for (const Decl *D : Locals->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        flow(Variable->getInit(), Variable);
}

RawTypes RawTypeFinder::find(ArrayRef<const FunctionDecl *> Roots) {
  Functions.insert_range(Roots);
  for (size_t I = 0; I < Functions.size(); ++I)
    walk(Functions[I]->getBody(),
         [&](const Stmt &Node) { visit(Node, *Functions[I]); });

  RawTypes Types;
  for (auto [Buffer, Ty] : Accesses) {
    SmallVector<const Decl *> Left = namedIn(Buffer);
    while (!Left.empty())
      if (const Decl *D = Left.pop_back_val(); Types[D].insert(Ty))
        llvm::append_range(Left, Sources.lookup(D));
  }
  return Types;
}

RawTypes dxstep::findRawTypes(ArrayRef<const FunctionDecl *> Functions) {
  return RawTypeFinder().find(Functions);
}
