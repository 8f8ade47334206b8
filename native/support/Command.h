// The engine is a set of named commands, JSON in and JSON out.
//
// A command runs as if in a process of its own: the caller restores the
// engine's memory before each one. So a command may set a cl::opt, leak or
// crash without harm to the next, and nothing can be kept between two.

#ifndef DXSTEP_SUPPORT_COMMAND_H
#define DXSTEP_SUPPORT_COMMAND_H

#include "support/Host.h"
#include "llvm/Support/Error.h"

namespace dxstep {

using CommandResult = llvm::Expected<llvm::json::Value>;
using Command = CommandResult (*)(const llvm::json::Object &Request, Host &H);

/// Declare one at file scope to add a command.
struct RegisterCommand {
  RegisterCommand(llvm::StringLiteral Name, Command Run);
};

/// \p Request is the text of a JSON object.
CommandResult runCommand(llvm::StringRef Name, llvm::StringRef Request,
                         Host &H);

/// Makes JSON of text that may not be UTF-8, such as a name from the input.
llvm::json::Value jsonText(llvm::StringRef Text);

/// The strings of an array in \p Request; none if it is absent.
std::vector<std::string> getStrings(const llvm::json::Object &Request,
                                    llvm::StringRef Key);

} // namespace dxstep

#endif
