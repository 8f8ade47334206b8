// LLVM numbers unnamed values in order, so one deleted instruction renames all
// that follow. Here a name depends on the value alone, and never on its place:
//
//   %Photo      a handle has its resource's name
//   %sum        a name that the source or Clang gave is kept
//   %Tint.x     some values say what they hold
//   %mul42      any other has its operation, and digits from a hash of its
//               name in LLVM or, without one, of its operands

#include "inspect/plain/Names.h"
#include "dxil/Heap.h"
#include "dxil/Operands.h"
#include "inspect/plain/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;
using namespace dxstep::plain;

static constexpr size_t LongestName = 24;

bool plain::isLeftOut(const Instruction &I) {
  return I.isLifetimeStartOrEnd() || I.isDebugOrPseudoInst() ||
         isa<ConvergenceControlInst, NoAliasScopeDeclInst>(I);
}

std::string plain::spellField(const Type &Ty, uint64_t Index) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(&Ty))
    return Vector->getNumElements() <= 4 ? spellComponent(Index)
                                         : utostr(Index);
  const auto *Struct = dyn_cast<StructType>(&Ty);
  if (!Struct)
    return utostr(Index);
  const unsigned Count = Struct->getNumElements();
  const StringRef Name = Struct->hasName() ? Struct->getName() : "";
  if (Name.starts_with("dx.types.ResRet"))
    return Index == 4 ? "status" : spellComponent(Index);
  if (Name.empty() && Count == 2 && Struct->getElementType(1)->isIntegerTy(1))
    return Index == 0 ? "value" : "flag";
  const bool IsVector = (Name.empty() || Name.starts_with("dx.types.")) &&
                        Count <= 4 && all_equal(Struct->elements());
  return IsVector ? spellComponent(Index) : utostr(Index);
}

/// Whether the name is worth reading. Passes make long ones by adding to them,
/// such as "p0.4.vec.insert.i.upto014".
static bool keepsName(const Value &V) {
  const StringRef Name = V.getName();
  if (Name.empty() || isa<BasicBlock, Argument>(V))
    return !Name.empty();
  if (Name.starts_with(".") || Name.starts_with("_Z") ||
      Name.starts_with("vecext") || Name.size() > LongestName)
    return false;
  return none_of(split(Name.split('.').second, '.'), [](StringRef Part) {
    return is_contained<StringRef>({"i", "sroa", "vec", "upto"},
                                   Part.rtrim("0123456789"));
  });
}

static std::string nameHandle(const Instruction &I, const Resource &R) {
  StringRef Given = R.Name;
  Given.consume_front(HeapPrefix);
  std::string Name = spellName(Given);
  if (Name.empty())
    Name = R.Register ? formatRegisters(R.Class, *R.Register, *R.Register)
                      : "handle";
  if (isa<LoadInst>(I))
    return Name + ".copy";
  if (cast<CallInst>(I).getIntrinsicID() == Intrinsic::dx_resource_casthandle)
    return Name + ".cast";
  const bool AwaitsType = any_of(I.users(), [&](const User *U) {
    const std::optional<OperationCall> Call = readOperation(*U);
    return Call && Call->Opcode == opcodes::AnnotateHandle;
  });
  return AwaitsType ? Name + ".bare" : Name;
}

/// A name that says what \p I holds; empty if there is none.
std::string Names::findMeaning(const Instruction &I) const {
  if (std::string Member = Known.memberGiven(I); !Member.empty())
    return Member;
  if (isa<AllocaInst, PHINode>(I))
    return spellName(I.getName().split('.').first);
  if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    const Value *From = Load->getPointerOperand();
    if (const auto *Global = dyn_cast<GlobalVariable>(From))
      return spellName(spellSymbol(*Global));
    return isa<AllocaInst>(From) ? of(*From).split('.').first.str() : "";
  }

  if (isa<ExtractValueInst, ExtractElementInst>(I)) {
    const Value &Whole = *I.getOperand(0);
    const auto *Field = dyn_cast<ExtractValueInst>(&I);
    const std::optional<uint64_t> Index =
        Field ? Field->getIndices().back() : asNumber(I.getOperand(1));
    if (!Index || of(Whole).empty())
      return "";
    return (of(Whole) + "." + spellField(*Whole.getType(), *Index)).str();
  }

  const std::optional<OperationCall> Call = readOperation(I);
  if (!Call)
    return "";
  const Value *Handle = Call->find("handle");
  if (auto Row = Call->number("row"); Row && Handle && !of(*Handle).empty())
    return (of(*Handle).split('.').first + ".row" + Twine(*Row)).str();
  if (auto Component = Call->number("component");
      Component && Call->Groups.size() == 1) {
    std::string Name = Call->Name;
    llvm::replace(Name, '.', '_');
    return convertToCamelFromSnakeCase(Name) + "." + spellComponent(*Component);
  }
  const SignatureElement *Element = Known.elementOf(*Call);
  if (auto Column = Call->number("colIndex"); Column && Element)
    return spellSemantic(*Element, Call->number("rowIndex").value_or(0)) + "." +
           spellComponent(*Column);
  return "";
}

