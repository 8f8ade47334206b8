// A step's IR with its resources, as the tables use it.

#ifndef DXSTEP_INSPECT_STEPVIEW_H
#define DXSTEP_INSPECT_STEPVIEW_H

#include "dxil/Resources.h"
#include "inspect/Snapshot.h"
#include "llvm/ADT/StringMap.h"

namespace dxstep {

struct StepView {
  StepView(std::unique_ptr<Snapshot> Loaded, int64_t Index)
      : Text(std::move(Loaded)), M(Text->module()), Resources(M), Index(Index) {
  }

  std::unique_ptr<Snapshot> Text;
  llvm::Module &M;
  ResourceTable Resources;
  /// The step's place in its run.
  int64_t Index;
};

/// The entries of the DeclarationsFile, by name.
using DeclarationIndex =
    llvm::StringMap<llvm::SmallVector<const llvm::json::Object *, 1>>;

/// Copies the file and line of the declaration of \p Name, if it is known.
inline bool locateDeclaration(const DeclarationIndex &Declared,
                              llvm::StringRef Name, llvm::json::Object &Into) {
  auto Found = Declared.find(Name);
  if (Found == Declared.end() || !Found->second.front()->get("line"))
    return false;
  for (llvm::StringLiteral Key : {llvm::StringLiteral("file"), {"line"}})
    Into[Key] = *Found->second.front()->get(Key);
  return true;
}

} // namespace dxstep

#endif
