// Clang deals out a list's scalars to the members of a struct, and fails at a
// member or base that is empty. So it is given a struct without those, and
// their braces are put in afterwards:
//
//   struct S : Empty { float a; Empty e; };
//   S s = {1};                                 S s = {{}, 1, {}};

#include "extensions/language/Records.h"
#include "frontend/Diagnostics.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/SemaHLSL.h"

namespace dxstep::dialect {

static bool hasEmptyPart(QualType Type) {
  const CXXRecordDecl *Record = recordIn(Type);
  auto IsOrHas = [](const auto &Part) { return hasEmptyPart(Part.getType()); };
  return Record && Record->isAggregate() &&
         (holdsNothing(Type) || llvm::any_of(Record->bases(), IsOrHas) ||
          llvm::any_of(llvm::make_pointee_range(Record->fields()), IsOrHas));
}

static QualType withoutEmptyParts(const ASTContext &Context, QualType Type) {
  if (!hasEmptyPart(Type))
    return Type;
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    const QualType Element =
        withoutEmptyParts(Context, Array->getElementType());
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    return Sized ? Context.getConstantArrayType(Element, Sized->getSize(),
                                                nullptr, {}, 0)
                 : Context.getIncompleteArrayType(Element, {}, 0);
  }
  return Context.getCanonicalTagType(
      makePlainStruct(*recordIn(Type), [&](const FieldDecl &Field) {
        return Field.isUnnamedBitField() || holdsNothing(Field.getType())
                   ? QualType()
                   : withoutEmptyParts(Context, Field.getType());
      }));
}

/// A list for \p Type, from the front of \p Given. A struct and its base take
/// from the same ones.
static InitListExpr *addBraces(const ASTContext &Context, QualType Type,
                               ArrayRef<Expr *> &Given, SourceLocation At) {
  SmallVector<Expr *> Parts;
  auto Take = [&](QualType Part) {
    ArrayRef<Expr *> Inner;
    if (!hasEmptyPart(Part))
      return Parts.push_back(Given.consume_front());
    if (!holdsNothing(Part))
      Inner = cast<InitListExpr>(Given.consume_front())->inits();
    Parts.push_back(addBraces(Context, Part, Inner, At));
  };
  if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    // Clang would fill in a missing element with a loop that DXIL cannot have.
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    while (Sized ? Parts.size() < Sized->getZExtSize() : !Given.empty())
      Take(Array->getElementType());
  } else {
    for (const CXXBaseSpecifier &Base : recordIn(Type)->bases())
      Parts.push_back(addBraces(Context, Base.getType(), Given, At));
    for (const FieldDecl *Field : recordIn(Type)->fields())
      if (!Field->isUnnamedBitField())
        Take(Field->getType());
  }
  auto *List =
      new (Context) InitListExpr(Context, At, Parts, At, /*isExplicit=*/false);
  List->setType(Type);
  return List;
}

bool dealOutList(SemaHLSL &S, const InitializedEntity &Target,
                 InitListExpr *List) {
  const ASTContext &Context = S.getASTContext();
  const QualType Type = Target.getType().getNonReferenceType();
  if (Type->isDependentType() || !hasEmptyPart(Type))
    return stock::dealOutList(S, Target, List);
  for (const Expr *Given : List->inits())
    if (holdsNothing(Given->getType()) && Given->HasSideEffects(Context))
      warnAt(Context.getDiagnostics(), Given->getExprLoc(),
             "an empty struct in a list is not evaluated");
  if (!stock::dealOutList(S,
                          InitializedEntity::InitializeTemporary(
                              withoutEmptyParts(Context, Type)),
                          List))
    return false;
  ArrayRef<Expr *> Given;
  if (!holdsNothing(Type))
    Given = List->inits();
  const InitListExpr *Whole =
      addBraces(Context, Type, Given, List->getBeginLoc());
  List->resizeInits(Context, Whole->getNumInits());
  for (auto [I, Part] : llvm::enumerate(Whole->inits()))
    List->updateInit(Context, I, Part);
  return true;
}

} // namespace dxstep::dialect
