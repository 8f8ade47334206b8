// Each part of ray tracing that Clang lacks is read in two goes: it is taken
// out of the tokens, and then matched with the declarations that Clang parses.

#ifndef DXSTEP_EXTENSIONS_RAYS_READER_H
#define DXSTEP_EXTENSIONS_RAYS_READER_H

#include "extensions/language/Tokens.h"
#include "extensions/libraries/Declarations.h"
#include "extensions/rays/Rays.h"
#include "frontend/Diagnostics.h"
#include "clang/Basic/TargetInfo.h"

namespace dxstep {

class RayReader : public DeclarationHooks {
public:
  explicit RayReader(RayFindings &Found) : Found(Found) {}

protected:
  virtual void take(Tokens &Source) = 0;

  const llvm::Triple &target() const { return PP->getTargetInfo().getTriple(); }
  void fail(clang::SourceLocation Where, const llvm::Twine &Text) const {
    failAt(PP->getDiagnostics(), Where, Text);
  }

  RayFindings &Found;

private:
  void rewriteTokens(SourcePart &Part) override {
    PP = &Part.PP;
    applyRewrites(Part, {[this](Tokens &Source) { take(Source); }});
  }

  clang::Preprocessor *PP = nullptr;
};

} // namespace dxstep

#endif
