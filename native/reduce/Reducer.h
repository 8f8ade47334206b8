// Makes smaller versions of a file. Trying them is left to the caller, because
// a crash ends a command.

#ifndef DXSTEP_REDUCE_REDUCER_H
#define DXSTEP_REDUCE_REDUCER_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace dxstep::reduce {

/// A pass numbers the things that it could take out of a file. This asks it to
/// take out \c Count of them, starting at \c From.
struct Cut {
  llvm::StringRef Pass;
  unsigned From = 0;
  unsigned Count = 0;
  /// The entry point, which is used although nothing calls it.
  llvm::StringRef Entry;
};

struct Candidate {
  /// How many things the pass could take out.
  unsigned Total = 0;
  /// Absent if the cut is empty, or leaves something that is plainly invalid.
  std::optional<std::string> Text;
};

/// Each list of passes has the most rewarding first.
std::vector<llvm::StringRef> listIRPasses();
Candidate cutIR(const std::string &Text, const Cut &C);

std::vector<llvm::StringRef> listHLSLPasses();
Candidate cutHLSL(const std::string &Text, const Cut &C);

} // namespace dxstep::reduce

#endif
