// Decides which resources, targets and mesh the made-up inputs have.

#include "execute/scene/Defaults.h"
#include "dxil/RootSignature.h"
#include "execute/Load.h"
#include "execute/draw/Meshes.h"
#include "execute/scene/Writer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace dxstep;
using dxil::ResourceClass;
using exec::ShaderStage;

/// The resources that may be loaded from: a pointer to one counts.
static SmallPtrSet<const Resource *, 8> findRead(const Module &M,
                                                 const ResourceTable &Table) {
  SmallPtrSet<const Resource *, 8> Read;
  for (const Function &F : M) {
    if (!F.isDeclaration() || !(F.getName().contains_insensitive("load") ||
                                F.getName().contains("getpointer")))
      continue;
    for (const User *Call : F.users())
      for (const Value *Operand : drop_end(Call->operand_values()))
        if (!Operand->getType()->isIntOrIntVectorTy())
          Read.insert_range(Table.trace(*Operand));
  }
  return Read;
}

/// The same resource in the first step, which still has its element's type.
static const Resource *findEarly(const ResourceTable &Declared,
                                 const Resource &R) {
  const Resource *Early = find_if(Declared.withHeap(), [&](const Resource &E) {
    return (E.Class == R.Class || (isPacked(E) && isPacked(R))) &&
           E.Name == R.Name && E.FromHeap == R.FromHeap &&
           (!R.Name.empty() ||
            (E.Register == R.Register && E.Space == R.Space && !R.FromHeap));
  });
  return Early == Declared.withHeap().end() ? nullptr : Early;
}

static Resource withType(Resource R, const Resource *Early) {
  if (Early)
    R.HandleTy = Early->HandleTy;
  return R;
}

namespace {
/// The two ends of one shader's run.
struct Ends {
  Module &First;
  ResourceTable Declared, Final;
  SmallPtrSet<const Resource *, 8> Read;
  /// The interpreter can then find a resource only by its register.
  bool LacksNames = false;

  Ends(Module &First, const Module &Last)
      : First(First), Declared(First), Final(Last),
        Read(findRead(Last, Final)) {}
  bool isRead(const Resource &R) const {
    return R.Class != ResourceClass::UAV || Read.contains(&R);
  }

  /// DXC keeps the names outside the module, and they choose a picture's
  /// values.
  void takeNames(auto &&Bindings) {
    for (Resource &R : concat<Resource>(Declared.all(), Final.all()))
      for (const api::Binding &B : Bindings)
        if (R.Name.empty() && !B.Name.empty() &&
            B.Class == api::ResourceClass(R.Class) && B.Register &&
            R.Register && *B.Register == *R.Register && B.Space == R.Space) {
          R.Name = B.Name;
          LacksNames = true;
        }
  }
};

class Maker {
public:
  const api::ShaderRequest &Request;
  std::deque<Ends> Runs{};
  /// At their last steps; empty if they cannot be run.
  std::vector<exec::Shading> Stages{};
  std::vector<exec::Shader> Named{};
  std::array<uint32_t, 3> Threads{1, 1, 1};

  const exec::Program *find(ShaderStage Stage) const {
    for (const exec::Shading &Each : Stages)
      if (Each.Code->Stage == Stage)
        return Each.Code;
    return nullptr;
  }
  bool draws() const {
    return find(ShaderStage::Vertex) || find(ShaderStage::Pixel);
  }
  bool hasMatrices() const;
  std::string write(const std::optional<exec::Viewing> &View) const;
  /// A quick run, of a few pixels.
  std::optional<exec::Outcome> attempt(StringRef Text) const;

private:
  void addResources(InputsWriter &Out, const Ends &Of) const;
  std::string addDraw(InputsWriter &Out) const;
  void addIndexed(InputsWriter &Out, StringRef Head) const;
};
} // namespace

bool Maker::hasMatrices() const {
  return Request.CBuffers &&
         any_of(*Request.CBuffers, [](const api::CBuffer &Each) {
           return any_of(exec::listFields(Each),
                         [](const exec::Field &F) { return F.Vectors == 4; });
         });
}

std::optional<exec::Outcome> Maker::attempt(StringRef Text) const {
  auto Inputs = expectedToOptional(exec::readPipeline(Text));
  if (!Inputs || Stages.empty())
    return std::nullopt;
  for (exec::Buffer *Target : Inputs->targets())
    consumeError(exec::resizeTexture(*Target, 8, 8));
  Inputs->Dispatch.Groups.assign(3, 1);
  std::vector<exec::Shading> Short = Stages;
  for (exec::Shading &Each : Short)
    Each.Asked.Budget = 5'000'000;
  return expectedToOptional(exec::run(Short, *Inputs));
}

