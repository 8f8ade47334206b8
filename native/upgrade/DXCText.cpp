#include "upgrade/DXCText.h"
#include "input/IRTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace dxstep;

bool dxstep::isDXCText(StringRef Text) {
  constexpr size_t LongestHeader = 1 << 16;
  return Text.take_front(LongestHeader).contains("triple = \"dxil-ms-dx\"");
}

static std::string respellLine(std::string Line, LLVMContext &Context) {
  const std::string Written = Line;
  size_t Comma = 0;
  for (IRTokens T(Written, Context); T.next();) {
    const size_t At = T->getLoc().getPointer() - Written.data();
    const StringRef Name = T->getStrVal();
    auto Blank = [&](size_t From, size_t To) {
      To = std::min(To, Line.size());
      Line.replace(From, To - From, To - From, ' ');
    };
    switch (T.kind()) {
    case lltok::comma:
      Comma = At;
      break;
    case lltok::GlobalVar:
      if (Name.starts_with("llvm.dbg."))
        return "";
      break;
    case lltok::MetadataVar:
      if (Name == "llvm.dbg.cu")
        return "";
      if (Name.starts_with("DI") && Written.starts_with('!'))
        return Written.substr(0, Written.find('=')) + "= distinct !{}";
      if (Name == "dbg")
        Blank(T.previous() == lltok::comma ? Comma : At,
              Written.find_first_of(" ,", At + sizeof("!dbg")));
      break;
    // An annotation may hold an undef of it.
    case lltok::kw_opaque:
      return Written.substr(0, At) + "{}";
    case lltok::kw_sret:
    case lltok::kw_byval:
      Blank(At, Written.find_first_of(" ,)", At));
      break;
    default:
      break;
    }
  }
  return Line;
}

std::string dxstep::respellDXCText(StringRef Text) {
  LLVMContext Context;
  std::string Result;
  for (StringRef Line : split(Text, '\n')) {
    const bool IsSuspect =
        any_of(ArrayRef<StringRef>{"dbg", "!DI", " sret", " byval", " opaque"},
               [&](StringRef Word) { return Line.contains(Word); });
    Result += IsSuspect ? respellLine(Line.str(), Context) : Line.str();
    Result += '\n';
  }
  return Result;
}

void dxstep::allowIncompleteIR(bool Allow) {
  *static_cast<cl::opt<bool> *>(
      cl::getRegisteredOptions().lookup("allow-incomplete-ir")) = Allow;
}
