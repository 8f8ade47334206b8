// The names of one function's values and blocks in the plain form.

#ifndef DXSTEP_INSPECT_PLAIN_NAMES_H
#define DXSTEP_INSPECT_PLAIN_NAMES_H

#include "inspect/plain/Facts.h"
#include "llvm/ADT/StringSet.h"

namespace dxstep::plain {

/// Whether \p I only informs the optimizer, and so is not printed.
bool isLeftOut(const llvm::Instruction &I);

/// What field \p Index of a value of type \p Ty is called: "x", "status", "2".
std::string spellField(const llvm::Type &Ty, uint64_t Index);

class Names {
public:
  Names(const llvm::Function &F, const Facts &Known);

  /// Without its "%".
  llvm::StringRef of(const llvm::Value &V) const { return All.lookup(&V).Name; }

private:
  struct Named {
    llvm::StringRef Name;
    /// What the value is, for the keys of its users.
    std::string Stem;
    /// A hash of all that it is computed from.
    uint64_t Origin = 0;
  };

  std::string findMeaning(const llvm::Instruction &I) const;
  std::string describe(const llvm::Value &Operand) const;
  bool take(const llvm::Value &V, const llvm::Twine &Name);
  void derive(const llvm::Value &V, const llvm::User *Shape,
              llvm::StringRef Meaning, llvm::StringRef Kind);

  const Facts &Known;
  llvm::DenseMap<const llvm::Value *, Named> All;
  llvm::StringSet<> Taken;
  /// How often each hash has been drawn on.
  llvm::DenseMap<uint64_t, unsigned> Draws;
};

} // namespace dxstep::plain

#endif
