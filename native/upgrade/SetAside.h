// Lets LLVM's parser read calls of intrinsics that it no longer knows.
//
//   call i1 @llvm.dx.check.access.fully.mapped(i32 %s)   ; a parse error
//   call i1 @LLVM.dx.check.access.fully.mapped(i32 %s)   ; an ordinary call
//
// The names keep their length, so that every line and column stays put.

#ifndef DXSTEP_UPGRADE_SETASIDE_H
#define DXSTEP_UPGRADE_SETASIDE_H

#include "llvm/IR/Module.h"
#include <map>

namespace dxstep {

class SetAside {
public:
  /// \p Source ends in a null byte.
  SetAside(llvm::StringRef Source, llvm::LLVMContext &Context);

  bool empty() const { return Declared.empty(); }

  /// The text to parse.
  llvm::StringRef text() const { return Text; }

  /// Before the parse: declares the names that the text does not.
  void declare(llvm::Module &M) const;

  /// After the parse: gives the functions their names back.
  void restore(llvm::Module &M) const;

private:
  std::string Text;
  /// The new names, and whether the text declares each.
  std::map<std::string, bool> Declared;
};

} // namespace dxstep

#endif
