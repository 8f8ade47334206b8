// The metadata that says what a module is: its versions, its entry points and
// its cbuffers. The readers accept any module, and leave out what is malformed.

#ifndef DXSTEP_DXIL_METADATA_H
#define DXSTEP_DXIL_METADATA_H

#include "llvm/Analysis/DXILMetadataAnalysis.h"
#include "llvm/IR/Module.h"

namespace dxstep {

/// The versions and the stage, from DXIL's metadata or else from the triple.
llvm::dxil::ModuleMetadataInfo readTarget(const llvm::Module &M);

/// Unknown for a function that is no entry point, or once DXIL's metadata has
/// taken the attribute's place.
llvm::Triple::EnvironmentType stageOf(const llvm::Function &F);

/// Whether the module is for a validator older than 1.\p Minor. One that names
/// none, or version 0.0, is for the newest.
bool isValidatorBefore(const llvm::Module &M, unsigned Minor);

/// Whether a module flag is there and not zero. The module need not verify.
bool isFlagSet(const llvm::Module &M, llvm::StringRef Name);

/// Whether 16-bit types are exactly that wide, and not of minimum precision.
/// For IR before dxil-translate-metadata, which drops the module's flags.
bool hasNativeLowPrecision(const llvm::Module &M);
/// Whether it was compiled with -Od.
bool isUnoptimized(const llvm::Module &M);

/// The node of dx.resources, with a list for each class; null before it exists.
const llvm::MDNode *findResourceLists(const llvm::Module &M);

/// Whether dxil-op-lower has run, after which LLVM's analyses cannot.
bool isLowered(const llvm::Module &M);

/// What an entry point's list of properties can hold.
enum class PropertyTag : uint8_t {
  Flags,
  Geometry,
  Domain,
  Hull,
  Threads,
  AutoBindingSpace,
  PayloadBytes,
  AttributeBytes,
  Stage,
  Mesh,
  Amplification,
  WaveSize,
  RootSignature,
  /// Those in between belong to work graphs.
  WaveRange = 23,
  GroupSharedLimit,
};

/// A node of dx.entryPoints.
class EntryRecord {
public:
  using Numbers = llvm::SmallVector<uint32_t, 3>;

  explicit EntryRecord(llvm::MDNode &Node) : Node(&Node) {}

  const llvm::MDNode &node() const { return *Node; }
  /// Null in the first record of a library, which stands for all of it.
  llvm::Function *function() const;
  llvm::StringRef name() const;
  /// What readSignatures() takes.
  const llvm::Metadata *signatures() const;
  /// A list of tags, each followed by its value.
  const llvm::MDNode *properties() const;
  /// Null if the list lacks it.
  const llvm::Metadata *property(PropertyTag Tag) const;
  /// Its own in a library, and else \p OfModule. Unknown for a node shader.
  llvm::Triple::EnvironmentType
  stage(llvm::Triple::EnvironmentType OfModule) const;
  uint64_t flags() const;
  /// The sizes of a ray tracing shader's parameters.
  uint64_t payloadBytes() const { return number(PropertyTag::PayloadBytes); }
  uint64_t attributeBytes() const {
    return number(PropertyTag::AttributeBytes);
  }
  Numbers threads() const;
  /// The least, and perhaps the most and the preferred, number of lanes.
  Numbers waveSize() const;

  void setSignatures(llvm::MDNode *Signatures);
  /// Null removes it. A new one goes last, but the flags go first.
  void setProperty(PropertyTag Tag, llvm::Metadata *Value);
  void setFlags(uint64_t Mask);

private:
  uint64_t number(PropertyTag Tag) const;

  llvm::MDNode *Node;
};

llvm::SmallVector<EntryRecord, 1> readEntryRecords(const llvm::Module &M);

/// A node of hlsl.cbs, which ties a cbuffer's handle to its members' globals.
struct CBufferRecord {
  const llvm::MDNode *Node;
  /// Each of these is null if it was optimized away.
  const llvm::GlobalVariable *Handle;
  llvm::SmallVector<const llvm::GlobalVariable *> Members;
};

std::vector<CBufferRecord> readCBufferRecords(const llvm::Module &M);

} // namespace dxstep

#endif
