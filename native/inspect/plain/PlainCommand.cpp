// The command "plain": a step's module as a person would want to read it. Each
// line stands for one line of the exact text. docs/plain.md shows the result.

#include "dxil/AddressSpaces.h"
#include "dxil/Metadata.h"
#include "dxil/Operands.h"
#include "inspect/Snapshot.h"
#include "inspect/plain/Instructions.h"
#include "inspect/plain/Spelling.h"
#include "support/Command.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::plain;

namespace {
class ModulePrinter {
public:
  ModulePrinter(const Snapshot &Step, const api::PlainRequest &Run)
      : Step(Step), M(Step.module()), DL(M.getDataLayout()), Known(M, Run),
        Outside(DL, Known, nullptr) {}

  api::PlainForm print();

private:
  void add(const Twine &Line, unsigned Exact = 0);
  void addStructs();
  void addGlobal(const GlobalVariable &G);
  void addFunction(const Function &F);
  void addResources();
  void addSignatures(const Function *F, const Metadata *Node);
  void addEntryPoints();

  const Snapshot &Step;
  const Module &M;
  const DataLayout &DL;
  const Facts Known;
  const Printer Outside;
  api::PlainForm Result;
  /// An empty line is due before the next.
  bool Gap = false;
};
} // namespace

void ModulePrinter::add(const Twine &Line, unsigned Exact) {
  if (std::exchange(Gap, false) && !Result.Text.empty())
    add("");
  Result.Text += (Line + "\n").str();
  Result.ExactLines.push_back(Exact);
}

/// Leaves out DXIL's own, and those that only stand for a resource.
void ModulePrinter::addStructs() {
  SmallPtrSet<const Type *, 8> OfSymbols;
  for (const Resource &R : Known.Resources.all())
    if (const Type *Ty = R.symbolType())
      OfSymbols.insert(Ty->isArrayTy() ? Ty->getArrayElementType() : Ty);
  SmallVector<std::string> Lines;
  for (StructType *Ty : M.getIdentifiedStructTypes())
    if (Ty->hasName() && !Ty->getName().starts_with("dx.types.") &&
        !wrapsHandle(*Ty) && !OfSymbols.contains(Ty))
      Lines.push_back("struct " + spellType(Ty, DL) + " " +
                      spellFields(*Ty, DL));
  // LLVM lists them by their first use, which passes change.
  sort(Lines);
  for (const std::string &Line : Lines)
    add(Line);
}

void ModulePrinter::addGlobal(const GlobalVariable &G) {
  const bool IsSymbol =
      G.use_empty() && any_of(Known.Resources.all(), [&](const Resource &R) {
        return R.Symbol == &G;
      });
  if (IsSymbol || asName(G) || G.getName() == "llvm.compiler.used")
    return;
  std::string Line = "@" + spellSymbol(G) + " = ";
  if (G.hasSection() && G.getName().starts_with("dx.")) {
    Line += "container part " + spellName(G.getSection()) + ", " +
            utostr(DL.getTypeStoreSize(G.getValueType())) + " bytes";
  } else {
    Line += G.getAddressSpace() == 2                  ? "cbuffer member "
            : G.getAddressSpace() == GroupSharedSpace ? "groupshared "
            : G.isConstant()                          ? "constant "
                                                      : "global ";
    Line += spellType(G.getValueType(), DL);
    if (G.hasInitializer() && !isa<UndefValue>(G.getInitializer()))
      Line += " " + Outside.operand(G.getInitializer());
  }
  add(Line, Step.irLine(G));
}

void ModulePrinter::addFunction(const Function &F) {
  const Names Locals(F, Known);
  const Printer Inside(DL, Known, &Locals);
  SmallVector<std::string> Parameters;
  for (const Argument &Parameter : F.args())
    Parameters.push_back(spellType(Parameter.getType(), DL) + " " +
                         Inside.operand(&Parameter));
  Gap = true;
  add("define " + spellType(F.getReturnType(), DL) + " @" + spellSymbol(F) +
          "(" + join(Parameters, ", ") + ") {",
      Step.irLine(F));
  const size_t First = Result.ExactLines.size();

  for (const BasicBlock &Block : F) {
    if (&F.front() != &F.back())
      add(Locals.of(Block) + ":", Step.irLine(Block.front()) - 1);
    for (const Instruction &I : Block) {
      if (isLeftOut(I))
        continue;
      unsigned Line = Step.irLine(I);
      add("  " + Inside.instruction(I), Line);
      if (const auto *Switch = dyn_cast<SwitchInst>(&I))
        for (const auto &Case : Switch->cases())
          add("    case " + Inside.operand(Case.getCaseValue()) + ": " +
                  Inside.operand(Case.getCaseSuccessor()),
              ++Line);
    }
  }
  add("}", Step.lastLine(F));
  Result.Functions.push_back({.Name = F.getName().str(),
                              .First = First,
                              .Last = Result.ExactLines.size()});
}

