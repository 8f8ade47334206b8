// Also the command "verify", which asks it about one step.

#include "validate/Verify.h"
#include "api/VerifyCommand.h"
#include "inspect/Snapshot.h"
#include "inspect/UnreadableText.h"
#include "support/Command.h"

#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace dxstep::validate {

std::optional<Refusal> verify(const Module &M) {
  std::string Report;
  raw_string_ostream OS(Report);
  bool BrokenDebugInfo = false;
  if (!verifyModule(M, &OS, &BrokenDebugInfo))
    return std::nullopt;
  // Its first line names the fault, and the next prints what has it.
  auto [Fault, Rest] = StringRef(Report).split('\n');
  Refusal Refused{("LLVM's verifier refuses `" +
                   Rest.split('\n').first.trim().take_front(200) +
                   "`: " + Fault.rtrim("!.") + ".")
                      .str()};
  for (const Function &F : M.getFunctionDefs())
    if (!Refused.In && verifyFunction(F))
      Refused.In = &F;
  return Refused;
}

static Expected<api::VerifyCommand::Reply> run(const api::Empty &, Host &H) {
  api::VerifyCommand::Reply Reply;
  std::unique_ptr<Snapshot> Step;
  if (Error E = handleErrors(
          Snapshot::load(H, "step").moveInto(Step),
          [&](const UnreadableText &Why) {
            Reply = {.Message = "The IR is so ill-formed that LLVM cannot read "
                                "its own text back: " +
                                Why.Reason + ".",
                     .IRLine = Why.Line};
          }))
    return std::move(E);
  if (std::optional<Refusal> Refused =
          Step ? verify(Step->module()) : std::nullopt)
    Reply = {.Message = Refused->Message,
             .IRLine =
                 api::nonZero(Refused->In ? Step->irLine(*Refused->In) : 0),
             .Readable = true};
  return Reply;
}

static const RegisterCommand<api::VerifyCommand, run> Registration;

} // namespace dxstep::validate
