// LLVM's own instructions and constants. A type is named only where it is not
// a 32-bit scalar, and flags, alignments and metadata are left out.

#include "inspect/plain/Instructions.h"
#include "dxil/Operands.h"
#include "inspect/plain/Spelling.h"
#include "support/Printed.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;
using namespace dxstep::plain;

std::optional<StringRef> plain::asName(const Value &V) {
  const auto *Global = dyn_cast<GlobalVariable>(&V);
  if (!Global || !Global->isConstant() || !Global->hasInitializer() ||
      Global->hasSection() || !Global->getName().contains(".str"))
    return std::nullopt;
  const auto *Text = dyn_cast<ConstantDataArray>(Global->getInitializer());
  if (!Text || !Text->isCString())
    return std::nullopt;
  return Text->getAsCString();
}

std::string Printer::constant(const Constant &C) const {
  if (isa<UndefValue>(C))
    return isa<PoisonValue>(C) ? "poison" : "undef";
  if (std::optional<StringRef> Name = asName(C))
    return '"' + spellName(*Name) + '"';
  if (const auto *Global = dyn_cast<GlobalValue>(&C))
    return "@" + spellSymbol(*Global);
  if (const auto *GEP = dyn_cast<GEPOperator>(&C))
    return "(" + address(*GEP) + ")";
  if (const auto *Expression = dyn_cast<ConstantExpr>(&C))
    return std::string("(") + Expression->getOpcodeName() + " " +
           list(C.operand_values()) + ")";

  const bool IsVector = isa<FixedVectorType>(C.getType());
  if (IsVector || C.getType()->isAggregateType()) {
    if (!IsVector && C.isNullValue())
      return "zero";
    constexpr unsigned MostItems = 16;
    Words Items;
    for (unsigned I = 0; I <= MostItems && C.getAggregateElement(I); ++I)
      Items.push_back(I < MostItems ? constant(*C.getAggregateElement(I))
                                    : "...");
    return (IsVector ? "(" : "{") + join(Items, ", ") + (IsVector ? ")" : "}");
  }
  if (const auto *Number = dyn_cast<ConstantFP>(&C))
    return spellFloat(Number->getValueAPF());
  return printWith(
      [&](raw_ostream &OS) { C.printAsOperand(OS, /*PrintType=*/false); });
}

std::string Printer::operand(const Value *V) const {
  if (const auto *Number = dyn_cast<ConstantInt>(V);
      Number && V->getType()->isIntegerTy() && Number->getBitWidth() > 1)
    return toString(Number->getValue(), 10, /*Signed=*/true);
  if (const auto *C = dyn_cast<Constant>(V))
    return constant(*C);
  const StringRef Name = Locals ? Locals->of(*V) : "";
  if (Name.empty())
    return spellType(V->getType(), DL);
  return (isa<BasicBlock>(V) ? "" : "%") + Name.str();
}

/// With a space after it, if it is not empty.
std::string Printer::unusualType(Type *Ty) const {
  return Ty->isFloatTy() || Ty->isIntegerTy(32) || Ty->isIntegerTy(1) ||
                 !(Ty->isVectorTy() || Ty->isIntegerTy() ||
                   Ty->isFloatingPointTy())
             ? ""
             : spellType(Ty, DL) + " ";
}

std::string Printer::address(const GEPOperator &GEP) const {
  std::string Text = operand(GEP.getPointerOperand());
  Type *Ty = GEP.getSourceElementType();
  if (GEP.getNumIndices() == 0)
    return "address " + Text;
  const Value *First = GEP.getOperand(1);
  if (Ty->isIntegerTy(8))
    return "address " + Text + " + " + operand(First) + " bytes";
  if (asNumber(First) != 0U || GEP.getNumIndices() == 1)
    Text = spellType(Ty, DL) + " " + Text + "[" + operand(First) + "]";
  for (Value *Index : drop_begin(GEP.indices())) {
    Text += Ty->isStructTy() ? " field " + operand(Index)
                             : "[" + operand(Index) + "]";
    Ty = GetElementPtrInst::getTypeAtIndex(Ty, Index);
  }
  return "address " + Text;
}

std::string Printer::shuffle(const ShuffleVectorInst &I) const {
  const Type &Ty = *I.getOperand(0)->getType();
  const int Count = cast<VectorType>(Ty).getElementCount().getKnownMinValue();
  const bool TakesOne =
      all_of(I.getShuffleMask(), [&](int From) { return From < Count; });
  Words Items;
  for (int From : I.getShuffleMask()) {
    const std::string Of =
        TakesOne ? "" : operand(I.getOperand(From >= Count)) + ".";
    Items.push_back(From < 0 ? "_" : Of + spellField(Ty, From % Count));
  }
  if (!TakesOne)
    return "shuffle (" + join(Items, ", ") + ")";
  return "shuffle " + operand(I.getOperand(0)) + ", " +
         join(Items, Count <= 4 ? "" : " ");
}

