// The command "tables": the bindings, layouts, flags, register map and root
// signatures of one step.

#include "api/TablesCommand.h"
#include "dxil/Metadata.h"
#include "inspect/StepView.h"
#include "inspect/bindings/RegisterMap.h"
#include "inspect/bindings/Resources.h"
#include "inspect/cbuffers/Buffers.h"
#include "inspect/cbuffers/Describe.h"
#include "inspect/cbuffers/Names.h"
#include "inspect/container/Parts.h"
#include "inspect/container/RootSignature.h"
#include "inspect/flags/Describe.h"
#include "inspect/flags/Flags.h"
#include "support/Command.h"
#include <map>

using namespace llvm;
using namespace dxstep;

namespace {
class TablesBuilder {
public:
  TablesBuilder(const api::TablesRequest &Request, Host &H)
      : Steps(Request.Steps), H(H) {}

  std::vector<api::Number> build();

private:
  Expected<std::unique_ptr<StepView>> load(StringRef Name,
                                           std::optional<api::Number> Index);
  std::unique_ptr<StepView> loadIfReadable(StringRef Name,
                                           std::optional<api::Number> Index);
  void restoreResources();
  void addBindings();
  void addCBuffers();
  void addRootSignatures();

  const api::TablesRequestSteps &Steps;
  Host &H;
  std::unique_ptr<StepView> Now, First, Packed, Unbound, Unlowered, Names;
  std::vector<api::Declaration> DeclarationList;
  DeclarationIndex Declared;
  std::optional<Container> Parts;
  api::TablesEvent Tables;
};
} // namespace

Expected<std::unique_ptr<StepView>>
TablesBuilder::load(StringRef Name, std::optional<api::Number> Index) {
  if (!Index)
    return nullptr;
  Expected<std::unique_ptr<Snapshot>> Text = Snapshot::load(H, Name);
  if (!Text)
    return Text.takeError();
  return std::make_unique<StepView>(std::move(*Text), *Index);
}

std::unique_ptr<StepView>
TablesBuilder::loadIfReadable(StringRef Name,
                              std::optional<api::Number> Index) {
  return expectedToOptional(load(Name, Index)).value_or(nullptr);
}

/// Gives the resources what the metadata does not record, or no longer does.
void TablesBuilder::restoreResources() {
  if (Unlowered && !findResourceLists(Now->M) && isLowered(Now->M)) {
    // dxil-op-lower ran alone, and left no table.
    Now->Resources = Unlowered->Resources;
    for (Resource &R : Now->Resources.all())
      R.Creations.clear();
  }

  auto KeyOf = [](const Resource &R) {
    return std::tuple(R.Class, R.Space, R.Register);
  };
  std::map<decltype(KeyOf(Resource())), const Resource *> Earlier;
  if (const StepView *View = Unlowered ? Unlowered.get() : Names.get())
    for (const Resource &R : View->Resources.all())
      Earlier.try_emplace(KeyOf(R), &R);
  for (Resource &R : Now->Resources.all()) {
    if (auto Same = Earlier.find(KeyOf(R)); Same != Earlier.end()) {
      if (R.Name.empty() && Names)
        R.Name = Same->second->Name;
      if (!R.Components)
        R.Components = Same->second->Components;
    }
  }
}

void TablesBuilder::addBindings() {
  std::vector<Allocation> Allocations =
      allocateRegisters((Unbound ? Unbound : Now)->Resources.all());
  markImplicit(Now->Resources.all(), Allocations);
  Tables.Bindings.emplace();
  for (const Resource &R : Now->Resources.all())
    Tables.Bindings->push_back(
        describeBinding(R, findDeclaration(Declared, R)));
  for (const Resource &R : Now->Resources.heap()) {
    if (!Tables.Heap)
      Tables.Heap.emplace();
    Tables.Heap->push_back(
        describeHeapAccess(R, findDeclaration(Declared, R), *Now->Text));
  }
  Tables.Registers = describeRegisters(Now->Resources.all(), Allocations);
}

