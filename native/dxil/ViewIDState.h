// Which outputs of a graphics stage depend on which inputs, and on SV_ViewID.
// Direct3D uses this to find what it must compute again for each view.

#ifndef DXSTEP_DXIL_VIEWIDSTATE_H
#define DXSTEP_DXIL_VIEWIDSTATE_H

#include "dxil/Signature.h"
#include "llvm/ADT/ArrayRef.h"
#include <array>

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

/// Components are numbered as by SignatureElement::scalar().
struct DependenceTable {
  unsigned Inputs = 0, Outputs = 0;
  /// A bit for each output. It is empty if the shader does not read the view.
  llvm::SmallVector<uint32_t> OnView;
  /// Such a set of bits for each input.
  llvm::SmallVector<uint32_t> OnInputs;

  /// The length of one set.
  size_t words() const { return llvm::divideCeil(Outputs, 32); }
};

struct ViewIDState {
  /// From the inputs to the outputs.
  std::array<DependenceTable, MaxStreams> Streams;
  /// From the inputs to the patch constants or the primitives' outputs. In a
  /// domain shader, from the patch constants to the outputs.
  DependenceTable Patch;

  /// Tables of the right sizes, in which nothing depends on anything.
  ViewIDState(const llvm::Module &M, const Signatures &S, bool UsesView);
};

/// What dx.viewIdState says, or empty tables if the module has none. Nothing if
/// it does not fit the signatures.
std::optional<ViewIDState> readViewIDState(const llvm::Module &M,
                                           const Signatures &S, bool UsesView);

void writeViewIDState(llvm::Module &M, ViewIDState State);

} // namespace dxstep

#endif
