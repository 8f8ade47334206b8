#include "validate/Findings.h"
#include "dxil/Resources.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace dxstep::validate {

/// The variable that \p V is, or that it reads, writes or points into.
static const Value *findVariable(const Value &V) {
  const Value *At = getLoadStorePointerOperand(&V);
  if (!At)
    At = isa<AtomicRMWInst, AtomicCmpXchgInst>(V) ? cast<User>(V).getOperand(0)
                                                  : &V;
  // Unreachable code may be its own operand.
  for (unsigned Depth = 0;
       Depth < 32 &&
       isa<GEPOperator, BitCastOperator, AddrSpaceCastOperator>(At);
       ++Depth)
    At = cast<User>(At)->getOperand(0);
  return isa<GlobalVariable, AllocaInst>(At) ? At : nullptr;
}

/// Undoes Clang's mangling or DXC's, and drops the suffixes that passes add.
static std::string sourceName(StringRef Name) {
  if (Name.consume_front("\01?"))
    return Name.split('@').first.str();
  return demangle(Name.split('.').first);
}

Subject::Subject(const llvm::Value &V) : Value(&V) {
  if (const llvm::Value *Found = findVariable(V))
    Variable = sourceName(Found->getName());
}

Subject::Subject(const Resource &R)
    : Value(R.Creations.empty() ? nullptr : R.Creations.front()),
      Node(R.Record), Variable(R.Name) {}

std::string Finding::message() const {
  return (sentenceOf(Broken) + (Detail.empty() ? "" : " ") + Detail).str();
}

void Findings::add(Rule Broken, Subject About, const Twine &Detail,
                   std::optional<Fault> AtFault) {
  std::string Text = Detail.str();
  if (Seen.emplace(Broken, About.Value, About.Node, About.Variable + Text)
          .second)
    Errors.push_back({Broken, std::move(About), std::move(Text),
                      AtFault.value_or(faultOf(Broken))});
}

} // namespace dxstep::validate
