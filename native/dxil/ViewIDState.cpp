// The metadata is one array of words: the number of inputs, and then for each
// table a count, the set for the view, and the set for each input.
//
//   !dx.viewIdState = !{!{[4 x i32] [i32 2, i32 4, i32 3, i32 12]}}
//
// Here two inputs feed four outputs: the first feeds x and y, the second z, w.

#include "dxil/ViewIDState.h"
#include "dxil/Metadata.h"
#include "dxil/Operands.h"

using namespace llvm;

namespace dxstep {

constexpr StringLiteral NodeName = "dx.viewIdState";

static unsigned countScalars(const Signature &Elements, unsigned Stream = 0) {
  unsigned Count = 0;
  for (const SignatureElement &E : Elements)
    if (E.hasRegister() && E.Stream == Stream)
      Count = std::max(Count, E.scalar(E.rows() - 1, E.Columns));
  return std::min(Count, SignatureRegisters * RegisterWidth);
}

ViewIDState::ViewIDState(const Module &M, const Signatures &S, bool UsesView) {
  auto Table = [](unsigned Inputs, unsigned Outputs, bool HasView) {
    DependenceTable T{.Inputs = Inputs, .Outputs = Outputs};
    T.OnView.resize(HasView ? T.words() : 0);
    T.OnInputs.resize(Inputs * T.words());
    return T;
  };
  const unsigned Inputs = countScalars(S.Inputs);
  for (auto [Stream, T] : enumerate(Streams))
    T = Table(Inputs, countScalars(S.Outputs, Stream), UsesView);
  const unsigned Constants = countScalars(S.PatchConstants);
  Patch = readTarget(M).ShaderProfile == Triple::Domain
              ? Table(Constants, Streams[0].Outputs, /*HasView=*/false)
              : Table(Inputs, Constants, UsesView);
}

/// The words of \p State that the metadata holds, in its order.
static SmallVector<uint32_t *> listWords(const Module &M, ViewIDState &State) {
  const Triple::EnvironmentType Stage = readTarget(M).ShaderProfile;
  SmallVector<uint32_t *> Words = {&State.Streams[0].Inputs};
  auto Add = [&](uint32_t &Count, DependenceTable &T) {
    Words.push_back(&Count);
    append_range(Words, make_pointer_range(T.OnView));
    append_range(Words, make_pointer_range(T.OnInputs));
  };
  for (DependenceTable &T :
       MutableArrayRef(State.Streams)
           .take_front(Stage == Triple::Geometry ? MaxStreams : 1))
    Add(T.Outputs, T);
  if (Stage == Triple::Domain)
    Add(State.Patch.Inputs, State.Patch);
  else if (Stage == Triple::Hull || Stage == Triple::Mesh)
    Add(State.Patch.Outputs, State.Patch);
  return Words;
}

std::optional<ViewIDState> readViewIDState(const Module &M, const Signatures &S,
                                           bool UsesView) {
  ViewIDState State(M, S, UsesView);
  const auto *Given = dyn_cast_or_null<ConstantDataArray>(
      operands::valueAt(operands::firstNode(M, NodeName), 0));
  if (!Given)
    return State;
  const SmallVector<uint32_t *> Words = listWords(M, State);
  if (!Given->getElementType()->isIntegerTy(32) ||
      Given->getNumElements() != Words.size())
    return std::nullopt;
  for (auto [Index, Word] : enumerate(Words)) {
    // Only the counts are above zero so far, and the signatures settle those.
    if (*Word != 0 && *Word != Given->getElementAsInteger(Index))
      return std::nullopt;
    *Word = Given->getElementAsInteger(Index);
  }
  return State;
}

void writeViewIDState(Module &M, ViewIDState State) {
  const SmallVector<uint32_t> Words(make_pointee_range(listWords(M, State)));
  if (all_of(Words, equal_to(0U)))
    return;
  M.getOrInsertNamedMetadata(NodeName)->addOperand(MDNode::get(
      M.getContext(), ConstantAsMetadata::get(ConstantDataArray::get(
                          M.getContext(), ArrayRef(Words)))));
}

} // namespace dxstep
