// Source that Clang accepts, and takes to mean something else than DXC does:
//
//   int2 n = a < b;                     true is -1, and not 1
//   const uint Rounds = 8;              a constant, and not part of $Globals
//   #pragma pack_matrix(row_major)      ignored
//   struct { float a; double b; }       in a buffer, b is at 4 and not at 8
//
// Only what an entry point or an exported function reaches is looked at.

#include "extensions/differences/Differences.h"
#include "extensions/memory/Offsets.h"
#include "extensions/memory/WideAccesses.h"
#include "frontend/Diagnostics.h"
#include "frontend/FileSystem.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;
using namespace dxstep;

namespace {

struct PackingPragma : PragmaHandler {
  /// Each pragma, and whether it says row_major.
  SmallVector<std::pair<SourceLocation, bool>> Seen;

  PackingPragma() : PragmaHandler("pack_matrix") {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Name) override {
    Token Next;
    PP.Lex(Next);
    if (Next.is(tok::l_paren))
      PP.Lex(Next);
    if (Next.isOneOf(tok::kw_row_major, tok::kw_column_major))
      Seen.emplace_back(Name.getLocation(), Next.is(tok::kw_row_major));
  }
};

class DifferenceFinder : public ASTConsumer {
public:
  explicit DifferenceFinder(const PackingPragma &Packing) : Packing(Packing) {}

  void HandleTranslationUnit(ASTContext &Context) override;

private:
  void reachRoots(const DeclContext &Scope);
  void reach(const ValueDecl &D);
  void visit(const Stmt &S, bool AsBool);
  void checkOrder(const ValueDecl &D);
  void checkLayout(QualType Type);
  void add(SourceLocation At, const Twine &Message) {
    Found.insert({At, Message.str()});
  }

  const PackingPragma &Packing;
  ASTContext *AST = nullptr;
  llvm::SmallPtrSet<const Decl *, 32> Reached;
  /// Each with whether its value only counts as true or false.
  SmallVector<std::pair<const Stmt *, bool>> Work;
  llvm::MapVector<SourceLocation, std::string> Found;
};

class DifferenceHooks : public Hooks {
public:
  std::vector<std::unique_ptr<ASTConsumer>>
  createConsumers(CompilerInstance &Compiler) override {
    auto *Packing = new PackingPragma;
    Compiler.getPreprocessor().AddPragmaHandler(Packing);
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<DifferenceFinder>(*Packing));
    return Consumers;
  }

  void beforeBackendPass(StringRef Pass, llvm::Module &M) override {
    if (Pass == "dxil-flatten-arrays")
      warnOfOffsets(M);
    else if (Pass == "dxil-resource-access")
      warnOfRows(M);
    else if (Pass == "dxil-intrinsic-expansion")
      warnOfWideAccesses(M);
    else if (Pass == "dxil-embed")
      warnOfInvalidDXIL(M);
  }
};

} // namespace

/// Whether \p S cares only for the truth of its operand \p Index.
static bool takesBool(const Stmt &S, size_t Index, bool AsBool) {
  if (const auto *Cast = dyn_cast<CastExpr>(&S))
    return AsBool || Cast->getType()->hasBooleanRepresentation();
  if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    return Callee && Callee->getIdentifier() &&
           llvm::is_contained({"any", "all"}, Callee->getName());
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return Binary->isLogicalOp() || (AsBool && Binary->isBitwiseOp());
  if (isa<ConditionalOperator>(S))
    return AsBool || Index == 0;
  return AsBool && isa<ParenExpr, ExtVectorElementExpr, ArraySubscriptExpr,
                       MaterializeTemporaryExpr>(S);
}

void DifferenceFinder::visit(const Stmt &S, bool AsBool) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
      Binary && !AsBool && Binary->getType()->isVectorType() &&
      !Binary->getType()->hasBooleanRepresentation() &&
      (Binary->isComparisonOp() || Binary->isLogicalOp()))
    add(Binary->getOperatorLoc(),
        "Clang gives -1 where a comparison of vectors is true, and DXC gives "
        "1; cast it to a vector of bool first");

  if (const auto *Use = dyn_cast<DeclRefExpr>(&S))
    reach(*Use->getDecl());
  else if (const auto *Member = dyn_cast<MemberExpr>(&S))
    reach(*Member->getMemberDecl());
  else if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&S))
    Work.emplace_back(Opaque->getSourceExpr(), AsBool);
  size_t Index = 0;
  for (const Stmt *Child : S.children())
    Work.emplace_back(Child, takesBool(S, Index++, AsBool));
}

