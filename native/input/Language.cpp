#include "input/Language.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"

using namespace llvm;
using namespace dxstep;

static constexpr StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// Whether \p Text starts as something at the top level of a module does.
static bool startsLikeIR(StringRef Text) {
  static constexpr StringLiteral Keywords[] = {
      "define", "declare", "target", "source_filename", "attributes", "module"};
  return StringRef("@%!$^").contains(Text.front()) ||
         is_contained(Keywords, Text.take_while([](char C) {
           return isAlnum(C) || C == '_';
         }));
}

Language dxstep::detectLanguage(StringRef Bytes) {
  if (identify_magic(Bytes) == file_magic::bitcode)
    return Language::Bitcode;
  if (Bytes.starts_with("DXBC"))
    return Language::Container;

  Bytes.consume_front(ByteOrderMark);
  bool SawIRComment = false;
  while (!(Bytes = Bytes.ltrim()).empty()) {
    if (Bytes.starts_with(";")) {
      SawIRComment = true;
      Bytes = Bytes.split('\n').second;
    } else if (Bytes.consume_front("/*")) {
      Bytes = Bytes.split("*/").second;
    } else {
      return startsLikeIR(Bytes) ? Language::IR : Language::HLSL;
    }
  }
  return SawIRComment ? Language::IR : Language::HLSL;
}

std::string dxstep::cleanText(StringRef Text) {
  Text.consume_front(ByteOrderMark);
  return join(to_vector(split(Text, "\r\n")), "\n");
}
