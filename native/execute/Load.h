// From a request to its inputs, and to shaders that are ready to run.

#ifndef DXSTEP_EXECUTE_LOAD_H
#define DXSTEP_EXECUTE_LOAD_H

#include "api/Execution.h"
#include "execute/Run.h"
#include "execute/decode/Entry.h"
#include "inspect/Snapshot.h"

namespace dxstep::exec {

/// With what the request changes in them.
llvm::Expected<Pipeline> readInputs(const api::ShaderRequest &Request, Host &H);

struct Loaded {
  /// The step, and then that of the other shader of a draw.
  std::vector<std::unique_ptr<Snapshot>> Steps;
  std::vector<std::unique_ptr<Program>> Code;
  std::vector<Shading> Stages;
  /// For each stage.
  std::vector<const llvm::Function *> Entries;
  /// The instructions that stand in for calls of the step's text.
  llvm::DenseMap<const llvm::Instruction *, api::Place> Expanded;

  api::Place placeOf(const llvm::Instruction *I) const;
};

/// Reads the snapshot \p Name, and "partner" if the request has one. "last" and
/// "partner.last" give their signatures. In a library, \p Wanted tells which
/// entry points are meant.
llvm::Expected<Loaded> load(const api::ShaderRequest &Request, Host &H,
                            llvm::StringRef Name, llvm::ArrayRef<Shader> Wanted,
                            Tracer *Log = nullptr);

} // namespace dxstep::exec

#endif
