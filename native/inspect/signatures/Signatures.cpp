// The command "signatures": the inputs, outputs and state of each entry point
// in the snapshot "step", from its metadata.

#include "api/SignaturesCommand.h"
#include "dxil/Metadata.h"
#include "dxil/Signature.h"
#include "inspect/Snapshot.h"
#include "inspect/signatures/State.h"
#include "support/Command.h"
#include "llvm/ADT/Enum.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;
using namespace dxstep;

static StringRef typeName(dxil::ElementType Type) {
  constexpr StringLiteral Names[] = {"invalid", "bool",  "int16_t", "uint16_t",
                                     "int",     "uint",  "int64_t", "uint64_t",
                                     "half",    "float", "double"};
  auto Index = static_cast<size_t>(Type);
  return Names[Index < std::size(Names) ? Index : 0];
}

/// The letters of the register's components in \p Mask, whose bit 0 is the
/// element's first.
static std::string components(const SignatureElement &E, unsigned Mask) {
  std::string Letters;
  for (unsigned Column : seq(E.Columns))
    if (Mask >> Column & 1)
      Letters += "xyzw"[std::max(E.StartColumn, 0) + Column];
  return Letters;
}

static std::vector<api::SignatureElement> describe(const Signature &Elements,
                                                   bool HasStreams = false) {
  std::vector<api::SignatureElement> Result;
  for (const auto &[ID, E] : enumerate(Elements)) {
    api::SignatureElement Row{.Id = ID,
                              .Semantic = E.Name,
                              .Indices = {E.Indices.begin(), E.Indices.end()},
                              .Type = typeName(E.Type).str(),
                              .Mask = components(E, ~0U),
                              .Used = components(E, E.Used)};
    if (E.Kind != SemanticKind::Arbitrary)
      Row.SystemValue = dxbc::PSV::getSemanticKinds().toString(E.Kind).str();
    if (E.hasRegister())
      Row.Register = E.StartRow;
    if (E.Interpolation != InterpolationMode::Undefined)
      Row.Interpolation =
          dxbc::PSV::getInterpolationModes().toString(E.Interpolation).str();
    if (HasStreams)
      Row.Stream = E.Stream;
    Result.push_back(std::move(Row));
  }
  return Result;
}

static Error addEntry(StringRef Name, Expected<Signatures> S,
                      const StageState &State,
                      std::vector<api::EntrySignatures> &To) {
  if (!S)
    return S.takeError();
  To.push_back(
      {.Name = Name.str(),
       .Inputs = describe(S->Inputs),
       .Outputs = describe(S->Outputs, State.Stage == Triple::Geometry),
       .PatchConstants = describe(S->PatchConstants),
       .State = describeState(State)});
  return Error::success();
}

static Expected<api::Signatures> signaturesCommand(const api::Empty &,
                                                   Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  const Module &M = (*Step)->module();

  std::vector<api::EntrySignatures> Entries;
  unsigned Accesses = 0;
  for (const Function &F : M) {
    if (F.getIntrinsicID() == Intrinsic::dx_load_input ||
        F.getIntrinsicID() == Intrinsic::dx_store_output)
      Accesses += F.getNumUses();
    if (F.getMetadata(PendingSignatures) || F.getMetadata(PendingState))
      if (Error E = addEntry(F.getName(), readPendingSignatures(F),
                             readPendingState(F), Entries))
        return E;
  }
  for (EntryRecord Entry : readEntryRecords(M))
    if (const StageState State = readStageState(Entry);
        Entry.signatures() || State.Stage != Triple::UnknownEnvironment)
      if (Error E = addEntry(Entry.name(), readSignatures(Entry.signatures()),
                             State, Entries))
        return E;

  unsigned Dummies = Entries.empty() ? Accesses : 0;
  return api::Signatures{.Entries = std::move(Entries),
                         .DummyAccesses = Dummies};
}

static const RegisterCommand<api::SignaturesCommand, signaturesCommand>
    Registration;