/// A word for the operation, which lowering leaves the same where it can.
static std::string findKind(const Instruction &I) {
  if (const std::optional<OperationCall> Call = readOperation(I)) {
    const StringRef Name = Call->Name;
    for (auto [Part, Word] : {std::pair{"pointer", "ptr"},
                              {"load", "load"},
                              {"sample", "sample"},
                              {"thread", "id"},
                              {"wave", "wave"},
                              {"rayQuery", "ray"},
                              {"atomic", "old"}})
      if (Name.contains_insensitive(Part))
        return Word;
    return Name.size() <= 12 ? Name.split('.').first.lower() : "call";
  }
  if (isa<CastInst>(I))
    return "conv";
  if (isa<CmpInst>(I))
    return "cmp";
  if (isa<GetElementPtrInst>(I))
    return "ptr";
  if (isa<InsertElementInst, ShuffleVectorInst>(I))
    return "vec";
  if (isa<ExtractElementInst, ExtractValueInst, InsertValueInst>(I))
    return "part";
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return "old";
  StringRef Opcode = I.getOpcodeName();
  if (I.isBinaryOp())
    Opcode.consume_front("f");
  return Opcode.str();
}

std::string Names::describe(const Value &Operand) const {
  if (const auto *Number = dyn_cast<ConstantInt>(&Operand))
    return toString(Number->getValue(), 16, /*Signed=*/false);
  if (const auto *Number = dyn_cast<ConstantFP>(&Operand))
    return toString(Number->getValueAPF().bitcastToAPInt(), 16,
                    /*Signed=*/false);
  if (isa<GlobalVariable>(Operand))
    return Operand.getName().str();
  return All.lookup(&Operand).Stem;
}

bool Names::take(const Value &V, const Twine &Name) {
  const auto [Place, IsFree] = Taken.insert(Name.str());
  if (IsFree)
    All[&V] = {Place->getKey(), Name.str(), xxh3_64bits(Place->getKey())};
  return IsFree;
}

void Names::derive(const Value &V, const User *Shape, StringRef Meaning,
                   StringRef Kind) {
  if (Meaning.size() > LongestName && !isa<CallInst>(V))
    Meaning = "";
  if (!Meaning.empty() && take(V, Meaning))
    return;

  // The key looks no further than the operands, so that a change upstream
  // renames little. Only values that look alike need their whole origin.
  const std::string Stem = (Meaning.empty() ? Kind : Meaning).str();
  // Passes build a vector anew, under another name, wherever they need it.
  const bool GoesByName = V.hasName() && !isa<InsertElementInst>(V);
  std::string Key = Stem + (GoesByName ? V.getName().str() : "");
  std::string Sources;
  // An access to a texture has other operands after each stage of lowering.
  const std::optional<OperationCall> Call = readOperation(V);
  const Value *Texture = Call ? Call->find("texture") : nullptr;
  if (Shape && !GoesByName)
    for (const Value *Operand :
         drop_begin(Shape->operand_values(), opcodeOf(*Shape) ? 1 : 0)) {
      if (std::string Word = describe(*Operand); !Word.empty())
        (Texture && Operand != Texture ? Sources : Key) += " " + Word;
      Sources += utostr(All.lookup(Operand).Origin);
    }
  // Half of the hashes, since a DenseMap keeps the last few for itself.
  const uint64_t Near = xxh3_64bits(Key) / 2;
  const uint64_t Origin = xxh3_64bits(Key + Sources + "/") / 2;
  const uint64_t Seed = Draws[Near]++ == 0 ? Near : Origin;
  const unsigned Earlier = Draws[Origin]++;

  const bool RunsOn = isDigit(Stem.back()) || StringRef(Stem).contains('.');
  for (uint64_t Least = Seed == Near ? 10 : 100;; Least *= 10) {
    const uint64_t Hash = xxh3_64bits(utostr(Seed + Earlier + Least));
    if (take(V,
             Stem + (RunsOn ? "_" : "") + utostr(Least + Hash % (9 * Least))))
      break;
  }
  All[&V].Stem = GoesByName ? Key : Stem;
  All[&V].Origin = Origin;
}

Names::Names(const Function &F, const Facts &Known) : Known(Known) {
  auto KeepName = [&](const Value &V) {
    if (keepsName(V) && !All.contains(&V))
      take(V, spellName(V.getName()));
  };
  for (const Argument &Parameter : F.args()) {
    KeepName(Parameter);
    if (!All.contains(&Parameter))
      derive(Parameter, nullptr, "arg" + utostr(Parameter.getArgNo()), "");
  }
  // Only where a handle is made or fetched: a phi of one keeps its own name.
  for (const Instruction &I : instructions(F))
    if (isa<CallInst, LoadInst>(I))
      if (const Resource *R = Known.resourceOf(I))
        derive(I, &I, nameHandle(I, *R), "handle");
  for (const BasicBlock &Block : F) {
    KeepName(Block);
    for (const Instruction &I : Block)
      KeepName(I);
  }
  for (const Instruction &I : instructions(F))
    if (!All.contains(&I) && !I.getType()->isVoidTy() && !isLeftOut(I))
      derive(I, &I, findMeaning(I), findKind(I));
  for (const BasicBlock &Block : F)
    if (!All.contains(&Block))
      derive(Block, Block.empty() ? nullptr : &Block.front(),
             Block.isEntryBlock() ? "entry" : "", "block");
}
