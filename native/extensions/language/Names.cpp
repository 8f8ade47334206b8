// What a name stands for, where Clang would refuse it:
//
//   static const float distance = 7;    the user's, and not the intrinsic
//   Table<Texture2D>, (matrix)0         Texture2D<float4>, matrix<float, 4, 4>

#include "extensions/language/Wraps.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/SemaHLSL.h"

namespace dxstep::dialect {

void resolveLookup(LookupResult &Found) {
  stock::resolveLookup(Found);
  auto IsUsers = [](const NamedDecl *D) { return isUsers(*D); };
  if (!Found.isAmbiguous() || llvm::all_of(Found, IsUsers) ||
      llvm::none_of(Found, IsUsers))
    return;
  const SmallVector<DeclAccessPair> All(Found.asUnresolvedSet().pairs());
  CXXRecordDecl *Naming = Found.getNamingClass();
  Found.clear();
  Found.setNamingClass(Naming);
  for (DeclAccessPair D : All)
    if (IsUsers(D))
      Found.addDecl(D, D.getAccess());
  stock::resolveLookup(Found);
}

QualType withDefaultArguments(SemaHLSL &S, TemplateDecl *Template,
                              SourceLocation At) {
  const QualType Clangs = stock::withDefaultArguments(S, Template, At);
  if (!Clangs.isNull() || !Template || !Template->isImplicit() ||
      Template->getTemplateParameters()->getMinRequiredArguments())
    return Clangs;
  TemplateArgumentListInfo None(At, At);
  return S.SemaRef.CheckTemplateIdType(
      ElaboratedTypeKeyword::None, TemplateName(Template), At, None,
      /*Scope=*/nullptr, /*ForNestedNameSpecifier=*/false);
}

Sema::NameClassification
classifyName(Sema &S, Scope *In, CXXScopeSpec &Qualifier, IdentifierInfo *&Name,
             SourceLocation At, const Token &Next,
             CorrectionCandidateCallback *Corrections) {
  const Sema::NameClassification Clangs =
      stock::classifyName(S, In, Qualifier, Name, At, Next, Corrections);
  if (Clangs.getKind() != NameClassificationKind::TypeTemplate ||
      Next.is(tok::less) || S.SourceMgr.isInSystemHeader(At))
    return Clangs;
  const QualType Type = withDefaultArguments(
      S.HLSL(), Clangs.getTemplateName().getAsTemplateDecl(), At);
  return Type.isNull() ? Clangs : ParsedType::make(Type);
}

} // namespace dxstep::dialect
