// Tells the kinds of input apart by their content.

#ifndef DXSTEP_INPUT_LANGUAGE_H
#define DXSTEP_INPUT_LANGUAGE_H

#include "api/Kinds.h"
#include "llvm/ADT/StringRef.h"

namespace dxstep {

using api::Language;

Language detectLanguage(llvm::StringRef Bytes);

/// \p Text as UTF-8 without a byte-order mark, and with LF for CRLF. Only a
/// mark tells that it is UTF-16.
std::string cleanText(llvm::StringRef Text);

} // namespace dxstep

#endif
