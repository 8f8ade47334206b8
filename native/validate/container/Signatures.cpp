// ISG1, OSG1 and PSG1 must say what the entry point's metadata says.

#include "dxil/SignatureParts.h"
#include "validate/container/Parts.h"
#include "llvm/Object/DXContainer.h"

using namespace llvm;

namespace dxstep::validate {

/// For each row, its semantic and the bytes of all else. Rows that share a
/// register may come in any order, so they are sorted.
using Rows = std::multiset<std::pair<std::string, std::string>>;

static std::optional<Rows> readRows(StringRef Part, bool HasUsage) {
  object::DirectX::Signature Reader;
  if (errorToBool(Reader.initialize(Part)))
    return std::nullopt;
  Rows All;
  for (dxbc::ProgramSignatureElement E : Reader) {
    StringRef Name = Part.substr(std::exchange(E.NameOffset, 0));
    if (!HasUsage)
      E.ExclusiveMask = 0;
    All.emplace((Name.split('\0').first + Twine(E.Index)).str(),
                std::string(reinterpret_cast<const char *>(&E), sizeof(E)));
  }
  return All;
}

void validateSignature(const ContainerPart &Part, const EntryRecord &Entry,
                       const Signatures &S, Findings &Found) {
  const bool HasUsage = !isValidatorBefore(*Entry.function()->getParent(), 5);
  const std::optional<Rows> Given = readRows(Part.Data, HasUsage);
  const std::optional<Rows> Wanted = readRows(
      writeSignaturePart(Entry, S,
                         Part.Name == "ISG1"   ? &Signatures::Inputs
                         : Part.Name == "OSG1" ? &Signatures::Outputs
                                               : &Signatures::PatchConstants),
      HasUsage);
  if (!Given || !Wanted)
    return Found.add(Rule::ContainerPartMatches, {},
                     Part.Name + " cannot be read.");
  auto [Own, Other] = std::ranges::mismatch(*Given, *Wanted);
  if (Own == Given->end() && Other == Wanted->end())
    return;
  const std::string &Semantic = (Other == Wanted->end() ? Own : Other)->first;
  Found.add(Rule::ContainerPartMatches, {nullptr, Semantic},
            Part.Name + " and the module's signature differ at " + Semantic +
                ".");
}

} // namespace dxstep::validate
