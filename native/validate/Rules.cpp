#include "validate/Rules.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxstep::validate {

namespace {
struct Row {
  StringLiteral Identifier;
  Fault AtFault;
  StringLiteral Sentence;
};
} // namespace

constexpr Row Table[] = {
#define RULE(Name, AtFault, Sentence) {#Name, Fault::AtFault, Sentence},
#include "validate/Rules.def"
};

std::string nameOf(Rule R) {
  StringRef Identifier = Table[to_underlying(R)].Identifier;
  const size_t Dot = Identifier.find_if_not(isLower, 1);
  return Identifier.take_front(Dot).upper() + "." +
         Identifier.drop_front(Dot).upper();
}

StringRef sentenceOf(Rule R) { return Table[to_underlying(R)].Sentence; }

Fault faultOf(Rule R) { return Table[to_underlying(R)].AtFault; }

} // namespace dxstep::validate
