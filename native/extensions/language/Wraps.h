// Where DXC's language differs from Clang's, a function of ours stands in for
// one of Clang's. The linker makes the exchange, so LLVM's source is unpatched.
//
//   Sema::BuildBinOp(...)    dialect::buildBinOp(...)   with extensions
//                            stock::buildBinOp(...)     otherwise

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_WRAPS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_WRAPS_H

#include "clang/Sema/Overload.h"
#include "clang/Sema/Sema.h"
#include <map>

namespace clang {
class Parser;
class ParsingDeclSpec;
} // namespace clang

namespace llvm {
class Constant;
class StructType;
} // namespace llvm

namespace dxstep {

/// Clang's own functions.
namespace stock {
using namespace clang;
#define WRAP(Name, Result, Parameters, Arguments, Symbol)                      \
  Result Name Parameters __asm__("__real_" #Symbol);
#include "extensions/language/Wraps.def"
} // namespace stock

/// Ours, each of which goes on to Clang's.
namespace dialect {
using namespace clang;
#define WRAP(Name, Result, Parameters, Arguments, Symbol)                      \
  Result Name Parameters;
#include "extensions/language/Wraps.def"

/// What one parse with extensions has come across.
struct State {
  std::vector<std::string> &Notes;
  /// Each `#pragma pack_matrix`, and whether it says row_major.
  std::vector<std::pair<SourceLocation, bool>> Packings = {};
  std::map<const CXXRecordDecl *, CXXRecordDecl *> StandIns = {};
  /// Those of the call whose overloads are being compared.
  ArrayRef<Expr *> Arguments = {};
};

/// Null in a stock run.
extern State *Current;

/// Adds a line to the dialect's step, at the first place where it applies.
void note(const ASTContext &Context, SourceLocation At, StringRef Text);

/// False for Clang's headers and for ours.
bool isUsers(const Decl &D);

} // namespace dialect
} // namespace dxstep

#endif
