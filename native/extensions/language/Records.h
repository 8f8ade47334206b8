// The members of a struct as HLSL counts them: those of its base come first.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_RECORDS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_RECORDS_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

/// The struct that \p Type is, or is an array of. Null if there is none.
const CXXRecordDecl *recordIn(QualType Type);

SmallVector<FieldDecl *> allFields(const CXXRecordDecl &Record);

/// Whether \p Type is made only of structs without members.
bool holdsNothing(QualType Type);

/// A struct of the same name without a base or bit-fields. It has each field
/// for which \p TypeOf gives a type.
CXXRecordDecl *
makePlainStruct(const CXXRecordDecl &Record,
                llvm::function_ref<QualType(const FieldDecl &)> TypeOf);

} // namespace dxstep::dialect

#endif
