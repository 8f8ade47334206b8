// Keeps a template's initializer lists fit to be instantiated.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_TEMPLATES_H
#define DXSTEP_EXTENSIONS_LANGUAGE_TEMPLATES_H

namespace clang {
class Decl;
} // namespace clang

namespace dxstep::dialect {

/// Undoes Clang's flattening of the lists in the template \p D.
void unflattenLists(clang::Decl &D);

} // namespace dxstep::dialect

#endif
