// The resources of a module at any step: from the calls that create handles,
// and from the metadata once there is some.

#ifndef DXSTEP_DXIL_RESOURCES_H
#define DXSTEP_DXIL_RESOURCES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DXILABI.h"
#include <optional>
#include <string>
#include <vector>

namespace dxstep {

struct Resource {
  std::string Name;
  llvm::dxil::ResourceClass Class = llvm::dxil::ResourceClass::SRV;
  llvm::dxil::ResourceKind Kind = llvm::dxil::ResourceKind::Invalid;
  /// How a typed resource's elements are stored: a double is two U32.
  llvm::dxil::ElementType Format = llvm::dxil::ElementType::Invalid;
  /// Of a typed resource's element; 0 where the IR no longer says.
  uint32_t Components = 0;
  /// The size of a cbuffer, or of a structured buffer's element.
  uint32_t Bytes = 0;

  uint32_t Space = 0;
  /// Empty until an implicit binding is given a register.
  std::optional<uint32_t> Register;
  /// Empty for an unbounded array.
  std::optional<uint32_t> Count = 1;
  /// The place in the queue for a register, while it has none.
  uint32_t OrderID = 0;
  bool Implicit = false;
  /// It is taken from a descriptor heap, and so has no register.
  bool FromHeap = false;
  /// Its index into the heap is marked with NonUniformResourceIndex.
  bool NonUniform = false;

  bool Counter = false;
  bool RasterizerOrdered = false;
  bool GloballyCoherent = false;
  bool ComparisonSampler = false;

  /// These four are read only from a record.
  bool ReorderCoherent = false;
  uint32_t Samples = 0;
  llvm::dxil::SamplerType SamplerMode = {};
  llvm::dxil::SamplerFeedbackType Feedback = {};

  /// Null after lowering.
  llvm::TargetExtType *HandleTy = nullptr;
  /// Its node in dx.resources, and its number there; null before that exists.
  const llvm::MDNode *Record = nullptr;
  uint32_t RecordID = 0;
  /// The variable that the record names.
  const llvm::Value *Symbol = nullptr;
  /// The calls that create a handle to it: an intrinsic, a dx.op or, in early
  /// IR, the call that passes the binding to Clang's __createFrom... method.
  llvm::SmallVector<const llvm::CallInst *, 1> Creations;

  /// Sets the fields that a handle's type decides.
  void setType(llvm::TargetExtType *Ty, const llvm::DataLayout &DL);
  /// The type of Symbol's variable, or null where the IR no longer says.
  llvm::Type *symbolType() const;
  /// The first field of that type, past any arrays: a texture's element.
  llvm::Type *elementType() const;
  /// The last register of a resource that has a first.
  uint32_t lastRegister() const;
  /// Its name or, without one, its class and register.
  std::string label() const;
};

class ResourceTable {
public:
  /// Accepts any module, and leaves out what is malformed.
  explicit ResourceTable(const llvm::Module &M);

  /// The bound ones, by class, space and register; those without a register
  /// come last.
  llvm::ArrayRef<Resource> all() const { return withHeap().take_front(Bound); }
  llvm::MutableArrayRef<Resource> all() { return {List.data(), Bound}; }
  /// Those from the descriptor heaps, by class and name.
  llvm::ArrayRef<Resource> heap() const { return withHeap().drop_front(Bound); }
  llvm::ArrayRef<Resource> withHeap() const { return List; }

  /// The resource that one of Resource::Creations makes a handle to, or null.
  const Resource *find(const llvm::CallInst &Creation) const;

  /// The resources that a handle, or a pointer to or into one, may stand for.
  /// It looks through memory, phis, calls and dx.op.annotateHandle. What it
  /// learns of a variable is kept, so the code must not change between calls.
  llvm::SmallVector<const Resource *, 1> trace(const llvm::Value &Handle) const;

private:
  using Indexes = llvm::SmallVector<unsigned, 1>;

  void findCounters(const llvm::Module &M);
  Indexes reach(const llvm::Value &Start, unsigned Depth) const;

  std::vector<Resource> List;
  size_t Bound = 0;
  /// Indexes into List, for creating calls and the globals of dx.resources.
  llvm::DenseMap<const llvm::Value *, unsigned> Index;
  /// What each variable or parameter may hold; nothing while that is sought.
  mutable llvm::DenseMap<const llvm::Value *, std::optional<Indexes>> Held;
};

/// The resources that llvm.dx.resource.handlefrom... calls create.
std::vector<Resource> readHandleCalls(const llvm::Module &M);

/// The resources of dx.resources, with the dx.op calls that create them.
std::vector<Resource> readResourceMetadata(const llvm::Module &M);

/// Writes the kind, format and coherence of \p R back to its record.
void updateRecord(const Resource &R);

/// The two words that dx.op.annotateHandle attaches to a handle.
struct HandleProperties {
  llvm::dxil::ResourceKind Kind : 8;
  uint32_t AlignLog2 : 4;
  uint32_t IsUAV : 1;
  uint32_t RasterizerOrdered : 1;
  uint32_t GloballyCoherent : 1;
  /// Of a sampler, that it compares; of a buffer, that it has a counter.
  uint32_t ComparesOrCounts : 1;
  uint32_t ReorderCoherent : 1;
  uint32_t Reserved : 15;
  /// A stride, a size or a kind of feedback; or for a typed resource, a byte
  /// each for the three below.
  uint32_t Detail;

  llvm::dxil::ElementType format() const {
    return static_cast<llvm::dxil::ElementType>(Detail & 0xFF);
  }
  uint32_t components() const { return Detail >> 8 & 0xFF; }
  uint32_t samples() const { return Detail >> 16 & 0xFF; }
  void setFormat(llvm::dxil::ElementType Format) {
    Detail = (Detail & ~0xFFU) | llvm::to_underlying(Format);
  }

  /// Nothing unless \p Words is a constant struct of two integers.
  static std::optional<HandleProperties> read(const llvm::Value *Words);
  llvm::Constant *write(llvm::Type *WordsTy) const;
};

/// A texture or a typed buffer.
inline bool isTyped(llvm::dxil::ResourceKind Kind) {
  using enum llvm::dxil::ResourceKind;
  return Kind >= Texture1D && Kind <= TypedBuffer;
}

inline bool isMultisampled(llvm::dxil::ResourceKind Kind) {
  using enum llvm::dxil::ResourceKind;
  return Kind == Texture2DMS || Kind == Texture2DMSArray;
}

/// Such as "u2", "u2–u4", or "u8 and up" if \p Last is the last there is.
std::string formatRegisters(llvm::dxil::ResourceClass Class, uint32_t First,
                            uint32_t Last);

llvm::StringRef getClassName(llvm::dxil::ResourceClass Class);
llvm::StringRef getKindName(llvm::dxil::ResourceKind Kind);

} // namespace dxstep

#endif
