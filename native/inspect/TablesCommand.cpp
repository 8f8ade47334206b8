// The command "tables": the bindings, cbuffers, flags, register map and root
// signatures of one step.
//
// Lowering loses facts, so the request may bring earlier steps. Its "steps"
// gives the index of each snapshot that it has:
//
//   now        the step itself
//   first      the first IR, for the names of cbuffer members
//   packed     while each tbuffer still posed as a cbuffer
//   unbound    before implicit bindings got their registers
//   unlowered  before the metadata was written
//   names      the reflection data of a container from DXC
//
// It may also bring the DeclarationsFile, and the run's "container".

#include "dxil/Operands.h"
#include "frontend/Declarations.h"
#include "inspect/StepView.h"
#include "inspect/bindings/RegisterMap.h"
#include "inspect/bindings/Resources.h"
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
using namespace dxstep::operands;

namespace {
class TablesBuilder {
public:
  TablesBuilder(const json::Object &Request, Host &H)
      : Steps(Request.getObject("steps")), H(H) {}

  json::Value build();

private:
  Expected<std::unique_ptr<StepView>> load(StringRef Name);
  std::unique_ptr<StepView> loadIfReadable(StringRef Name);
  void readDeclarations();
  void restoreResources();
  void addBindings();
  void addCBuffers();
  void addRootSignatures();

  const json::Object *Steps;
  Host &H;
  std::unique_ptr<StepView> Now, First, Packed, Unbound, Unlowered, Names;
  json::Value DeclarationList = nullptr;
  DeclarationIndex Declared;
  std::optional<Container> Parts;
  json::Object Tables;
};
} // namespace

Expected<std::unique_ptr<StepView>> TablesBuilder::load(StringRef Name) {
  std::optional<int64_t> Index = Steps ? Steps->getInteger(Name) : std::nullopt;
  if (!Index)
    return nullptr;
  Expected<std::unique_ptr<Snapshot>> Text = Snapshot::load(H, Name);
  if (!Text)
    return Text.takeError();
  return std::make_unique<StepView>(std::move(*Text), *Index);
}

std::unique_ptr<StepView> TablesBuilder::loadIfReadable(StringRef Name) {
  return expectedToOptional(load(Name)).value_or(nullptr);
}

void TablesBuilder::readDeclarations() {
  if (std::optional<std::string> Text = H.readFile(DeclarationsFile))
    DeclarationList = expectedToOptional(json::parse(*Text)).value_or(nullptr);
  if (const json::Array *List = DeclarationList.getAsArray())
    for (const json::Value &Entry : *List)
      if (const json::Object *Fields = Entry.getAsObject())
        Declared[Fields->getString("name").value_or("")].push_back(Fields);
}

/// The number of components of a typed resource, from the type that DXC names
/// after it, as in "class.RWBuffer<vector<float, 4> >".
static uint32_t countComponents(const Resource &R) {
  const auto *Symbol = dyn_cast_or_null<GlobalVariable>(R.Symbol);
  Type *Ty = Symbol ? Symbol->getValueType() : nullptr;
  while (Ty && Ty->isAggregateType() && Ty->getNumContainedTypes() != 0)
    Ty = Ty->getContainedType(0);
  const auto *Vector = dyn_cast_or_null<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 0;
}

/// Gives the resources what the metadata does not record, or no longer does.
void TablesBuilder::restoreResources() {
  if (Unlowered && !firstNode(Now->M, "dx.resources") && isLowered(Now->M)) {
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
        R.Components =
            std::max(Same->second->Components, countComponents(*Same->second));
    }
    if (!R.Components)
      R.Components = countComponents(R);
  }
}

void TablesBuilder::addBindings() {
  std::vector<Allocation> Allocations =
      allocateRegisters((Unbound ? Unbound : Now)->Resources.all());
  markImplicit(Now->Resources.all(), Allocations);
  json::Array Bindings;
  for (const Resource &R : Now->Resources.all()) {
    json::Object Entry = toJSON(R);
    locateDeclaration(Declared, R.Name, Entry);
    Bindings.push_back(std::move(Entry));
  }
  Tables["bindings"] = std::move(Bindings);
  Tables["registers"] = describeRegisters(Now->Resources.all(), Allocations);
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
  json::Array CBuffers;
  for (auto [Layout, Own] : zip_equal(Layouts, Loads)) {
    for (const json::Object *Declaration : Declared.lookup(Layout.Name))
      if (applyDeclaration(Layout, *Declaration))
        break;
    CBuffers.push_back(describeCBuffer(Layout, Own, *Now->Text));
  }
  Tables["cbuffers"] = std::move(CBuffers);
}

void TablesBuilder::addRootSignatures() {
  std::vector<RootSignature> Roots;
  if (Now)
    Roots = readRootSignatures((Unlowered ? Unlowered : Now)->M);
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
  json::Array Described;
  for (const RootSignature &Root : Roots)
    Described.push_back(describeRootSignature(
        Root, Now ? Now->Resources.all() : ArrayRef<Resource>()));
  Tables["rootSignatures"] = std::move(Described);
}

/// Sends each table when it is done: the input is not verified, so a later one
/// may crash in LLVM's analyses.
json::Value TablesBuilder::build() {
  auto Send = [&] { H.emit(std::exchange(Tables, json::Object())); };
  std::optional<std::string> Bytes = H.readFile("container");
  if (Bytes)
    Parts = expectedToOptional(Container::read(*Bytes));
  if (Parts)
    Tables["container"] = toJSON(*Parts);
  if (Error E = load("now").moveInto(Now))
    Tables["tablesNote"] = jsonText(toString(std::move(E)));
  if (!Now) {
    addRootSignatures();
    Send();
    return json::Array();
  }

  First = loadIfReadable("first");
  Packed = loadIfReadable("packed");
  Unbound = loadIfReadable("unbound");
  Unlowered = loadIfReadable("unlowered");
  if (Unlowered && isLowered(Unlowered->M))
    Unlowered.reset();
  Names = loadIfReadable("names");
  readDeclarations();
  if (isLowered(Now->M) && !Unlowered && readEntryRecords(Now->M).empty())
    Tables["tablesNote"] = "this IR is lowered to dx.op calls, and lacks the "
                           "metadata that records its bindings and flags";
  restoreResources();
  addBindings();
  addCBuffers();
  Send();

  addRootSignatures();
  Send();

  FlagsReport Report = describeFlags(*Now, Unlowered.get(), Declared,
                                     Parts ? Parts->features() : std::nullopt);
  Tables["flags"] = std::move(Report.Flags);
  Send();
  return json::Array(Report.WantedSources);
}

/// The tables come as events. The result lists the steps whose located twins
/// would give a flag's cause its source line.
static CommandResult run(const json::Object &Request, Host &H) {
  return TablesBuilder(Request, H).build();
}

static const RegisterCommand Registration("tables", run);
