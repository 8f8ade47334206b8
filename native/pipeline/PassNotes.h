// What each pass does, in a sentence or two.

#ifndef DXSTEP_PIPELINE_PASSNOTES_H
#define DXSTEP_PIPELINE_PASSNOTES_H

#include "llvm/ADT/StringRef.h"

namespace dxstep {

struct PassNote {
  /// Empty for a pass without a note.
  llvm::StringRef Description;
  /// The pass takes part in lowering resources.
  bool Resource = false;
};

PassNote describePass(llvm::StringRef Pass);

} // namespace dxstep

#endif
