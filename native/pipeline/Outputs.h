// The files that DXC's options make of a container.

#ifndef DXSTEP_PIPELINE_OUTPUTS_H
#define DXSTEP_PIPELINE_OUTPUTS_H

#include "pipeline/Session.h"

namespace dxstep {

/// Hands the host "container", without the parts that are to be stripped, and
/// "header", "rootSignature" and "hash" if -Fh, -Frs and -Fsh ask for them.
void writeOutputs(llvm::StringRef Bytes, const llvm::Triple &Target,
                  Session &S);

} // namespace dxstep

#endif
