#include "pipeline/DropWatcher.h"
#include "api/Buffers.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace dxstep;

void DropWatcher::look(const Module &M, Host &H) {
  // From here on, a resource's record stands for it.
  if (M.getNamedMetadata("dx.entryPoints"))
    return;
  SmallVector<StringRef> Used;
  for (const GlobalVariable &Global : M.globals())
    if (Global.hasInitializer() && Global.isConstant() && !Global.use_empty())
      if (const auto *Text =
              dyn_cast<ConstantDataArray>(Global.getInitializer());
          Text && Text->isCString())
        Used.push_back(Text->getAsCString());
  if (equal(Used, Names))
    return;

  const StringSet<> Left(from_range, Used);
  api::DroppedEvent Event;
  for (const std::string &Name : Names)
    if (!Left.contains(Name))
      Event.Names.push_back(Name);
  if (!Event.Names.empty())
    H.emit(Event);
  Names = std::vector<std::string>(Used.begin(), Used.end());
}
