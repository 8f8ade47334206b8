// Writes the parts of a container. From dxil-globals until the container is
// written, each part is a global of the module.

#ifndef DXSTEP_DXIL_PARTS_H
#define DXSTEP_DXIL_PARTS_H

#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/Module.h"

namespace dxstep {

/// Does nothing if there is no global \p Name, such as "dx.psv0".
void editPart(llvm::Module &M, llvm::StringRef Name,
              llvm::function_ref<void(std::string &)> Edit);

/// Pairs of a space and a first register.
using Registers = std::vector<std::pair<uint32_t, uint32_t>>;

/// Edits the records of the PSV0 part that start at one of \p Chosen.
void editBindings(
    llvm::Module &M, const Registers &Chosen,
    llvm::function_ref<void(llvm::dxbc::PSV::v2::ResourceBindInfo &)> Edit);

/// Removes those of the globals \p Names that exist.
void removeParts(llvm::Module &M, llvm::ArrayRef<llvm::StringRef> Names);

/// Adds the part \p Name, such as "PSG1", after the others.
void addPart(llvm::Module &M, llvm::StringRef Name, llvm::StringRef Bytes);

} // namespace dxstep

#endif
