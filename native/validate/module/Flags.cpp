// The shader flags must be those that DXC's rules give the module, and what
// they stand for must exist in its shader model.

#include "dxil/FlagCauses.h"
#include "validate/module/Checker.h"

using namespace llvm;
using namespace dxstep::operands;

namespace dxstep::validate {

/// Whether the flag may be set although nothing seems to call for it.
static bool mayBeSpare(const Checker &C, Flag F) {
  switch (F) {
  case Flag::LEVEL9ComparisonFiltering:
  case Flag::RESERVED:
    return true;
  // DXC takes an element of a library's array to be from a heap, and does not
  // stop at the entry point when it looks for derivatives.
  case Flag::AtomicInt64OnHeapResource:
  case Flag::DerivativesInMeshAndAmpShaders:
    return C.IsLibrary;
  // Older validators let a library's subobjects call for it.
  case Flag::Raytracing_Tier_1_1:
    return isValidatorBefore(C.M, 8) && !isValidatorBefore(C.M, 5);
  // Text with opaque pointers no longer says how wide an element is.
  case Flag::TypedUAVLoadAdditionalFormats:
    return any_of(C.Resources.all(), [](const Resource &R) {
      return R.Class == dxil::ResourceClass::UAV && !R.symbolType();
    });
  default:
    return false;
  }
}

/// Whether the flag may be absent although something calls for it.
static bool mayBeMissing(const Checker &C, Flag F) {
  // Among other flags, its absence is the only trace of -res-may-alias.
  return F == Flag::ResMayNotAlias && C.Flags.Module != 0;
}

/// The first shader model with the feature is 6.N. Operations know their own.
static unsigned firstModel(const Checker &C, Flag F) {
  if (F == Flag::Barycentrics)
    return 1;
  if (F == Flag::NativeLowPrecision)
    return 2;
  if (isValidatorBefore(C.M, 8))
    return 0;
  return F == Flag::ShadingRate ? 4 : F == Flag::WriteableMSAATextures ? 7 : 0;
}

static Subject about(const Cause &Why, const MDNode *Otherwise) {
  if (Why.R)
    return *Why.R;
  return Why.I ? Subject(*Why.I) : Subject(Otherwise);
}

void checkFlags(Checker &C) {
  const SmallVector<EntryRecord, 1> Records = readEntryRecords(C.M);
  if (Records.empty())
    return;
  const MDNode *Record = &Records.front().node();
  const std::vector<Cause> Causes = applyDXCRules(C.M, C.Resources, C.Flags);
  for (const FlagInfo &Info : allFlags()) {
    const auto Why =
        find_if(Causes, [&](const Cause &Each) { return Each.Of == Info.ID; });
    // DXC sets ROVs, and its validator does not ask for that.
    const bool Compared = Info.ModuleBit >= 0 && Info.ID != Flag::ROVs;
    if (Why == Causes.end()) {
      C.require(!Compared || !C.Flags.has(Info.ID) || mayBeSpare(C, Info.ID),
                Rule::MetaFlagsUsage, Record,
                Twine(Info.Name) + " is set, and nothing calls for it.");
      continue;
    }
    if (Compared && !C.Flags.has(Info.ID) && !mayBeMissing(C, Info.ID))
      C.report(Rule::MetaFlagsUsage, about(*Why, Record),
               formatv("{0} is not set, though {1}.", Info.Name, Why->Text));
    if (const unsigned Since = firstModel(C, Info.ID); C.Model < Since)
      C.report(Rule::SmIncompatibleShaderModel, about(*Why, Record),
               formatv("{0}, which needs 6.{1}.", Why->Text, Since));
  }
}

} // namespace dxstep::validate
