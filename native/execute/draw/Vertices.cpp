// Feeds vertices to a shader a wave at a time. There is no cache, so an index
// that repeats is shaded again.

#include "execute/draw/Vertices.h"
#include "execute/draw/Meshes.h"

using namespace llvm;

namespace dxstep::exec {

static constexpr uint64_t MaxVertexBytes = 128 << 20;

namespace {
/// Where one row of the inputs comes from.
struct Feed {
  Ports::Row Input;
  const VertexAttribute *Attribute;
  MeshField Field;
};

class Assembler {
public:
  explicit Assembler(Machine &M);

  uint32_t perInstance() const;
  void fill(Wave &W, unsigned Lane, uint32_t Place, uint32_t Instance) const;

private:
  Cell read(const Feed &From, unsigned Column, uint64_t Index) const;

  const Pipeline &P;
  Slot FirstInput;
  const Buffer *Data, *Indices;
  std::vector<MeshVertex> Model;
  std::vector<Feed> Feeds;
  uint64_t Stride = 0;
};
} // namespace

Assembler::Assembler(Machine &M)
    : P(M.Result.After), FirstInput(M.Code.FirstInput),
      Data(M.Result.After.buffer(P.Draw->VertexBuffer)),
      Indices(M.Result.After.buffer(P.Draw->IndexBuffer)) {
  const DrawState &Draw = *P.Draw;
  if (Draw.Model)
    Model = makeMesh(*Draw.Model);
  for (const VertexAttribute &A : Draw.Attributes)
    Stride = std::max(Stride, A.Offset + uint64_t{A.Channels} * A.Type.Size);
  Stride = std::max<uint64_t>({Stride, Data ? Data->Stride : 0, 1});
  for (const Ports::Row &Input : M.Code.Inputs.rows()) {
    const auto Found = find_if(Draw.Attributes, [&](const VertexAttribute &A) {
      const StringRef Name = A.Name;
      return Name.equals_insensitive(Input.Of.Name +
                                     std::to_string(Input.Index)) ||
             (Input.Index == 0 && Name.equals_insensitive(Input.Of.Name));
    });
    const bool IsGiven = Data && !Draw.Model && Found != Draw.Attributes.end();
    if (!IsGiven && !Draw.Model && Input.Of.Kind == SemanticKind::Arbitrary)
      M.stop(Ending::Error, "the vertex shader reads " + Input.name() +
                                ", which needs a 'Mesh', or a 'VertexBuffer' "
                                "and one of its 'VertexAttributes'");
    Feeds.push_back({Input, IsGiven ? &*Found : nullptr, fieldFor(Input)});
  }
}

uint32_t Assembler::perInstance() const {
  if (P.Dispatch.VertexCount)
    return *P.Dispatch.VertexCount;
  if (Indices)
    return Indices->count();
  return Model.empty() && Data ? Data->size() / Stride : Model.size();
}

Cell Assembler::read(const Feed &From, unsigned Column, uint64_t Index) const {
  const VertexAttribute *A = From.Attribute;
  if (!A && Index < Model.size() && From.Input.isFloat())
    return floatCell(
        readField(Model[Index], From.Field, From.Input.Place)[Column]);
  if (!A)
    return 0;
  if (Column >= A->Channels)
    return Column < 3 ? Cell() : From.Input.isFloat() ? floatCell(1) : Cell(1);
  const uint64_t At =
      Index * Stride + A->Offset + uint64_t{Column} * A->Type.Size;
  if (At + A->Type.Size > Data->size())
    return 0;
  return A->Type.convert(Data->Data.front().read(At, A->Type.Size).Bits,
                         A->Type.Size * 8, 32);
}

void Assembler::fill(Wave &W, unsigned Lane, uint32_t Place,
                     uint32_t Instance) const {
  uint32_t Index = Place;
  if (Indices)
    Index = Place < Indices->count() ? Indices->at(0, Place).Bits : 0;
  for (const Feed &From : Feeds) {
    const SemanticKind Kind = From.Input.Of.Kind;
    for (unsigned Column = 0; Column < From.Input.Of.Columns; ++Column)
      W[FirstInput + From.Input.Port + Column][Lane] =
          Kind == SemanticKind::VertexID     ? Cell(Index)
          : Kind == SemanticKind::InstanceID ? Cell(Instance)
                                             : read(From, Column, Index);
  }
}

static void keepOutputs(const Vertices &All, Outcome &Result) {
  SmallVector<std::pair<unsigned, uint8_t>> Kept;
  for (const Ports::Row &Output : All.Layout.rows())
    for (unsigned Column = 0; Column < Output.Of.Columns; ++Column) {
      Kept.emplace_back(Output.Port + Column,
                        Output.isFloat() ? HoldsFloat : 0);
      Result.VertexScalars.push_back(Output.name() + "." + "xyzw"[Column]);
    }
  Result.VertexCount = All.Count;
  Result.Vertices.Name = "Vertices";
  Result.Vertices.Stride = 4 * Kept.size();
  Block &Data = Result.Vertices.Data.emplace_back();
  Data.resize(size_t{All.Count} * Result.Vertices.Stride);
  size_t At = 0;
  for (uint32_t Vertex = 0; Vertex < All.Count; ++Vertex)
    for (auto [Port, Kind] : Kept) {
      const Cell Value = All[Vertex][Port];
      Data.write(std::exchange(At, At + 4), 4,
                 Cell(Value.Bits, Value.Marks | Kind));
    }
}

Vertices shadeVertices(Machine &M) {
  const Assembler Inputs(M);
  Vertices Out{M.Code.Outputs, Inputs.perInstance()};
  const uint64_t Count =
      uint64_t{Out.PerInstance} * M.Result.After.Dispatch.InstanceCount;
  if (Count > MaxVertexBytes / sizeof(Cell) / std::max(Out.Layout.Size, 1U))
    M.stop(Ending::Limit, "the vertices need more than the budget of " +
                              Twine(MaxVertexBytes >> 20) + " MiB of memory");
  const unsigned Width = M.Result.WaveSize;
  if (!M.hasRoomFor(Width))
    return Out;
  Out.Count = Count;
  Out.Values.resize(Count * Out.Layout.Size);
  Wave W(M, Width);
  for (uint32_t First = 0; First < Count && !M.stopped(); First += Width) {
    M.Mem.startGroup();
    W.restart(std::min<uint64_t>(Width, Count - First));
    for (unsigned Lane : W.Active) {
      const uint32_t Vertex = First + Lane;
      Inputs.fill(W, Lane, Vertex % Out.PerInstance, Vertex / Out.PerInstance);
      W.Threads[Lane].Watched = M.Asked.WatchedVertex == Vertex;
    }
    while (W.run())
      ;
    Cell *Next = Out.Values.data() + size_t{First} * Out.Layout.Size;
    for (unsigned Lane = 0; Lane < W.Size; ++Lane)
      for (unsigned Port = 0; Port < Out.Layout.Size; ++Port, ++Next) {
        *Next = W[M.Code.FirstOutput + Port][Lane];
        Next->Marks |= W.Threads[Lane].Steered;
      }
  }
  keepOutputs(Out, M.Result);
  return Out;
}

Vertices passVertices(Machine &M, double Aspect) {
  const DrawState &Draw = *M.Result.After.Draw;
  if (!Draw.Model && !Draw.VertexBuffer.empty())
    M.stop(Ending::Error,
           "the inputs have a 'VertexBuffer', but there is no vertex shader");
  Signature Elements{{.Name = "SV_Position",
                      .Indices = {0},
                      .Kind = SemanticKind::Position,
                      .Columns = 4}};
  copy_if(M.Code.Inputs.Elements, std::back_inserter(Elements),
          [](const SignatureElement &E) {
            return E.Kind == SemanticKind::Arbitrary;
          });
  const Mesh Shown = Draw.Model.value_or(Mesh::Screen);
  const std::vector<MeshVertex> Model = makeMesh(Shown);
  const Matrix Camera =
      transform(Space::Object,
                Shown == Mesh::Screen ? Space::Object : Space::Clip, Aspect);
  Vertices Out{Ports(std::move(Elements))};
  Out.PerInstance = Out.Count = Model.size();
  const std::vector<Ports::Row> Rows = Out.Layout.rows();
  for (const MeshVertex &Vertex : Model)
    for (const Ports::Row &Row : Rows)
      for (double Value :
           Row.Port == 0
               ? exec::apply(Camera, readField(Vertex, MeshField::Position, 0))
               : readField(Vertex, fieldFor(Row), Row.Place))
        Out.Values.push_back(floatCell(Value));
  return Out;
}

} // namespace dxstep::exec
