// What the checks find, and how they report it.

#ifndef DXSTEP_VALIDATE_FINDINGS_H
#define DXSTEP_VALIDATE_FINDINGS_H

#include "validate/Rules.h"
#include "llvm/ADT/Twine.h"
#include <set>
#include <vector>

namespace llvm {
class MDNode;
class Value;
} // namespace llvm

namespace dxstep {
struct Resource;
} // namespace dxstep

namespace dxstep::validate {

/// What an error is about. It points into the module, and may be empty.
struct Subject {
  Subject() = default;
  /// An instruction, a function or a global variable.
  Subject(const llvm::Value &V);
  /// A resource's record, and the first call that creates its handle.
  Subject(const Resource &R);
  Subject(const llvm::MDNode *Node, llvm::StringRef Variable = "")
      : Node(Node), Variable(Variable) {}
  Subject(const llvm::Value &V, llvm::StringRef Variable)
      : Value(&V), Variable(Variable) {}

  const llvm::Value *Value = nullptr;
  const llvm::MDNode *Node = nullptr;
  /// The variable, resource or semantic concerned, as the source names it.
  std::string Variable;
};

struct Finding {
  Rule Broken;
  Subject About;
  /// Whole sentences on this case, or nothing.
  std::string Detail;
  Fault AtFault;

  /// The rule's sentence, and then the detail.
  std::string message() const;
};

class Findings {
public:
  /// Drops an exact repeat. Without \p AtFault, the rule's table decides.
  void add(Rule Broken, Subject About = {}, const llvm::Twine &Detail = "",
           std::optional<Fault> AtFault = {});

  std::vector<Finding> Errors;
  /// A sentence for each thing in the module that no rule here covers.
  std::set<std::string> Unchecked;

private:
  std::set<std::tuple<Rule, const void *, const void *, std::string>> Seen;
};

} // namespace dxstep::validate

#endif