/// Which part an insert or an extract means.
std::string Printer::part(const Instruction &I) const {
  Type *Ty = I.getOperand(0)->getType();
  if (Ty->isVectorTy()) {
    const Value *Index = I.getOperand(I.getNumOperands() - 1);
    const std::optional<uint64_t> Number = asNumber(Index);
    return Number ? spellField(*Ty, *Number) : operand(Index);
  }
  const auto *Insert = dyn_cast<InsertValueInst>(&I);
  Words Path;
  for (unsigned Index :
       Insert ? Insert->getIndices() : cast<ExtractValueInst>(I).getIndices()) {
    Path.push_back(spellField(*Ty, Index));
    Ty = GetElementPtrInst::getTypeAtIndex(Ty, uint64_t(Index));
  }
  return join(Path, ".");
}

/// The sign between the operands, and what follows them.
static std::pair<StringRef, StringRef> spellComparison(const CmpInst &I) {
  const StringRef Name = CmpInst::getPredicateName(I.getPredicate());
  const StringRef Sign = StringSwitch<StringRef>(Name.take_back(2))
                             .Case("eq", "==")
                             .Case("ne", "!=")
                             .Case("lt", "<")
                             .Case("le", "<=")
                             .Case("gt", ">")
                             .Case("ge", ">=")
                             .Default(Name);
  if (Sign == Name || I.getPredicate() == CmpInst::FCMP_UNE)
    return {Sign, ""};
  if (I.getPredicate() == CmpInst::FCMP_ONE)
    return {Sign, ", and no nan"};
  return {Sign, !Name.starts_with("u") ? ""
                : isa<ICmpInst>(I)     ? ", unsigned"
                                       : ", or nan"};
}

std::string Printer::body(const Instruction &I) const {
  auto At = [&](unsigned Index) { return operand(I.getOperand(Index)); };
  std::string Word = I.getOpcodeName();
  Word += I.isVolatile() ? " volatile " : " ";
  if (isa<LoadInst, StoreInst>(I) && I.isAtomic())
    Word += "atomic ";

  if (const std::optional<OperationCall> Call = readOperation(I))
    return operation(*Call);
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return Word + operand(Call->getCalledOperand()) + "(" + list(Call->args()) +
           ")";
  if (const auto *Slot = dyn_cast<AllocaInst>(&I))
    return Word + spellType(Slot->getAllocatedType(), DL) +
           (Slot->isArrayAllocation() ? "[" + At(0) + "]" : "");
  if (isa<LoadInst>(I))
    return Word + spellType(I.getType(), DL) + " from " + At(0);
  if (isa<StoreInst>(I))
    return Word + unusualType(I.getOperand(0)->getType()) + At(0) + " to " +
           At(1);
  if (const auto *GEP = dyn_cast<GEPOperator>(&I))
    return address(*GEP);
  if (isa<CastInst>(I))
    return Word + At(0) + " to " + spellType(I.getType(), DL);
  if (isa<ExtractElementInst, ExtractValueInst>(I))
    return "extract " + At(0) + ", " + part(I);
  if (isa<InsertElementInst, InsertValueInst>(I))
    return "insert " +
           (isa<UndefValue>(I.getOperand(0)) ? spellType(I.getType(), DL)
                                             : At(0)) +
           ", " + part(I) + " = " + At(1);
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return shuffle(*Shuffle);
  if (const auto *Compare = dyn_cast<CmpInst>(&I)) {
    const auto [Sign, Rest] = spellComparison(*Compare);
    return Word + unusualType(I.getOperand(0)->getType()) + At(0) + " " +
           Sign.str() + " " + At(1) + Rest.str();
  }
  if (const auto *Branch = dyn_cast<CondBrInst>(&I))
    return Word + operand(Branch->getCondition()) + " ? " +
           operand(Branch->getSuccessor(0)) + " : " +
           operand(Branch->getSuccessor(1));
  if (isa<SwitchInst>(I))
    return Word + At(0) + ", default " + At(1);
  if (const auto *Atomic = dyn_cast<AtomicRMWInst>(&I))
    Word += AtomicRMWInst::getOperationName(Atomic->getOperation()).str() + " ";

  Word += unusualType(I.getType());
  if (isa<SelectInst>(I))
    return Word + At(0) + " ? " + At(1) + " : " + At(2);
  if (const auto *Phi = dyn_cast<PHINode>(&I)) {
    Words Items;
    for (const Use &Incoming : Phi->incoming_values())
      Items.push_back(operand(Incoming) + " from " +
                      operand(Phi->getIncomingBlock(Incoming)));
    return Word + join(Items, ", ");
  }
  return StringRef(Word + list(I.operand_values())).rtrim().str();
}

std::string Printer::instruction(const Instruction &I) const {
  std::string Text = body(I);
  if (!I.getType()->isVoidTy())
    Text = operand(&I) + " = " + Text;
  // A load from the member's own global has named it already.
  const std::string Members = Known.membersRead(I);
  if (!Members.empty() && !StringRef(Text).ends_with("@" + Members))
    Text += "  ; " + Members;
  if (I.hasMetadataOtherThanDebugLoc() && I.getMetadata("dx.precise"))
    Text += "  ; precise";
  return Text;
}
