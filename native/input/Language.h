// Tells the kinds of input apart by their content.

#ifndef DXSTEP_INPUT_LANGUAGE_H
#define DXSTEP_INPUT_LANGUAGE_H

#include "api/Kinds.h"
#include "llvm/ADT/StringRef.h"

namespace dxstep {

using api::Language;

Language detectLanguage(llvm::StringRef Bytes);

/// \p Text without a byte-order mark, and with LF for CRLF.
std::string cleanText(llvm::StringRef Text);

} // namespace dxstep

#endif
