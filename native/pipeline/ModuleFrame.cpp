#include "pipeline/ModuleFrame.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/TypeFinder.h"

using namespace llvm;
using namespace dxstep;

/// To print one global by itself, LLVM visits all of them.
static constexpr size_t FewGlobals = 256;

ModuleFrame::ModuleFrame(const Module &M) : M(M) {
  TypeFinder Found;
  Found.run(M, /*onlyNamed=*/false);
  copy_if(Found, std::back_inserter(Types),
          [](StructType *T) { return !T->isLiteral(); });
}

static bool hasPlainFrame(const Module &M) {
  return M.size() + M.global_size() <= FewGlobals && M.alias_empty() &&
         M.ifunc_empty() && !M.hasModuleInlineAsm() &&
         !M.getFunctionDefs().empty() &&
         !StringRef(M.getModuleIdentifier()).contains('\n') &&
         all_of(M.global_objects(),
                [](auto &G) { return G.hasName() && !G.hasComdat(); }) &&
         none_of(M.globals(), [](auto &V) { return V.hasAttributes(); });
}

std::optional<ModuleFrame> ModuleFrame::of(const Module &M) {
  // Finding the types visits every instruction, so it comes last.
  if (!hasPlainFrame(M))
    return std::nullopt;
  ModuleFrame Frame(M);
  if (!all_of(Frame.Types, [](StructType *T) { return T->hasName(); }))
    return std::nullopt;
  return Frame;
}

/// A section stands after an empty line, unless it has no items.
static void printSection(raw_ostream &OS, auto &&Items, auto Print) {
  if (!Items.empty())
    OS << '\n';
  for_each(Items, Print);
}

void ModuleFrame::printHead(raw_ostream &OS, Numbering &Numbers) const {
  if (!M.getModuleIdentifier().empty())
    OS << "; ModuleID = '" << M.getModuleIdentifier() << "'\n";
  if (!M.getSourceFileName().empty()) {
    OS << "source_filename = \"";
    printEscapedString(M.getSourceFileName(), OS);
    OS << "\"\n";
  }
  if (!M.getDataLayoutStr().empty())
    OS << "target datalayout = \"" << M.getDataLayoutStr() << "\"\n";
  if (!M.getTargetTriple().empty())
    OS << "target triple = \"" << M.getTargetTriple().str() << "\"\n";
  printSection(OS, Types, [&](StructType *T) { OS << *T << '\n'; });
  printSection(OS, M.globals(), [&](const GlobalVariable &V) {
    V.print(OS, Numbers.slots());
    OS << '\n';
  });
}

void ModuleFrame::printTail(raw_ostream &OS, Numbering &Numbers) const {
  printSection(OS, Numbers.groups(), [&](AttributeSet Group) {
    OS << "attributes #" << Numbers.numberOf(Group) << " = { "
       << Group.getAsString(/*InAttrGrp=*/true) << " }\n";
  });
  printSection(OS, M.named_metadata(), [&](const NamedMDNode &List) {
    List.print(OS, Numbers.slots());
  });
  ModuleSlotTracker::MachineMDNodeListType Nodes;
  Numbers.slots().collectMDNodes(Nodes, 0, Numbers.size());
  sort(Nodes);
  printSection(OS, Nodes, [&](auto Numbered) {
    Numbered.second->print(OS, Numbers.slots(), &M);
    OS << '\n';
  });
}
