#include "extensions/language/Records.h"

namespace dxstep::dialect {

const CXXRecordDecl *recordIn(QualType Type) {
  const CXXRecordDecl *Record =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Record ? Record->getDefinition() : nullptr;
}

SmallVector<FieldDecl *> allFields(const CXXRecordDecl &Record) {
  SmallVector<FieldDecl *> Fields;
  for (const CXXBaseSpecifier &Base : Record.bases())
    Fields.append(allFields(*recordIn(Base.getType())));
  llvm::append_range(Fields, Record.fields());
  return Fields;
}

bool holdsNothing(QualType Type) {
  const CXXRecordDecl *Record = recordIn(Type);
  return Record && Record->isAggregate() &&
         llvm::all_of(allFields(*Record), [](const FieldDecl *F) {
           return holdsNothing(F->getType());
         });
}

CXXRecordDecl *
makePlainStruct(const CXXRecordDecl &Record,
                llvm::function_ref<QualType(const FieldDecl &)> TypeOf) {
  const ASTContext &Context = Record.getASTContext();
  auto *Plain =
      CXXRecordDecl::Create(Context, TagTypeKind::Struct,
                            const_cast<DeclContext *>(Record.getDeclContext()),
                            {}, {}, Record.getIdentifier());
  Plain->startDefinition();
  for (const FieldDecl *Field : allFields(Record)) {
    const QualType Type = TypeOf(*Field);
    if (Type.isNull())
      continue;
    auto *Copy = FieldDecl::Create(
        Context, Plain, {}, {}, Field->getIdentifier(), Type, /*TInfo=*/nullptr,
        /*BW=*/nullptr, /*Mutable=*/false, ICIS_NoInit);
    Copy->setAccess(AS_public);
    Plain->addHiddenDecl(Copy);
  }
  Plain->completeDefinition();
  return Plain;
}

} // namespace dxstep::dialect
