// What LLVM prints around a module's functions. Module::print cannot leave a
// function out, so a caller that has the text of some puts it between these.

#ifndef DXSTEP_PIPELINE_MODULEFRAME_H
#define DXSTEP_PIPELINE_MODULEFRAME_H

#include "pipeline/Numbering.h"

namespace dxstep {

class ModuleFrame {
public:
  /// None for a module that only Module::print gets right, or prints sooner.
  static std::optional<ModuleFrame> of(const llvm::Module &M);

  void printHead(llvm::raw_ostream &OS, Numbering &Numbers) const;
  void printTail(llvm::raw_ostream &OS, Numbering &Numbers) const;

private:
  explicit ModuleFrame(const llvm::Module &M);

  const llvm::Module &M;
  std::vector<llvm::StructType *> Types;
};

} // namespace dxstep

#endif
