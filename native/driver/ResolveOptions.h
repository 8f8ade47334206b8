// Decides the options of a run: those given, then those of the file's first RUN
// line, then what the source implies.

#ifndef DXSTEP_DRIVER_RESOLVEOPTIONS_H
#define DXSTEP_DRIVER_RESOLVEOPTIONS_H

#include "input/Options.h"

namespace dxstep {

/// An error is wrong usage.
llvm::Expected<Options> resolveOptions(llvm::StringRef File,
                                       llvm::ArrayRef<std::string> Words,
                                       Host &H);

} // namespace dxstep

#endif
