// The rules of DXIL. Rules.def has the table.

#ifndef DXSTEP_VALIDATE_RULES_H
#define DXSTEP_VALIDATE_RULES_H

#include "llvm/ADT/StringRef.h"

namespace dxstep::validate {

enum class Rule : uint16_t {
#define RULE(Name, ...) Name,
#include "validate/Rules.def"
};

enum class Fault : uint8_t { Shader, Compiler };

/// As the specification spells it, such as "INSTR.ALLOWED".
std::string nameOf(Rule R);

/// What is wrong with a module that breaks the rule.
llvm::StringRef sentenceOf(Rule R);

/// Who is normally at fault.
Fault faultOf(Rule R);

} // namespace dxstep::validate

#endif
