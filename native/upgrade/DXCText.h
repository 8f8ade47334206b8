// Makes the text that DXC's LLVM 3.7 prints readable by this LLVM. Each line
// stays in its place:
//
//   %a = fadd float %x, %y, !dbg !9     %a = fadd float %x, %y
//   !9 = !DILocation(line: 3, ...)      !9 = !{}

#ifndef DXSTEP_UPGRADE_DXCTEXT_H
#define DXSTEP_UPGRADE_DXCTEXT_H

#include "llvm/ADT/StringRef.h"

namespace dxstep {

/// Whether the text has DXC's triple.
bool isDXCText(llvm::StringRef Text);

/// Without its debug information, and the attributes that now need a type.
/// An opaque type becomes an empty one.
std::string respellDXCText(llvm::StringRef Text);

/// Lets the parser accept a dump that refers to declarations and metadata which
/// its log did not show.
void allowIncompleteIR(bool Allow);

} // namespace dxstep

#endif
