// Writes the YAML of made-up resources.

#ifndef DXSTEP_EXECUTE_SCENE_WRITER_H
#define DXSTEP_EXECUTE_SCENE_WRITER_H

#include "execute/decode/Decoder.h"
#include "execute/scene/Fields.h"
#include "inspect/cbuffers/Layout.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace dxstep {

class InputsWriter {
public:
  InputsWriter(const llvm::Module &First,
               const std::array<uint32_t, 3> &Threads)
      : Types(First), CBuffers(readCBuffers(First, Types.Resources)),
        Threads(Threads) {}

  /// From now on, textures and cbuffers get what makes a picture.
  void suitPicture(const exec::Viewing &View,
                   llvm::ArrayRef<api::CBuffer> Tables);
  void add(const Resource &R, bool IsRead);
  /// For a resource whose register may differ between the shaders of a draw.
  void addByName(Resource R, bool IsRead);
  /// Adds one descriptor of an array or a heap, unless it is there.
  bool addAt(const Resource &R, exec::Location At, bool IsRead);
  /// Keeps a register free of resources.
  void reserve(exec::Location At) { Taken.insert(At); }
  bool isTaken(exec::Location At) const { return Taken.contains(At); }
  bool has(llvm::StringRef Name) const { return Names.contains(Name); }
  /// Returns the name that it got.
  std::string addTarget(std::string Name, llvm::StringRef Type,
                        unsigned Channels);
  std::string finish() const;

private:
  exec::Leaves elementOf(const Resource &R);
  void addBinding(const Resource &R, exec::Location At, uint32_t Count,
                  bool IsRead);
  void addSampler(const Resource &R, llvm::StringRef Name);
  bool addSuitedValues(const Resource &R, llvm::StringRef Name);
  void suitTexture(const Resource &R, bool IsRead, exec::Extent &Size);
  /// Returns the number of texels.
  uint32_t addTextureSize(const Resource &R, bool IsRead);
  void addBuffer(const Resource &R, llvm::StringRef Name, uint32_t Count,
                 bool IsRead);
  void addData(const Resource &R, const exec::Leaves &Element,
               const exec::Format &Type, uint32_t Stride, uint32_t Elements);

  exec::Decoder Types;
  std::vector<CBufferLayout> CBuffers;
  std::array<uint32_t, 3> Threads;
  std::optional<exec::Viewing> Picture;
  llvm::ArrayRef<api::CBuffer> Tables;
  std::vector<exec::Block> Values;
  std::string Buffers, Samplers, Bindings;
  std::set<exec::Location> Taken;
  llvm::StringSet<> Names;
  unsigned Filled = 0, Painted = 0;
};

inline bool isPacked(const Resource &R) {
  return R.Kind == llvm::dxil::ResourceKind::CBuffer ||
         R.Kind == llvm::dxil::ResourceKind::TBuffer;
}

} // namespace dxstep

#endif