void ModulePrinter::addResources() {
  for (const CBufferRecord &Record : readCBufferRecords(M)) {
    SmallVector<std::string> Members;
    for (const GlobalVariable *Global : Record.Members)
      Members.push_back(Global ? Outside.operand(Global) : "_");
    add("cbuffer " + (Record.Handle ? Outside.operand(Record.Handle) : "_") +
            " {" + join(Members, ", ") + "}",
        Step.irLine(*Record.Node));
  }
  for (const Resource &R : Known.Resources.all()) {
    if (!R.Record)
      continue;
    std::string Line = "resource " +
                       (R.Name.empty() ? "" : spellName(R.Name) + " = ") +
                       spellResource(R, DL) + " " + spellRegisters(R) +
                       ", id " + utostr(R.RecordID);
    if (R.Kind == dxil::ResourceKind::StructuredBuffer)
      Line += ", stride " + utostr(R.Bytes);
    if (R.Class == dxil::ResourceClass::CBuffer)
      Line += ", " + utostr(R.Bytes) + " bytes";
    add(Line + (R.Counter ? ", with a counter" : "") +
            (R.GloballyCoherent ? ", globally coherent" : ""),
        Step.irLine(*R.Record));
  }
}

void ModulePrinter::addSignatures(const Function *F, const Metadata *Node) {
  const auto Found = Known.Entries.find(F);
  if (Found == Known.Entries.end())
    return;
  const Signatures &All = Found->second;
  unsigned List = 0;
  for (auto [Word, Elements] :
       {std::pair{"input", &All.Inputs},
        {"output", &All.Outputs},
        {"per patch or primitive", &All.PatchConstants}}) {
    const MDNode *Records =
        operands::nodeAt(dyn_cast_or_null<MDNode>(Node), List++);
    for (auto [ID, E] : enumerate(*Elements)) {
      std::string Line =
          spellSemantic(E) + " = " + spellElement(E.Type, E.Columns);
      if (E.rows() > 1)
        Line += "[" + utostr(E.rows()) + "]";
      if (E.hasRegister())
        Line += ", register " + itostr(E.StartRow) + "." +
                StringRef("xyzw").substr(E.StartColumn, E.Columns).str();
      const MDNode *Record = operands::nodeAt(Records, ID);
      add(Twine("  ") + Word + " " + Line, Record ? Step.irLine(*Record) : 0);
    }
  }
}

void ModulePrinter::addEntryPoints() {
  const SmallVector<EntryRecord, 1> Records = readEntryRecords(M);
  for (EntryRecord Entry : Records) {
    const Function *F = Entry.function();
    Gap = true;
    add(F ? "entry point " + Outside.operand(F) : "library",
        Step.irLine(Entry.node()));
    const unsigned Line =
        Entry.properties() ? Step.irLine(*Entry.properties()) : 0;
    if (const EntryRecord::Numbers Threads = Entry.threads(); !Threads.empty())
      add("  threads " +
              join(map_range(Threads, [](uint32_t N) { return utostr(N); }),
                   ", "),
          Line);
    const FlagMasks Flags = FlagMasks::fromModule(Entry.flags());
    for (const FlagInfo &Info : allFlags())
      if (Flags.has(Info.ID))
        add(Twine("  flag ") + Info.Name, Line);
    addSignatures(F, Entry.signatures() || !F
                         ? Entry.signatures()
                         : F->getMetadata(PendingSignatures));
  }
  for (const auto &[F, Unused] : Known.Entries) {
    if (!Records.empty())
      break;
    const MDNode *Node = F->getMetadata(PendingSignatures);
    Gap = true;
    add("entry point " + Outside.operand(F), Step.irLine(*Node));
    addSignatures(F, Node);
  }
}

/// Whether the function comes from Clang or a header of its, not from the user.
static bool isSupport(const Function &F) {
  return any_of(
      ArrayRef<StringRef>{"_ZN4hlsl", "_ZNK4hlsl", "_ZN12dxstep_entry",
                          "__cxx_", "_GLOBAL__", "_init_"},
      [&](StringRef Start) { return F.getName().starts_with(Start); });
}

api::PlainForm ModulePrinter::print() {
  const dxil::ModuleMetadataInfo Target = readTarget(M);
  if (Target.ShaderProfile != Triple::UnknownEnvironment)
    add("; " + Triple::getEnvironmentTypeName(Target.ShaderProfile) +
        ", shader model " + Target.ShaderModelVersion.getAsString());
  Gap = true;
  addStructs();
  for (const GlobalVariable &G : M.globals())
    addGlobal(G);
  for (bool Support : {false, true})
    for (const Function &F : M)
      if (!F.isDeclaration() && isSupport(F) == Support)
        addFunction(F);
  Gap = true;
  addResources();
  addEntryPoints();
  return std::move(Result);
}

static Expected<api::PlainForm> run(const api::PlainRequest &Request, Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  return ModulePrinter(**Step, Request).print();
}

static const RegisterCommand<api::PlainCommand, run> Registration;
