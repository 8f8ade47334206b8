// Tells the kinds of input apart by their content.

#ifndef DXSTEP_INPUT_LANGUAGE_H
#define DXSTEP_INPUT_LANGUAGE_H

#include "llvm/ADT/StringRef.h"

namespace dxstep {

enum class Language : uint8_t { HLSL, IR, Bitcode, Container };

Language detectLanguage(llvm::StringRef Bytes);

/// The name that the Trace uses.
llvm::StringRef languageName(Language Lang);

/// \p Text without a byte-order mark, and with LF for CRLF.
std::string cleanText(llvm::StringRef Text);

} // namespace dxstep

#endif
