// What the views of the source before the first IR have in common.

#ifndef DXSTEP_DRIVER_VIEWS_VIEW_H
#define DXSTEP_DRIVER_VIEWS_VIEW_H

#include "api/Places.h"
#include "api/Requests.h"
#include "frontend/Frontend.h"
#include "support/Command.h"
#include "clang/Basic/SourceLocation.h"

namespace dxstep {

/// Where \p Loc was written or expanded; invalid outside the user's own files.
clang::PresumedLoc findUserPlace(const clang::SourceManager &Sources,
                                 clang::SourceLocation Loc);

/// Empty if \p Place is invalid.
api::Declared describePlace(clang::PresumedLoc Place);

/// Calls \p Look with Clang set up for the request's HLSL, with dxstep's
/// extensions if it asks for them. Errors in the source are the run's to
/// report: a view shows what Clang made of it all the same. A look that
/// \p OnlyParses may start from the run's preamble.
llvm::Error runView(const api::SourceRequest &Request, Host &H,
                    llvm::function_ref<void(Frontend &)> Look,
                    bool OnlyParses = false);

} // namespace dxstep

#endif