void DifferenceFinder::checkOrder(const ValueDecl &D) {
  const QualType Type = AST->getBaseElementType(D.getType());
  if (!Type->isConstantMatrixType() || Type->hasAttr(attr::HLSLRowMajor) ||
      Type->hasAttr(attr::HLSLColumnMajor))
    return;
  const bool InRows = AST->getLangOpts().getDefaultMatrixMemoryLayout() ==
                      LangOptions::MatrixMemoryLayout::MatrixRowMajor;
  for (auto [At, RowMajor] : llvm::reverse(Packing.Seen)) {
    if (!AST->getSourceManager().isBeforeInTranslationUnit(At, D.getLocation()))
      continue;
    if (RowMajor != InRows)
      add(At, "Clang ignores #pragma pack_matrix, so it reads '" + D.getName() +
                  "' transposed; compile with " + (RowMajor ? "-Zpr" : "-Zpc"));
    return;
  }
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
  if (const auto *Vector = Type->getAs<VectorType>())
    Type = Vector->getElementType();
  else if (const auto *Matrix = Type->getAs<MatrixType>())
    Type = Matrix->getElementType();
  return AST.getTypeSize(Type);
}

void DifferenceFinder::checkLayout(QualType Type) {
  const RecordDecl *Record = AST->getBaseElementType(Type)->getAsRecordDecl();
  if (!Record || Record->field_empty())
    return;
  for (const FieldDecl *Field : Record->fields()) {
    checkLayout(Field->getType());
    const uint64_t Unit = widestScalar(*AST, Field->getType());
    const uint64_t Into = AST->getFieldOffset(Field) % Unit;
    if (Field->isBitField() ? Into + Field->getBitWidthValue() > Unit : Into)
      return add(Field->getLocation(), "Clang puts no padding before '" +
                                           Field->getName() +
                                           "' in a buffer, and DXC does");
  }
  const CanQualType Whole = AST->getCanonicalTagType(Record);
  if (AST->getTypeSize(Whole) % widestScalar(*AST, Whole))
    add(Record->getLocation(), "Clang puts no padding at the end of '" +
                                   Record->getName() +
                                   "' in a buffer, and DXC does");
}

void DifferenceFinder::reach(const ValueDecl &D) {
  const SourceManager &Sources = AST->getSourceManager();
  if (!Reached.insert(&D).second ||
      isBuiltIn(Sources.getFilename(Sources.getFileLoc(D.getLocation()))))
    return;
  if (isa<FieldDecl>(D))
    return checkOrder(D);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  if (!Variable || !Variable->hasGlobalStorage())
    return Work.push_back({D.getBody(), false});

  const QualType Type = AST->getBaseElementType(Variable->getType());
  if (Type->isHLSLResourceRecord()) {
    const auto *Handle =
        HLSLAttributedResourceType::findHandleTypeOnResource(Type.getTypePtr());
    if (Handle && Handle->getAttrs().RawBuffer && Handle->hasContainedType())
      checkLayout(Handle->getContainedType());
  } else if (Variable->getType().getAddressSpace() != LangAS::hlsl_constant) {
    Work.emplace_back(Variable->getInit(), false);
  } else if (Variable->hasInit() && Type.isConstQualified()) {
    add(D.getLocation(),
        "Clang takes '" + D.getName() +
            "' for a constant, and DXC ignores its initializer and reads it "
            "from a cbuffer; a constant is 'static const'");
  } else {
    checkOrder(D);
  }
}

void DifferenceFinder::reachRoots(const DeclContext &Scope) {
  for (const Decl *D : Scope.noload_decls()) {
    if (const auto *Function = dyn_cast<FunctionDecl>(D);
        Function &&
        (Function->hasAttr<HLSLShaderAttr>() || D->isInExportDeclContext()))
      reach(*Function);
    else if (isa<NamespaceDecl, ExportDecl>(D))
      reachRoots(*cast<DeclContext>(D));
  }
}

void DifferenceFinder::HandleTranslationUnit(ASTContext &Context) {
  if (Context.getDiagnostics().hasErrorOccurred())
    return;
  AST = &Context;
  reachRoots(*Context.getTranslationUnitDecl());
  // An operand of ?: or an out argument may be shared.
  llvm::DenseSet<const Stmt *> Visited;
  while (!Work.empty())
    if (auto [S, AsBool] = Work.pop_back_val(); S && Visited.insert(S).second)
      visit(*S, AsBool);

  auto Warnings = Found.takeVector();
  llvm::stable_sort(Warnings, [&](const auto &A, const auto &B) {
    return Context.getSourceManager().isBeforeInTranslationUnit(A.first,
                                                                B.first);
  });
  for (const auto &[At, Message] : Warnings)
    warnAt(Context.getDiagnostics(), At, Message);
}

std::unique_ptr<Hooks> dxstep::warnOfDifferences() {
  return std::make_unique<DifferenceHooks>();
}
