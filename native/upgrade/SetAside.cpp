// Finds older calls by their tokens, and hides them from LLVM's parser.

#include "upgrade/SetAside.h"
#include "input/IRTokens.h"
#include "upgrade/Intrinsics.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxstep;

static constexpr StringLiteral Real = "llvm";
static constexpr StringLiteral Hidden = "LLVM";

/// Reads the argument list that follows, up to an i1 or its end.
static bool hasFlagArgument(IRTokens &T) {
  unsigned Depth = 0;
  while (T.next()) {
    if (T.kind() == lltok::lparen)
      ++Depth;
    else if (Depth == 0 || (T.kind() == lltok::rparen && --Depth == 0))
      return false;
    else if (Depth == 1 && T.kind() == lltok::Type &&
             T->getTyVal()->isIntegerTy(1))
      return true;
  }
  return false;
}

/// Whether the intrinsic that \p T stands at is spelled as it no longer is.
static bool isOutdated(IRTokens &T) {
  switch (Intrinsic::lookupIntrinsicID(T->getStrVal())) {
  case Intrinsic::not_intrinsic:
    return upgrade::isOlderName(T->getStrVal());
  case Intrinsic::dx_resource_handlefrombinding:
  case Intrinsic::dx_resource_handlefromimplicitbinding:
    return hasFlagArgument(T);
  case Intrinsic::dx_resource_load_typedbuffer:
  case Intrinsic::dx_resource_updatecounter:
    // The result's type stands before the name: it once was a bare element,
    // or void.
    return T.previous() == lltok::greater ||
           (T.previous() == lltok::Type &&
            (T->getStrVal().find("typedbuffer") != std::string::npos ||
             T->getTyVal()->isVoidTy()));
  default:
    return false;
  }
}

SetAside::SetAside(StringRef Source, LLVMContext &Context) : Text(Source) {
  bool InHeader = false;
  for (IRTokens T(Source, Context); T.next();) {
    if (T.kind() == lltok::kw_declare || T.kind() == lltok::kw_define)
      InHeader = true;
    if (T.kind() != lltok::GlobalVar && T.kind() != lltok::GlobalID)
      continue;
    bool IsDeclaration = std::exchange(InHeader, false);
    if (T.kind() == lltok::GlobalID ||
        !StringRef(T->getStrVal()).starts_with("llvm.dx."))
      continue;

    std::string Name = Hidden.str() + T->getStrVal().substr(Real.size());
    size_t At = T->getLoc().getPointer() - Source.data() + 1;
    At += Source[At] == '"';
    if (!Source.substr(At).starts_with(Real) || !isOutdated(T))
      continue;
    Text.replace(At, Real.size(), Hidden.str());
    Declared[Name] |= IsDeclaration;
  }
}

void SetAside::declare(Module &M) const {
  // A call need not have the type of its callee.
  for (const auto &[Name, InText] : Declared)
    if (!InText)
      M.getOrInsertFunction(Name, Type::getVoidTy(M.getContext()));
}

void SetAside::restore(Module &M) const {
  for (const auto &[Name, InText] : Declared) {
    Function *F = M.getFunction(Name);
    if (!F)
      continue;
    auto *Call = F->use_empty() ? nullptr : dyn_cast<CallInst>(F->user_back());
    if (!InText && Call) {
      // Declare it as its release would have, for the diff's sake.
      Function *Typed = Function::Create(Call->getFunctionType(),
                                         Function::ExternalLinkage, "", M);
      F->replaceAllUsesWith(Typed);
      F->eraseFromParent();
      F = Typed;
    }
    F->setName(Real + StringRef(Name).drop_front(Hidden.size()));
  }
}
