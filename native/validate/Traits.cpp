// Also the command "find-traits", which looks for them in one step.

#include "validate/Traits.h"
#include "api/FindTraitsCommand.h"
#include "support/Command.h"
#include "support/Printed.h"
#include "validate/Module.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace dxstep::validate {

static constexpr StringLiteral RuleMark = "breaks ";

static std::string nameType(const Type &Ty) {
  return printWith([&](raw_ostream &OS) {
    Ty.print(OS, /*IsForDebug=*/false, /*NoDetails=*/true);
  });
}

/// Passes respell indexes and add casts, so those are left out.
static std::string describeOperand(const Value &V) {
  if (isa<Function>(V))
    return V.getName().str();
  if (isa<UndefValue>(V))
    return "undef";
  if (!V.getType()->isPointerTy())
    return nameType(*V.getType());
  const auto *Cast = dyn_cast<BitCastInst>(&V);
  const auto *Maker = dyn_cast<Instruction>(Cast ? Cast->getOperand(0) : &V);
  return Maker ? Maker->getOpcodeName() : "ptr";
}

std::string traitOf(const Instruction &I, const Snapshot &Step) {
  std::set<std::string> Operands;
  for (const Value *Operand : I.operands())
    Operands.insert(describeOperand(*Operand));
  const SourceLine Place = Step.source(I).value_or(SourceLine());
  return (Twine(I.getOpcodeName()) + " " + nameType(*I.getType()) + " (" +
          join(Operands, ", ") + ") " + Place.File + ":" + Twine(Place.Line) +
          ":" + Twine(Place.Column))
      .str();
}

std::string traitOf(const Finding &F) {
  const bool IsFunction = isa_and_nonnull<Function>(F.About.Value);
  return (RuleMark + nameOf(F.Broken) + " " +
          (IsFunction ? F.About.Value->getName() : F.About.Variable))
      .str();
}

static Expected<api::FindTraitsCommand::Reply>
findTraits(const api::FindTraitsRequest &Request, Host &H) {
  Expected<std::unique_ptr<Snapshot>> Loaded = Snapshot::load(H, "step");
  if (!Loaded)
    return Loaded.takeError();
  const Snapshot &Step = **Loaded;
  StringMap<api::Number> Lines;
  for (const Function &F : Step.module())
    for (const Instruction &I : instructions(F))
      Lines.try_emplace(traitOf(I, Step), Step.irLine(I));
  if (any_of(Request.Traits,
             [](StringRef Trait) { return Trait.starts_with(RuleMark); })) {
    Findings Found;
    validateModule(Step.module(), Found);
    for (const Finding &F : Found.Errors)
      Lines.try_emplace(traitOf(F), F.About.Node ? Step.irLine(*F.About.Node)
                                    : F.About.Value
                                        ? Step.irLine(*F.About.Value)
                                        : 0);
  }

  api::FindTraitsCommand::Reply Reply;
  for (const std::string &Trait : Request.Traits)
    Reply.push_back(Lines.contains(Trait) ? std::optional(Lines[Trait])
                                          : std::nullopt);
  return Reply;
}

static const RegisterCommand<api::FindTraitsCommand, findTraits> Registration;

} // namespace dxstep::validate
