// Overloads that differ only in minimum precision. To Clang, min16int is
// another name for int, and the second of these would redefine the first:
//
//   int twice(int n);    min16int twice(min16int n);

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_PRECISIONS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_PRECISIONS_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

/// How badly the precisions of \p Args fit those of \p Function's parameters.
unsigned costOfPrecisions(const Sema &S, const FunctionDecl &Function,
                          ArrayRef<Expr *> Args);

} // namespace dxstep::dialect

#endif
