// The two layouts of an older cbuffer's types: the unpadded one that its
// pointers assume, and the real one in rows of 16 bytes.

#ifndef DXSTEP_UPGRADE_CBUFFERSHAPES_H
#define DXSTEP_UPGRADE_CBUFFERSHAPES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"
#include <deque>

namespace dxstep::upgrade {

inline constexpr int64_t RowBytes = 16;

struct Shape {
  struct Field {
    const Shape *Type;
    /// The real offset.
    uint64_t Offset;
  };

  /// The type as old pointers see it, without any dx.Layout.
  llvm::Type *Flat = nullptr;
  /// The type in the current spelling.
  llvm::Type *Padded = nullptr;
  /// The real size, without padding after the last row.
  uint64_t Size = 0;
  /// For an array.
  const Shape *Element = nullptr;
  /// For a struct, in the order of declaration.
  llvm::SmallVector<Field, 0> Fields;
  /// The stated offsets and size leave some field too little room.
  bool Overlaps = false;

  bool isLeaf() const { return !Flat->isAggregateType(); }
  /// The indices of the fields, in the order of their offsets.
  llvm::SmallVector<unsigned> fieldsByOffset() const;
};

/// \p T, if it is a dx.Layout.
llvm::TargetExtType *asLayout(llvm::Type *T);

class Shapes {
public:
  Shapes(const llvm::DataLayout &Old, const llvm::DataLayout &New)
      : Old(Old), New(New) {}

  /// Null for a type that no cbuffer can hold, or a malformed dx.Layout.
  const Shape *get(llvm::Type *T);

  /// The Flat type that a getelementptr over \p T means.
  llvm::Type *flatten(llvm::Type *T);

  const llvm::DataLayout &Old;

private:
  std::optional<Shape> makeLeaf(llvm::Type *T) const;
  std::optional<Shape> makeArray(llvm::ArrayType &T);
  std::optional<Shape> makeStruct(llvm::StructType &T,
                                  llvm::TargetExtType *Layout);

  const llvm::DataLayout &New;
  std::deque<Shape> Storage;
  llvm::DenseMap<llvm::Type *, const Shape *> Known;
  /// From a literal struct of flat fields to the first Flat type with those.
  llvm::DenseMap<llvm::Type *, llvm::Type *> Flattened;
};

/// target("dx.Padding", Bytes)
llvm::Type *getPadding(llvm::LLVMContext &Context, uint64_t Bytes);

} // namespace dxstep::upgrade

#endif