void Maker::addResources(InputsWriter &Out, const Ends &Of) const {
  for (const RootSignature &Root : readRootSignatures(Of.First))
    for (const RootSlot &Slot : Root.Slots)
      if (!Slot.Type)
        Out.reserve({ResourceClass::Sampler, Slot.Ranges[0].Space,
                     Slot.Ranges[0].Register});
  const bool IsSecond = &Of != &Runs.front();
  for (const Resource &Bound : Of.Final.all()) {
    const Resource *Early = findEarly(Of.Declared, Bound);
    const bool IsTaken = IsSecond && Out.isTaken({Bound.Class, Bound.Space,
                                                  Bound.Register.value_or(0)});
    if (Of.LacksNames ? IsTaken : IsSecond && Out.has(Bound.Name))
      continue;
    const bool Moves = Runs.size() > 1 && !Bound.Name.empty() &&
                       ((Early && !Early->Register) || IsTaken);
    if (Moves)
      Out.addByName(withType(Bound, Early), Of.isRead(Bound));
    else
      Out.add(withType(Bound, Early), Of.isRead(Bound));
  }
}

std::string Maker::addDraw(InputsWriter &Out) const {
  const exec::Program *Vertex = find(ShaderStage::Vertex),
                      *Pixel = find(ShaderStage::Pixel);
  SmallVector<std::string> Targets;
  bool WritesDepth = false;
  std::array<const SignatureElement *, 8> Colors{};
  if (Pixel)
    for (const exec::Ports::Row &Row : Pixel->Outputs.rows()) {
      if (Row.Of.Kind == SemanticKind::Target && Row.Index < Colors.size())
        Colors[Row.Index] = &Row.Of;
      WritesDepth |= StringRef(Row.Of.Name).starts_with_insensitive("SV_Depth");
    }
  size_t Count = Colors.size();
  while (Count > 0 && !Colors[Count - 1])
    --Count;
  for (const SignatureElement *E :
       ArrayRef(Colors).take_front(Pixel ? Count : 1)) {
    using enum dxil::ElementType;
    const StringRef Type = !E || E->Type >= F16               ? "Float32"
                           : E->Type == I32 || E->Type == I16 ? "Int32"
                                                              : "UInt32";
    Targets.push_back(
        Out.addTarget(Count > 1 ? "Target" + utostr(Targets.size()) : "Target",
                      Type, E ? E->Columns : 4));
  }

  bool HasAttributes = false, HasNormals = false;
  if (Vertex)
    for (const exec::Ports::Row &Row : Vertex->Inputs.rows()) {
      HasAttributes |= Row.Of.Kind == SemanticKind::Arbitrary;
      HasNormals |= StringRef(Row.Of.Name).contains_insensitive("normal");
    }
  std::string Text = Vertex && !HasAttributes
                         ? "DispatchParameters:\n  VertexCount: 3\nBindings:\n"
                         : "Bindings:\n";
  if (!Vertex || HasAttributes)
    Text += formatv("  Mesh: {0}\n", !Vertex          ? "Screen"
                                     : !hasMatrices() ? "Quad"
                                     : HasNormals     ? "Sphere"
                                                      : "Cube");
  if (Targets.size() == 1)
    Text += "  RenderTarget: " + Targets.front() + "\n";
  else if (!Targets.empty())
    Text += "  RenderTargets: [" + join(Targets, ", ") + "]\n";
  if (WritesDepth || Targets.empty())
    Text += "  DepthBuffer: " + Out.addTarget("Depth", "Float32", 1) + "\n";
  // A sky is drawn at the far plane.
  return Text + "  DepthFunc: LessEqual\n";
}

/// Which descriptors of a heap or a long array are needed depends on the data,
/// and a new one may lead to the next. So the shader is run until it finds all.
void Maker::addIndexed(InputsWriter &Out, StringRef Head) const {
  constexpr unsigned MaxRounds = 8;
  constexpr unsigned MaxAdded = 48;
  auto IsIndexed = [](const Resource &R) { return R.Count != 1U; };
  if (none_of(Runs, [&](const Ends &Of) {
        return any_of(Of.Final.withHeap(), IsIndexed);
      }))
    return;
  unsigned Added = 0;
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    const std::optional<exec::Outcome> Result =
        attempt(Head.str() + Out.finish());
    if (!Result)
      return;
    const unsigned Before = Added;
    for (auto [At, Creation] : Result->Vacant)
      for (const Ends &Of : Runs) {
        const Resource *R = nullptr;
        if (Creation)
          if (const auto Found = Of.Final.trace(*Creation); !Found.empty())
            R = Found.front();
        if (R && IsIndexed(*R) && Added < MaxAdded &&
            (At.Heap || At.Register <= R->lastRegister()))
          Added += Out.addAt(withType(*R, findEarly(Of.Declared, *R)), At,
                             Of.isRead(*R));
      }
    if (Added == Before)
      return;
  }
}

