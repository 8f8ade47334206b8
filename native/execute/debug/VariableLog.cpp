// Reads a variable again whenever it is stored to, in the type that the debug
// information gives it.

#include "execute/debug/VariableLog.h"
#include "dxil/Operands.h"
#include "execute/debug/InstructionLog.h"
#include "frontend/FileSystem.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace dxstep::exec {

static constexpr size_t MaxVisits = 10000;
static constexpr unsigned MaxScalars = 32;

namespace {
/// Prints what lies in one thread's own memory.
struct Printer {
  Memory &Mem;
  Thread &T;
  unsigned Scalars = 0, Defined = 0;

  std::optional<Cell> read(uint64_t Address, Leaf L) {
    const Object &O = Mem.object(Address);
    if (O.In != Storage::Private ||
        uint64_t{static_cast<uint32_t>(Address)} + L.size() > O.Size)
      return std::nullopt;
    const Cell Value = Mem.load(T, Address, L);
    return Value.Marks & Undefined ? std::nullopt : std::optional(Value);
  }
  std::string scalar(const DIBasicType &Ty, uint64_t Address, unsigned Shift,
                     unsigned Bits);
  std::string elements(const DICompositeType &Ty, uint64_t Address);
  std::string print(const DIType *Ty, uint64_t Address, unsigned Shift = 0,
                    unsigned Bits = 0);
};
} // namespace

static bool isReference(const DIType *Ty) {
  return Ty && (Ty->getTag() == dwarf::DW_TAG_reference_type ||
                Ty->getTag() == dwarf::DW_TAG_pointer_type);
}

/// Past typedefs and qualifiers.
static const DIType *bare(const DIType *Ty) {
  while (isa_and_nonnull<DIDerivedType>(Ty) && !isReference(Ty))
    Ty = cast<DIDerivedType>(Ty)->getBaseType();
  return Ty;
}

static SmallVector<int64_t, 2> countsOf(const DICompositeType &Ty) {
  SmallVector<int64_t, 2> Counts;
  for (const DINode *Node : Ty.getElements())
    if (const auto *Range = dyn_cast<DISubrange>(Node))
      if (const auto *Count =
              dyn_cast_if_present<ConstantInt *>(Range->getCount()))
        Counts.push_back(Count->getSExtValue());
  return Counts;
}

static std::string nameOf(const DIType *Ty) {
  if (!Ty)
    return "";
  if (!Ty->getName().empty() && !Ty->getName().starts_with("vector<") &&
      !Ty->getName().starts_with("matrix<"))
    return Ty->getName() == "unsigned int" ? "uint" : Ty->getName().str();
  if (const auto *Derived = dyn_cast<DIDerivedType>(Ty))
    return nameOf(Derived->getBaseType());
  const auto *Composite = dyn_cast<DICompositeType>(Ty);
  std::string Name = Composite ? nameOf(Composite->getBaseType()) : "";
  if (Composite)
    for (int64_t Count : countsOf(*Composite))
      Name += Composite->isVector() ? itostr(Count) : "[" + itostr(Count) + "]";
  return Name;
}

std::string Printer::scalar(const DIBasicType &Ty, uint64_t Address,
                            unsigned Shift, unsigned Bits) {
  const auto Width =
      static_cast<uint8_t>(std::clamp<uint64_t>(Ty.getSizeInBits(), 8, 64));
  ++Scalars;
  const std::optional<Cell> Value = read(Address, {Leaf::Integer, Width});
  if (!Value)
    return "undefined";
  ++Defined;
  Bits = Bits ? std::min<unsigned>(Bits, Width) : Width;
  const uint64_t Own = Value->Bits >> Shift % Width & lowBits(Bits);
  switch (Ty.getEncoding()) {
  case dwarf::DW_ATE_float:
    return printShort(toDouble(Own, Width));
  case dwarf::DW_ATE_boolean:
    return Own ? "true" : "false";
  case dwarf::DW_ATE_signed:
    return itostr(SignExtend64(Own, Bits));
  default:
    return utostr(Own);
  }
}

std::string Printer::elements(const DICompositeType &Ty, uint64_t Address) {
  const DIType *Element = bare(Ty.getBaseType());
  const int64_t Count = product_of(countsOf(Ty), int64_t{1});
  if (!Element || Count < 1)
    return "";
  // A vector's own size may be rounded up.
  const uint64_t Stride =
      (Ty.isVector() ? Element->getSizeInBits() : Ty.getSizeInBits() / Count) /
      8;
  SmallVector<std::string> Parts;
  for (int64_t I = 0; I < Count && I < MaxScalars && Scalars < MaxScalars; ++I)
    Parts.push_back(print(Element, advance(Address, I * Stride)));
  if (static_cast<int64_t>(Parts.size()) < Count)
    Parts.emplace_back("...");
  return "(" + join(Parts, ", ") + ")";
}

