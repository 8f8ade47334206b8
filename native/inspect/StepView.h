// A step's IR with its resources, as the tables use it.

#ifndef DXSTEP_INSPECT_STEPVIEW_H
#define DXSTEP_INSPECT_STEPVIEW_H

#include "api/Declarations.h"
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
    llvm::StringMap<llvm::SmallVector<const api::Declaration *, 1>>;

/// Reads the request's DeclarationsFile into \p List, if it has one.
DeclarationIndex readDeclarations(Host &H, std::vector<api::Declaration> &List);

/// Where \p Name is declared; empty if that is not known.
inline api::Declared locateDeclaration(const DeclarationIndex &Declared,
                                       llvm::StringRef Name) {
  auto Found = Declared.find(Name);
  if (Found == Declared.end())
    return {};
  return *Found->second.front();
}

} // namespace dxstep

#endif
