// What causes a shader flag, and DXC's rules for a lowered module.

#ifndef DXSTEP_DXIL_FLAGCAUSES_H
#define DXSTEP_DXIL_FLAGCAUSES_H

#include "api/Flags.h"
#include "dxil/Flags.h"
#include "dxil/Metadata.h"
#include "dxil/Resources.h"

namespace dxstep {

struct Cause {
  using Source = api::FlagCauseKind;

  Flag Of;
  Source From;
  std::string Text;
  /// Null for a cause that holds for the whole module.
  const llvm::Instruction *I = nullptr;
  const Resource *R = nullptr;
  /// The entry point, if the cause is in its signature.
  const llvm::Function *Entry = nullptr;
};

/// The causes by DXC's rules, in a lowered module. \p Recorded stands in for
/// the options that a container keeps no other trace of.
std::vector<Cause> applyDXCRules(const llvm::Module &M,
                                 const ResourceTable &Resources,
                                 FlagMasks Recorded);

/// A division or an integer conversion: on doubles, these are an extension.
inline bool dividesOrConverts(const llvm::Instruction &I) {
  using namespace llvm;
  return I.getOpcode() == Instruction::FDiv ||
         isa<UIToFPInst, SIToFPInst, FPToUIInst, FPToSIInst>(I);
}

/// One of the stages that feed the rasterizer in the classic pipeline.
inline bool isGeometryStage(llvm::Triple::EnvironmentType Stage) {
  using llvm::Triple;
  return llvm::is_contained(
      {Triple::Vertex, Triple::Hull, Triple::Domain, Triple::Geometry}, Stage);
}

/// Collects causes, with the rules that LLVM and DXC share.
class CauseList {
public:
  CauseList(const llvm::Module &M, const ResourceTable &Resources);

  void add(Flag F, const llvm::Instruction &I, const llvm::Twine &Does);
  void add(Flag F, const Resource &R, const llvm::Twine &Is,
           const llvm::Instruction *I = nullptr);
  void add(Flag F, Cause::Source From, const llvm::Twine &Text);

  /// Adds the flags of the options that the module or \p Recorded shows.
  void addOptions(FlagMasks Recorded = {});
  /// Adds the flags that follow from the module's UAVs being there.
  void addUAVs(bool EveryStage);
  void addLowPrecision(const llvm::Instruction &I);
  void addIfRawOrStructured(const Resource &R, const llvm::Instruction *I);

  bool validatorBefore(unsigned Minor) const {
    return Target.ValidatorVersion < llvm::VersionTuple(1, Minor);
  }
  /// Whether ResMayNotAlias can be set at all.
  bool promisesNoAlias() const;

  const llvm::Module &M;
  const ResourceTable &Resources;
  llvm::dxil::ModuleMetadataInfo Target;
  std::vector<Cause> Causes;

private:
  bool Native16Bit = false;
};

} // namespace dxstep

#endif
