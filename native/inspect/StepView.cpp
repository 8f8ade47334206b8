#include "inspect/StepView.h"
#include "frontend/Declarations.h"

using namespace llvm;
using namespace dxstep;

DeclarationIndex dxstep::readDeclarations(Host &H,
                                          std::vector<api::Declaration> &List) {
  if (std::optional<std::string> Text = H.readFile(DeclarationsFile))
    consumeError(
        api::parse<std::vector<api::Declaration>>(*Text, DeclarationsFile)
            .moveInto(List));
  DeclarationIndex Declared;
  for (const api::Declaration &Entry : List)
    Declared[Entry.Name].push_back(&Entry);
  return Declared;
}
