// Shader flags, and what causes each by LLVM's rules and by DXC's.

#ifndef DXSTEP_INSPECT_FLAGS_FLAGS_H
#define DXSTEP_INSPECT_FLAGS_FLAGS_H

#include "inspect/bindings/Resources.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/DXILMetadataAnalysis.h"

namespace dxstep {

enum class Flag : uint8_t {
#define SHADER_FEATURE_FLAG(FeatureBit, ModuleBit, Name, Text) Name,
#define DXIL_MODULE_FLAG(ModuleBit, Name, Text) Name,
#include "llvm/BinaryFormat/DXContainerConstants.def"
};

/// The two words that flags are kept in: the entry point's, and SFI0's.
struct FlagMasks {
  uint64_t Module = 0;
  uint64_t Features = 0;

  /// Adds the feature bits that follow from a module's bits.
  static FlagMasks fromModule(uint64_t Module);

  void add(Flag F);
  bool has(Flag F) const;
  FlagMasks &operator|=(FlagMasks Other) {
    Module |= Other.Module;
    Features |= Other.Features;
    return *this;
  }
  bool operator==(const FlagMasks &) const = default;
};

struct FlagInfo {
  Flag ID;
  const char *Name;
  /// -1 where the flag has no bit in that word.
  int ModuleBit;
  int FeatureBit;
};

/// Every flag, by module bit.
llvm::ArrayRef<FlagInfo> allFlags();

struct FlagNote {
  const char *Meaning;
  /// What a device must support; null for a flag that asks for nothing.
  const char *Device;
  /// When DXC sets it, to follow "DXC sets it when".
  const char *DXCRule;
};

FlagNote describeFlag(Flag F);

struct Cause {
  enum class Source : uint8_t { Instruction, Resource, Option, Signature };

  Flag Of;
  Source From;
  std::string Text;
  /// Null for a cause that holds for the whole module.
  const llvm::Instruction *I = nullptr;
  const Resource *R = nullptr;
};

/// The versions and the stage, from DXIL's metadata or else from the triple.
llvm::dxil::ModuleMetadataInfo readTarget(const llvm::Module &M);

/// Whether dxil-op-lower has run, after which LLVM's analysis cannot.
bool isLowered(const llvm::Module &M);

struct AnalysedFlags {
  FlagMasks Combined;
  llvm::MapVector<const llvm::Function *, FlagMasks> Functions;
  std::vector<Cause> Causes;
};

/// Runs LLVM's analysis on a module that is not lowered, and finds the causes.
AnalysedFlags analyseFlags(llvm::Module &M, const ResourceTable &Resources);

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
  bool hasOption(llvm::StringRef Name) const;

  bool Native16Bit = false;
};

} // namespace dxstep

#endif
