// The engine is a set of named commands, JSON in and JSON out.
// schema/commands.ts declares them.
//
// A command runs as if in a process of its own: the caller restores the
// engine's memory before each one. So a command may set a cl::opt, leak or
// crash without harm to the next, and nothing can be kept between two.

#ifndef DXSTEP_SUPPORT_COMMAND_H
#define DXSTEP_SUPPORT_COMMAND_H

#include "support/Host.h"
#include "support/Schema.h"

namespace dxstep {

using CommandResult = llvm::Expected<llvm::json::Value>;

void addCommand(llvm::StringLiteral Name,
                CommandResult (*Run)(llvm::StringRef Request, Host &H));

/// Declare one at file scope to carry out a command of the schema.
template <typename Command, llvm::Expected<typename Command::Reply> (*Run)(
                                const typename Command::Request &, Host &)>
struct RegisterCommand {
  RegisterCommand() { addCommand(Command::Name, call); }

  static CommandResult call(llvm::StringRef Text, Host &H) {
    auto Request = api::parse<typename Command::Request>(Text, "request");
    if (!Request)
      return Request.takeError();
    auto Reply = Run(*Request, H);
    if (!Reply)
      return Reply.takeError();
    return api::encode(*Reply);
  }
};

/// \p Request is the text of a JSON object.
CommandResult runCommand(llvm::StringRef Name, llvm::StringRef Request,
                         Host &H);

} // namespace dxstep

#endif
