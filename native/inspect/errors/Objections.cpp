// The command "objections": what each error of
// dxil-post-optimization-validation is about.
//
// LLVM reports these errors for the whole module, with no instruction. So the
// pass's checks are made again here, on LLVM's own analyses and in its order.

#include "api/ObjectionsCommand.h"
#include "inspect/StepView.h"
#include "inspect/container/RootSignature.h"
#include "support/Command.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Frontend/HLSL/HLSLBinding.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace dxstep;
using dxil::ResourceClass;

namespace {
class ObjectionFinder {
public:
  ObjectionFinder(const StepView &View, const DeclarationIndex &Declared)
      : View(View), Declared(Declared) {}

  std::vector<api::Objection> run(size_t Errors);

private:
  using Bound =
      std::pair<dxil::ResourceInfo::ResourceBinding, const Resource *>;

  api::Declared locate(const Resource &R) const;
  api::Objection &objectTo(const Resource &R);
  void findOverlaps(ArrayRef<Bound> Resources);
  void checkRootSignature(const RootSignature &Root, ArrayRef<Bound> Resources);

  const StepView &View;
  const DeclarationIndex &Declared;
  std::vector<api::Objection> Found;
};
} // namespace

/// IR declares no resource, so there the place is where its handle is made.
api::Declared ObjectionFinder::locate(const Resource &R) const {
  api::Declared Place = locateDeclaration(Declared, R.Name);
  for (const CallInst *Call : R.Creations) {
    std::optional<SourceLine> Made = View.Text->source(*Call);
    if (Made && !Place.Line)
      Place = {.File = Made->File, .Line = Made->Line};
  }
  return Place;
}

static std::string describeClaim(const Resource &R) {
  return R.label() + " takes " +
         formatRegisters(R.Class, R.Register.value_or(0), R.lastRegister()) +
         " in space " + std::to_string(R.Space);
}

api::Objection &ObjectionFinder::objectTo(const Resource &R) {
  Found.push_back({locate(R), {api::ObjectionNote{{}, describeClaim(R)}}});
  return Found.back();
}

void ObjectionFinder::findOverlaps(ArrayRef<Bound> Resources) {
  for (auto [I, Entry] : enumerate(Resources)) {
    const Resource &First = *Entry.second;
    for (auto [Binding, Second] : Resources.drop_front(I + 1)) {
      if (Second->Class != First.Class || !Entry.first.overlapsWith(Binding))
        break;
      objectTo(*Second).Notes.push_back({locate(First), describeClaim(First)});
    }
  }
}

void ObjectionFinder::checkRootSignature(const RootSignature &Root,
                                         ArrayRef<Bound> Resources) {
  auto ObjectToRoot = [&] { Found.emplace_back().Entry = Root.Entry; };
  hlsl::BindingInfoBuilder Builder;
  for (const RootSlot &Slot : Root.Slots) {
    // LLVM gives every stage the static samplers, and an unbounded range only
    // its first register.
    if (Slot.Type && !isVisible(Slot, Root.Stage))
      continue;
    for (const RootRange &Range : Slot.Ranges)
      Builder.trackBinding(
          Range.Class, Range.Space, Range.Register,
          Range.Register + (Range.Count == UINT32_MAX ? 0 : Range.Count - 1),
          &Slot);
  }
  Builder.calculateBindingInfo([&](auto &, auto &) { ObjectToRoot(); });

  const hlsl::BoundRegs Provided = Builder.takeBoundRegs();
  bool HasBindings = false;
  for (auto [Binding, R] : Resources) {
    const hlsl::Binding *Range =
        Provided.findBoundReg(R->Class, Binding.Space, Binding.LowerBound,
                              Binding.LowerBound + Binding.Size - 1);
    const bool NeedsTable =
        is_contained({ResourceClass::SRV, ResourceClass::UAV}, R->Class) &&
        !is_contained({dxil::ResourceKind::RawBuffer,
                       dxil::ResourceKind::StructuredBuffer},
                      R->Kind);
    if (Range &&
        (!NeedsTable || static_cast<const RootSlot *>(Range->Cookie)->Type ==
                            dxbc::RootParameterType::DescriptorTable))
      HasBindings = true;
    else
      objectTo(*R).Entry = Root.Entry;
  }
  const std::string Denial =
      ("Deny" + Triple::getEnvironmentTypeName(Root.Stage) + "ShaderRootAccess")
          .str();
  if (HasBindings &&
      any_of(nameFlags(Root.Flags, dxbc::getRootFlags()),
             [&](StringRef Name) { return Name.equals_insensitive(Denial); }))
    ObjectToRoot();
}

std::vector<api::Objection> ObjectionFinder::run(size_t Errors) {
  ModuleAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DXILResourceTypeAnalysis(); });
  DXILResourceMap Map = DXILResourceAnalysis().run(View.M, Analyses);
  std::vector<Bound> Resources(Map.end() - Map.begin());
  for (const CallInst *Call : Map.calls()) {
    const auto *Info = Map.find(Call);
    Resources[Info - Map.begin()] = {Info->getBinding(),
                                     View.Resources.find(*Call)};
  }
  if (is_contained(make_second_range(Resources), nullptr))
    return {};

  findOverlaps(Resources);
  if (auto Roots = readRootSignatures(View.M); !Roots.empty())
    checkRootSignature(Roots.front(), Resources);
  // The errors about counters come first, and have their instructions.
  if (Map.hasInvalidCounterDirection() && Errors > Found.size())
    Found.insert(Found.begin(), Errors - Found.size(), {});
  return std::move(Found);
}

static Expected<std::vector<api::Objection>>
objections(const api::ObjectionsRequest &Request, Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  const StepView View(std::move(*Step), /*Index=*/0);
  std::vector<api::Declaration> List;
  const DeclarationIndex Declared = readDeclarations(H, List);

  const auto Errors = static_cast<size_t>(Request.Errors);
  std::vector<api::Objection> Found =
      ObjectionFinder(View, Declared).run(Errors);
  // No place is better than another error's.
  if (Found.size() != Errors)
    Found.clear();
  return Found;
}

static const RegisterCommand<api::ObjectionsCommand, objections> Registration;
