// Commands that say where things are in one step's text: "outline" gives the
// lines of each function, and "source-map" the source line of each instruction.

#include "api/OutlineCommand.h"
#include "api/SourceMapCommand.h"
#include "inspect/Snapshot.h"
#include "support/Command.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxstep;

static Expected<api::Outline> outline(const api::Empty &, Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  api::Outline Result;
  for (const Function &F : (*Step)->module())
    if (!F.isDeclaration())
      Result.Functions.push_back({.Name = F.getName().str(),
                                  .First = (*Step)->irLine(F),
                                  .Last = (*Step)->lastLine(F)});
  return Result;
}

static Expected<std::vector<api::SourceLink>> sourceMap(const api::Empty &,
                                                        Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  std::vector<api::SourceLink> Links;
  for (const Function &F : (*Step)->module()) {
    for (const Instruction &I : instructions(F)) {
      std::optional<SourceLine> Place = (*Step)->source(I);
      unsigned Line = (*Step)->irLine(I);
      if (Place && Line != 0)
        Links.push_back({describePlace(*Place), Line});
    }
  }
  return Links;
}

static const RegisterCommand<api::OutlineCommand, outline> OutlineCommand;
static const RegisterCommand<api::SourceMapCommand, sourceMap> SourceMapCommand;
