#include "extensions/language/Wraps.h"
#include "llvm/Support/Path.h"

namespace dxstep::dialect {

State *Current = nullptr;

#define WRAP(Name, Result, Parameters, Arguments, Symbol)                      \
  Result Name##Wrapper Parameters __asm__("__wrap_" #Symbol);                  \
  Result Name##Wrapper Parameters {                                            \
    return Current ? Name Arguments : stock::Name Arguments;                   \
  }
#include "extensions/language/Wraps.def"

void note(const ASTContext &Context, SourceLocation At, StringRef Text) {
  const SourceManager &Sources = Context.getSourceManager();
  if (At.isInvalid() || Sources.isInSystemHeader(At) ||
      llvm::any_of(Current->Notes,
                   [&](StringRef Old) { return Old.contains(Text); }))
    return;
  const PresumedLoc Where = Sources.getPresumedLoc(At);
  Current->Notes.push_back((llvm::sys::path::filename(Where.getFilename()) +
                            ":" + Twine(Where.getLine()) + ": " + Text + ".")
                               .str());
}

bool isUsers(const Decl &D) {
  return D.getLocation().isValid() &&
         !D.getASTContext().getSourceManager().isInSystemHeader(
             D.getLocation());
}

} // namespace dxstep::dialect
