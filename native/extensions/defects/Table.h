// The table of defects: a row for each thing that stock LLVM gets wrong, or
// does otherwise than DXC, in a run that it finishes.

#ifndef DXSTEP_EXTENSIONS_DEFECTS_TABLE_H
#define DXSTEP_EXTENSIONS_DEFECTS_TABLE_H

#include "api/Validation.h"
#include "extensions/defects/InIR.h"
#include "extensions/defects/InSource.h"

namespace dxstep::defects {

struct KnownDefect {
  /// Part of the Trace, so it never changes.
  llvm::StringRef Id;
  api::DefectEffect Effect;
  /// {0} is the subject that the detector reports.
  const char *Sentence;
  /// The address of the upstream issue, if there is one.
  llvm::StringRef Issue;
  /// The pass that makes the fault, or that should have taken it out.
  llvm::StringRef Pass = "clang-codegen";
  /// The row of extensions/Table.cpp that mends it.
  llvm::StringRef Repair = "dxstep-dialect";

  /// A row has one of these detectors. What the first finds is only suspected,
  /// as the optimizer may yet drop it: see sdk/engine/defects.ts.
  SourceDetector *InSource = nullptr;
  /// Looks at what \c Pass is given.
  IRDetector *BeforePass = nullptr;
  /// Looks at what the optimizer leaves, unless it finds something in the first
  /// IR.
  ModuleDetector *ByOptimizer = nullptr;
  /// These look at what is written into the container.
  IRDetector *InResult = nullptr;
  ModuleDetector *InModule = nullptr;
};

llvm::ArrayRef<KnownDefect> allDefects();

} // namespace dxstep::defects

#endif
