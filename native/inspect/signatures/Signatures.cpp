// The command "signatures": the inputs and outputs of each entry point in the
// snapshot "step", from its metadata.

#include "dxil/Metadata.h"
#include "dxil/Signature.h"
#include "inspect/Snapshot.h"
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

static json::Array describe(const Signature &Elements) {
  json::Array Result;
  for (const auto &[ID, E] : enumerate(Elements)) {
    json::Value Kind = nullptr, Register = nullptr, Interpolation = nullptr;
    if (E.Kind != SemanticKind::Arbitrary)
      Kind = dxbc::PSV::getSemanticKinds().toString(E.Kind);
    if (E.hasRegister())
      Register = E.StartRow;
    if (E.Interpolation != InterpolationMode::Undefined)
      Interpolation =
          dxbc::PSV::getInterpolationModes().toString(E.Interpolation);
    Result.push_back(json::Object{{"id", ID},
                                  {"semantic", jsonText(E.Name)},
                                  {"indices", json::Array(E.Indices)},
                                  {"systemValue", std::move(Kind)},
                                  {"type", typeName(E.Type)},
                                  {"register", std::move(Register)},
                                  {"mask", components(E, ~0U)},
                                  {"used", components(E, E.Used)},
                                  {"interpolation", std::move(Interpolation)}});
  }
  return Result;
}

static Error addEntry(StringRef Name, Expected<Signatures> S, json::Array &To) {
  if (!S)
    return S.takeError();
  To.push_back(json::Object{{"name", jsonText(Name)},
                            {"inputs", describe(S->Inputs)},
                            {"outputs", describe(S->Outputs)},
                            {"patchConstants", describe(S->PatchConstants)}});
  return Error::success();
}

static CommandResult signaturesCommand(const json::Object &, Host &H) {
  Expected<std::unique_ptr<Snapshot>> Step = Snapshot::load(H, "step");
  if (!Step)
    return Step.takeError();
  const Module &M = (*Step)->module();

  json::Array Entries;
  unsigned Accesses = 0;
  for (const Function &F : M) {
    if (F.getIntrinsicID() == Intrinsic::dx_load_input ||
        F.getIntrinsicID() == Intrinsic::dx_store_output)
      Accesses += F.getNumUses();
    if (F.getMetadata(PendingSignatures))
      if (Error E = addEntry(F.getName(), readPendingSignatures(F), Entries))
        return E;
  }
  for (EntryRecord Entry : readEntryRecords(M))
    if (Entry.signatures())
      if (Error E = addEntry(Entry.name(), readSignatures(Entry.signatures()),
                             Entries))
        return E;

  unsigned Dummies = Entries.empty() ? Accesses : 0;
  return json::Object{{"entries", std::move(Entries)},
                      {"dummyAccesses", Dummies}};
}

static const RegisterCommand Registration("signatures", signaturesCommand);
