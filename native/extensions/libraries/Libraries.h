// What makes a module a library that DXC's linker and Direct3D can take. LLVM
// writes one as if it were a single shader.

#ifndef DXSTEP_EXTENSIONS_LIBRARIES_LIBRARIES_H
#define DXSTEP_EXTENSIONS_LIBRARIES_LIBRARIES_H

#include "dxil/RootSignature.h"
#include "dxil/RuntimeData.h"
#include "support/Hooks.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Instructions.h"
#include <set>

namespace dxstep {

bool isLibrary(llvm::Module &M);

/// The class, space and register of a resource.
using RegisterSet =
    std::set<std::tuple<llvm::dxil::ResourceClass, uint32_t, uint32_t>>;

RegisterSet findBound(llvm::Module &M);
/// Takes back the register of each resource that is not among \p Bound, and its
/// space unless it is among \p WithSpace.
void unbind(llvm::Module &M, const RegisterSet &Bound,
            const llvm::StringSet<> &WithSpace);
void createLibraryHandles(llvm::Module &M);

bool hasLibraryRoots(llvm::Module &M);
std::vector<RootSignature> takeRootSignatures(llvm::Module &M);
/// A library has no RTS0 part, so each entry point's record holds its own.
void recordRootSignatures(llvm::Module &M, llvm::ArrayRef<RootSignature> Roots);
void writeRuntimeData(llvm::Module &M, llvm::ArrayRef<Subobject> Subobjects);

/// -default-linkage and -export-shaders-only.
struct LinkageOptions {
  bool ExportsAll = false, ShadersOnly = false;
  /// The functions that only the first exports, as names and symbols.
  std::vector<std::pair<std::string, std::string>> Unmarked;
};

std::unique_ptr<Hooks> createLinkageHooks(LinkageOptions &Found);
void applyLinkage(llvm::Module &M, const LinkageOptions &Found);
/// Whether other libraries can call \p F.
bool isExported(const llvm::Function &F);

/// Has Clang show the type of each parameter that it passes by address.
std::unique_ptr<Hooks> createParameterHooks();
/// Gives such parameters the attribute byref, which names that type.
void declarePointees(llvm::Function &F);
void prepareExports(llvm::Module &M);
bool hasVectorsInSignatures(llvm::Module &M);
void spellSplats(llvm::Module &M);

/// Gives \p Call, as its argument \p Index, a payload that holds a copy of the
/// \p Ty which it was given.
void passCopy(llvm::CallInst &Call, unsigned Index, llvm::Type &Ty, bool Reads,
              bool Writes);

} // namespace dxstep

#endif
