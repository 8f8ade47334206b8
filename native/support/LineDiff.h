// The edits between two texts, by line.

#ifndef DXSTEP_SUPPORT_LINEDIFF_H
#define DXSTEP_SUPPORT_LINEDIFF_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace dxstep {

/// Replaces \c Remove lines at \c At, counted from 0 in the old text.
struct Edit {
  size_t At = 0;
  size_t Remove = 0;
  std::vector<llvm::StringRef> Insert;
};

/// Lines are compared by their hashes.
struct HashedLine {
  llvm::StringRef Text;
  uint64_t Hash;

  explicit HashedLine(llvm::StringRef Text);
  bool operator==(const HashedLine &Other) const { return Hash == Other.Hash; }
};

/// The lines of \p Text, without their ends.
std::vector<HashedLine> splitLines(llvm::StringRef Text);

/// Takes near-linear time, for which it may give more edits than the fewest.
/// They are in order, and point into the lines of \p After.
std::vector<Edit> diffLines(llvm::ArrayRef<HashedLine> Before,
                            llvm::ArrayRef<HashedLine> After);

} // namespace dxstep

#endif