std::string Printer::print(const DIType *Given, uint64_t Address,
                           unsigned Shift, unsigned Bits) {
  const DIType *Ty = bare(Given);
  if (const auto *Basic = dyn_cast_or_null<DIBasicType>(Ty))
    return scalar(*Basic, Address, Shift, Bits);
  const auto *Composite = dyn_cast_or_null<DICompositeType>(Ty);
  if (!Composite)
    return "";
  if (Composite->getTag() == dwarf::DW_TAG_enumeration_type)
    return print(Composite->getBaseType(), Address, Shift, Bits);
  if (Composite->getTag() == dwarf::DW_TAG_array_type)
    return elements(*Composite, Address);
  SmallVector<std::string> Parts;
  for (const DINode *Node : Composite->getElements()) {
    const auto *Member = dyn_cast<DIDerivedType>(Node);
    if (!Member || Member->isStaticMember() ||
        Member->getName().starts_with("__") || Scalars >= MaxScalars ||
        (Member->getTag() != dwarf::DW_TAG_member &&
         Member->getTag() != dwarf::DW_TAG_inheritance))
      continue;
    const uint64_t At = Member->getOffsetInBits();
    const uint64_t Word =
        Member->isBitField()
            ? operands::asNumber(Member->getStorageOffsetInBits()).value_or(0)
            : At;
    const std::string Text =
        print(Member->getBaseType(), advance(Address, Word / 8), At - Word,
              Member->isBitField() ? Member->getSizeInBits() : 0);
    if (!Text.empty())
      Parts.push_back(Member->getName().empty()
                          ? Text
                          : Member->getName().str() + " = " + Text);
  }
  return Parts.empty() ? "" : "{" + join(Parts, ", ") + "}";
}

/// Neither Clang's headers nor dxstep's wrapper of the entry point.
static bool isUsers(const DILocalScope &Scope) {
  for (const DIScope *Around = &Scope; Around; Around = Around->getScope())
    if (isa<DINamespace>(Around) &&
        (Around->getName().contains("dxstep") || Around->getName() == "hlsl"))
      return false;
  return !Scope.getFilename().starts_with((ResourceDirectory + "/").str());
}

void VariableLog::visit(const DILocalScope &Scope, StringRef File,
                        unsigned Line, const Instruction *I) {
  File = sys::path::remove_leading_dotslash(File);
  const bool Repeats = I && !InVisit.insert(I).second;
  if (!Repeats && !Visits.empty() && Visits.back().Line == Line &&
      Visits.back().File == File)
    return;
  Truncated = Visits.size() == MaxVisits;
  if (Truncated)
    return;
  InVisit.clear();
  if (I)
    InVisit.insert(I);
  api::LineVisit &Added = Visits.emplace_back();
  Added.File = File.str();
  Added.Line = Line;
  Added.Function = Scope.getSubprogram()->getName().str();
}

void VariableLog::show(Wave &W, unsigned Lane, const Declared &D) {
  Printer Values{W.M.Mem, W.Threads[Lane]};
  const std::string Text = Values.print(
      isReference(bare(D.Variable->getType()))
          ? cast<DIDerivedType>(bare(D.Variable->getType()))->getBaseType()
          : D.Variable->getType(),
      D.Address);
  if (!Values.Defined || Visits.empty() || Truncated)
    return;
  const api::VariableValue Now{
      .Name = D.Variable->getName().str(),
      .Function = D.Variable->getScope()->getSubprogram()->getName().str(),
      .Type = nameOf(D.Variable->getType()),
      .Value = Text};
  std::vector<api::VariableValue> &Set = Visits.back().Variables;
  erase_if(Set, [&](const api::VariableValue &Old) {
    return Old.Name == Now.Name && Old.Function == Now.Function;
  });
  Set.push_back(Now);
}

void VariableLog::declare(Wave &W, unsigned Lane, const Instruction &Before) {
  for (const DbgVariableRecord &Record :
       filterDbgVars(Before.getDbgRecordRange())) {
    const DILocalVariable *Variable = Record.getVariable();
    if (!Record.isDbgDeclare() || !isUsers(*Variable->getScope()) ||
        Variable->getName().empty())
      continue;
    Declared Added{Variable, Before.getFunction(),
                   Pointers.lookup(Record.getAddress())};
    // A struct that is passed by value is found through a pointer too.
    if (Record.getExpression()->startsWithDeref() ||
        isReference(bare(Variable->getType())))
      Added.Address = Printer{W.M.Mem, W.Threads[Lane]}
                          .read(Added.Address, {Leaf::Pointer})
                          .value_or(Cell())
                          .Bits;
    erase_if(Live,
             [&](const Declared &Old) { return Old.Variable == Variable; });
    Live.push_back(Added);
    if (!Variable->isParameter())
      continue;
    if (Variable->getLine())
      visit(*Variable->getScope(), Variable->getFilename(), Variable->getLine(),
            nullptr);
    show(W, Lane, Added);
  }
}

void VariableLog::follow(Wave &W, unsigned Lane, const Value &V,
                         const Slots &Result) {
  if (V.getType()->isPointerTy())
    Pointers[&V] = W[Result.front()][Lane].Bits;
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I || Truncated)
    return;
  if (!I->getPrevNode())
    declare(W, Lane, *I);
  // A jump or the end of a lifetime is placed at a brace, where nothing
  // happens.
  const DILocation *At = I->getDebugLoc().get();
  if (At && At->getLine() && isUsers(*At->getScope()) &&
      !isa<UncondBrInst>(I) && !I->isLifetimeStartOrEnd())
    visit(*At->getScope(), At->getFilename(), At->getLine(), I);

  const Value *Written = isa<StoreInst>(I)      ? I->getOperand(1)
                         : isa<MemIntrinsic>(I) ? I->getOperand(0)
                                                : nullptr;
  for (const Declared &D : Live)
    if (Written && D.Address >> 32 == Pointers.lookup(Written) >> 32)
      show(W, Lane, D);
  if (isa<ReturnInst>(I))
    erase_if(Live, [&](const Declared &D) { return D.In == I->getFunction(); });
  if (const Instruction *Next = I->getNextNode())
    declare(W, Lane, *Next);
}

void VariableLog::restart() {
  Visits.clear();
  Live.clear();
  InVisit.clear();
  Truncated = false;
}

} // namespace dxstep::exec
