// Commands that say where things are in one step's text: "outline" gives the
// lines of each function, and "source-map" the source line of each instruction.

#include "inspect/Snapshot.h"
#include "support/Command.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxstep;

static CommandResult outline(const json::Object &, Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  json::Array Functions;
  for (const Function &F : (*Step)->module())
    if (!F.isDeclaration())
      Functions.push_back(json::Object{{"name", jsonText(F.getName())},
                                       {"first", (*Step)->irLine(F)},
                                       {"last", (*Step)->lastLine(F)}});
  return json::Object{{"functions", std::move(Functions)}};
}

static CommandResult sourceMap(const json::Object &, Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  json::Array Links;
  for (const Function &F : (*Step)->module()) {
    for (const Instruction &I : instructions(F)) {
      std::optional<SourceLine> Place = (*Step)->source(I);
      unsigned Line = (*Step)->irLine(I);
      if (!Place || Line == 0)
        continue;
      json::Value Link = toJSON(*Place);
      (*Link.getAsObject())["irLine"] = Line;
      Links.push_back(std::move(Link));
    }
  }
  return Links;
}

static const RegisterCommand OutlineCommand("outline", outline);
static const RegisterCommand SourceMapCommand("source-map", sourceMap);
