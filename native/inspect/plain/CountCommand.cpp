// The command "countOperations": what two compilers' results are made of.

#include "api/CountOperationsCommand.h"
#include "inspect/Snapshot.h"
#include "inspect/plain/Names.h"
#include "support/Command.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::plain;

static Expected<api::CountOperationsCommand::Reply> run(const api::Empty &,
                                                        Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  api::CountOperationsCommand::Reply Counts;
  for (const Function &F : (*Step)->module()) {
    for (const Instruction &I : instructions(F)) {
      if (isLeftOut(I))
        continue;
      const std::optional<OperationCall> Call = readOperation(I);
      ++Counts[Call ? Call->Prefix.str() + Call->Name : I.getOpcodeName()]
            .Value;
    }
  }
  return Counts;
}

static const RegisterCommand<api::CountOperationsCommand, run> Registration;