void TablesBuilder::addCBuffers() {
  std::vector<CBufferLayout> Layouts = readCBuffers(Now->M, Now->Resources);
  if (Packed)
    for (CBufferLayout &Layout : readCBuffers(Packed->M, Packed->Resources))
      if (any_of(Now->Resources.all(), [&](const Resource &R) {
            return R.Name == Layout.Name && R.Class == dxil::ResourceClass::SRV;
          }))
        Layouts.push_back(std::move(Layout));
  for (const StepView *View : {Unlowered.get(), First.get()}) {
    if (!View)
      continue;
    std::vector<CBufferLayout> Earlier = readCBuffers(View->M, View->Resources);
    for (CBufferLayout &Layout : Layouts)
      inheritMembers(Layout, Earlier);
  }
  for (CBufferLayout &Layout : Layouts)
    if (Layout.Members.empty())
      Layout.Members =
          readAnnotatedMembers((Names ? Names : Now)->M, Layout.Name);

  std::vector<std::vector<CBufferLoad>> Loads =
      findLoads(Now->M, Now->Resources, Layouts);
  std::vector<api::CBuffer> CBuffers;
  for (auto [Layout, Own] : zip_equal(Layouts, Loads)) {
    for (const api::Declaration *Declaration : Declared.lookup(Layout.Name))
      if (applyDeclaration(Layout, *Declaration))
        break;
    api::CBuffer Described = describeCBuffer(Layout, Own, *Now->Text);
    if (Tables.Heap && Layout.Binding && Layout.Binding->FromHeap)
      (*Tables.Heap)[Layout.Binding - Now->Resources.heap().data()].CBuffer =
          std::move(Described);
    else
      CBuffers.push_back(std::move(Described));
  }
  Tables.CBuffers = std::move(CBuffers);
}

void TablesBuilder::addRootSignatures() {
  std::vector<RootSignature> Roots;
  if (Now)
    Roots = readRootSignatures((Unlowered ? Unlowered : Now)->M);
  if (Now && Roots.empty())
    Roots = readRootSignatures(Now->M);
  const ContainerPart *Part = Parts ? Parts->find("RTS0") : nullptr;
  if (Roots.empty() && Part) {
    if (auto Root = expectedToOptional(readRootSignature(Part->Data))) {
      if (Now) {
        if (auto Entries = readEntryRecords(Now->M); !Entries.empty())
          Root->Entry = Entries.front().name();
        Root->Stage = readTarget(Now->M).ShaderProfile;
      }
      Roots.push_back(std::move(*Root));
    }
  }
  std::vector<api::RootSignature> Described;
  for (const RootSignature &Root : Roots)
    Described.push_back(describeRootSignature(
        Root, Now ? Now->Resources.withHeap() : ArrayRef<Resource>()));
  Tables.RootSignatures = std::move(Described);
}

/// Sends each table when it is done: the input is not verified, so a later one
/// may crash in LLVM's analyses.
std::vector<api::Number> TablesBuilder::build() {
  auto Send = [&] { H.emit(std::exchange(Tables, {})); };
  std::optional<std::string> Bytes = H.readFile("container");
  if (Bytes)
    Parts = expectedToOptional(Container::read(*Bytes));
  if (Parts)
    Tables.Container = describeContainer(*Parts);
  if (Error E = load("now", Steps.Now).moveInto(Now))
    Tables.TablesNote = toString(std::move(E));
  if (!Now) {
    addRootSignatures();
    Send();
    return {};
  }

  First = loadIfReadable("first", Steps.First);
  Packed = loadIfReadable("packed", Steps.Packed);
  Unbound = loadIfReadable("unbound", Steps.Unbound);
  Unlowered = loadIfReadable("unlowered", Steps.Unlowered);
  if (Unlowered && isLowered(Unlowered->M))
    Unlowered.reset();
  Names = loadIfReadable("names", Steps.Names);
  Declared = readDeclarations(H, DeclarationList);
  if (isLowered(Now->M) && !Unlowered && readEntryRecords(Now->M).empty())
    Tables.TablesNote = "this IR is lowered to dx.op calls, and lacks the "
                        "metadata that records its bindings and flags";
  restoreResources();
  addBindings();
  addCBuffers();
  Send();

  BufferLayouts Buffers = describeBuffers(
      *Now, Declared, readAnnotatedElements((Names ? Names : Now)->M));
  Tables.StructuredBuffers = std::move(Buffers.Structured);
  Tables.ByteAddressBuffers = std::move(Buffers.ByteAddress);
  addRootSignatures();
  Send();

  FlagsReport Report = describeFlags(*Now, Unlowered.get(), Declared,
                                     Parts ? Parts->features() : std::nullopt);
  Tables.Flags = std::move(Report.Flags);
  Send();
  return {Report.WantedSources.begin(), Report.WantedSources.end()};
}

static Expected<std::vector<api::Number>> run(const api::TablesRequest &Request,
                                              Host &H) {
  return TablesBuilder(Request, H).build();
}

static const RegisterCommand<api::TablesCommand, run> Registration;
