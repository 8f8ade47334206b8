#include "input/Language.h"
#include "api/DecodeCommand.h"
#include "support/Command.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/ConvertUTF.h"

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

/// Nothing unless \p Bytes are UTF-16 with a byte-order mark. UTF-32 has a mark
/// that starts alike.
static std::optional<std::string> fromUTF16(StringRef Bytes) {
  ArrayRef Units(Bytes.data(), Bytes.size());
  std::string Text;
  if (hasUTF16ByteOrderMark(Units) && convertUTF16ToUTF8String(Units, Text) &&
      !Text.starts_with('\0'))
    return Text;
  return std::nullopt;
}

Language dxstep::detectLanguage(StringRef Bytes) {
  if (identify_magic(Bytes) == file_magic::bitcode)
    return Language::Bitcode;
  if (Bytes.starts_with("DXBC"))
    return Language::Container;

  std::optional<std::string> Decoded = fromUTF16(Bytes);
  if (Decoded)
    Bytes = *Decoded;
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
  std::optional<std::string> Decoded = fromUTF16(Text);
  if (Decoded)
    Text = *Decoded;
  Text.consume_front(ByteOrderMark);
  return join(to_vector(split(Text, "\r\n")), "\n");
}

static Expected<std::string> decode(const api::Empty &, Host &H) {
  if (auto Text = fromUTF16(H.readFile("text").value_or("")))
    return *Text;
  return createStringError(
      "the file begins as UTF-16 does, but is not valid UTF-16");
}

static const RegisterCommand<api::DecodeCommand, decode> Registration;
