// The value of --passes, cut into stretches for LLVM's two pass managers.
//
//   default<O2>,dxil-cbuffer-access,dxil-resource-access,dce,backend
//
// is four stretches: new, legacy (two passes), new, and the whole back end.

#ifndef DXSTEP_PIPELINE_PASSLIST_H
#define DXSTEP_PIPELINE_PASSLIST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace dxstep {

struct Stretch {
  enum class Kind : uint8_t { Optimizer, BackendPasses, WholeBackend };
  Kind Runs = Kind::Optimizer;
  std::vector<std::string> Passes;
};

/// Fails if a name in \p Text is no pass.
llvm::Expected<std::vector<Stretch>> parsePassList(llvm::StringRef Text);

/// Fails if one of \p Names is no pass of LLVM's.
llvm::Error checkPassNames(llvm::ArrayRef<std::string> Names);

} // namespace dxstep

#endif