std::string Maker::write(const std::optional<exec::Viewing> &View) const {
  InputsWriter Out(Runs.front().First, Threads);
  if (View)
    Out.suitPicture(*View, Request.CBuffers ? ArrayRef(*Request.CBuffers)
                                            : ArrayRef<api::CBuffer>());
  for (const Ends &Of : Runs)
    addResources(Out, Of);
  // A wrong pass may be why a resource is gone.
  const Ends &Own = Runs.front();
  for (const Resource &Early : Own.Declared.all())
    if ((Early.Name.empty() || !Out.has(Early.Name)) &&
        none_of(Own.Final.all(), [&](const Resource &R) {
          return findEarly(Own.Declared, R) == &Early;
        }))
      Out.add(Early, Early.Class != ResourceClass::UAV && !View);

  std::string Head = Named.empty() ? "" : "Shaders:\n";
  for (const exec::Shader &Each : Named)
    Head += "  - { Stage: " + Each.Stage + ", Entry: \"" +
            yaml::escape(Each.Entry) + "\" }\n";
  if (draws())
    Head += addDraw(Out);
  else
    Head +=
        formatv("DispatchParameters:\n  DispatchGroupCount: [{0}, {1}, 1]\n",
                View ? divideCeil(View->Width, Threads[0]) : 1,
                View ? divideCeil(View->Height, Threads[1]) : 1);
  addIndexed(Out, Head);
  return Head + Out.finish();
}

/// A library has to say which of its shaders are meant.
static std::vector<exec::Shader> nameEntries(ArrayRef<exec::EntryPoint> Entries,
                                             bool Draws) {
  static constexpr const char *Names[] = {"Compute", "Vertex", "Pixel"};
  std::vector<exec::Shader> Named;
  if (Draws && Entries.back().Stage != ShaderStage::Compute)
    Entries = Entries.drop_while([](const exec::EntryPoint &E) {
      return E.Stage == ShaderStage::Compute;
    });
  for (const exec::EntryPoint &E : Entries)
    if (Named.empty() ||
        (Named.back().Stage == "Pixel" && E.Stage == ShaderStage::Vertex))
      Named.push_back({Names[to_underlying(E.Stage)], E.F->getName().str()});
  return Named;
}

Expected<std::string> exec::makeDefaultInputs(const api::ShaderRequest &Request,
                                              Host &H) {
  SmallVector<std::unique_ptr<Snapshot>> Kept;
  for (StringRef Name : {"first", "partner.first"})
    if (Kept.empty() || Request.Partner)
      if (Error E = Snapshot::load(H, Name).moveInto(Kept.emplace_back()))
        return E;
  Maker Make{Request};
  const std::vector<EntryPoint> Entries =
      findEntryPoints(Kept.front()->module());
  if (Entries.size() > 1)
    Make.Named = nameEntries(Entries, Request.Size.has_value());
  if (!Entries.empty() && Entries[0].Threads.size() == 3 &&
      !is_contained(Entries[0].Threads, 0U))
    copy(Entries[0].Threads, Make.Threads.begin());

  // A compute shader that cannot be run at its last step still gets inputs.
  Loaded Last;
  if (Error E = load(Request, H, "last", Make.Named).moveInto(Last)) {
    if (!Entries.empty() && Entries[0].Stage != ShaderStage::Compute)
      return E;
    consumeError(std::move(E));
    if (Error Unread =
            Snapshot::load(H, "last").moveInto(Last.Steps.emplace_back()))
      return Unread;
  }
  Make.Stages = Last.Stages;
  for (auto [First, Final] : zip(Kept, Last.Steps))
    Make.Runs.emplace_back(First->module(), Final->module());
  if (!Make.draws() && !Request.Size)
    return Make.write(std::nullopt);

  // The other shader's bindings come last.
  if (Request.Bindings) {
    Make.Runs.front().takeNames(*Request.Bindings);
    Make.Runs.back().takeNames(reverse(*Request.Bindings));
  }
  Viewing View;
  if (Request.Size) {
    View.Width = std::clamp<int64_t>((*Request.Size)[0], 1, 16384);
    View.Height = std::clamp<int64_t>((*Request.Size)[1], 1, 16384);
  }
  View.LoadsTexels =
      any_of(Last.Steps.front()->module(), [](const Function &F) {
        return F.getName().contains("textureLoad");
      });
  const std::string Text = Make.write(View);
  if (!Make.find(ShaderStage::Vertex) || !Make.hasMatrices())
    return Text;
  // Whether the shader multiplies on the left shows in where its vertices go.
  View.RowVectors = true;
  const std::string Other = Make.write(View);
  auto InView = [&](StringRef Inputs) {
    const std::optional<Outcome> Result = Make.attempt(Inputs);
    return Result ? Result->VerticesInView : 0;
  };
  return InView(Other) > InView(Text) ? Other : Text;
}
