// One instruction or operand in the plain form.

#ifndef DXSTEP_INSPECT_PLAIN_INSTRUCTIONS_H
#define DXSTEP_INSPECT_PLAIN_INSTRUCTIONS_H

#include "inspect/plain/Names.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Operator.h"

namespace dxstep::plain {

/// The text of a global that only holds a name for a call to pass.
std::optional<llvm::StringRef> asName(const llvm::Value &V);

class Printer {
public:
  /// \p Locals is null outside a function.
  Printer(const llvm::DataLayout &DL, const Facts &Known, const Names *Locals)
      : DL(DL), Known(Known), Locals(Locals) {}

  /// Of a switch, only the first line.
  std::string instruction(const llvm::Instruction &I) const;
  std::string operand(const llvm::Value *V) const;

private:
  using Words = llvm::SmallVector<std::string, 8>;

  template <typename Range> std::string list(Range &&Values) const {
    Words Items;
    for (const llvm::Value *V : Values)
      Items.push_back(operand(V));
    return llvm::join(Items, ", ");
  }

  std::string constant(const llvm::Constant &C) const;
  std::string unusualType(llvm::Type *Ty) const;
  std::string address(const llvm::GEPOperator &GEP) const;
  std::string shuffle(const llvm::ShuffleVectorInst &I) const;
  std::string part(const llvm::Instruction &I) const;
  std::string body(const llvm::Instruction &I) const;

  // These are in Operations.cpp.
  std::string operation(const OperationCall &Call) const;
  std::string handle(const OperationCall &Call, const Resource &R) const;
  std::string element(const OperationCall &Call) const;
  std::string group(const OperationCall::Group &G) const;

  const llvm::DataLayout &DL;
  const Facts &Known;
  const Names *Locals;
};

} // namespace dxstep::plain

#endif
