// A root signature must be sound, and provide each register that is used.

#include "inspect/container/RootSignature.h"
#include "validate/container/Parts.h"
#include "llvm/Frontend/HLSL/RootSignatureValidations.h"

using namespace llvm;
using dxil::ResourceClass;

namespace dxstep::validate {

static constexpr Rule Misfit = Rule::ContainerRootSignatureIncompatible;

namespace {
struct Provided {
  ResourceClass Class;
  uint32_t Space, First, Last;
  const RootSlot *Slot;
};
} // namespace

static std::string describe(ResourceClass Class, uint32_t Space, uint32_t First,
                            uint32_t Last) {
  return formatRegisters(Class, First, Last) + " in space " +
         std::to_string(Space);
}

/// By class, space and first register.
static std::vector<Provided> listRanges(const RootSignature &Root,
                                        Findings &Found) {
  std::vector<Provided> All;
  for (const RootSlot &Slot : Root.Slots) {
    for (const RootRange &R : Slot.Ranges) {
      const uint64_t End = uint64_t(R.Register) + R.Count;
      if (R.Count == 0 || (R.Count != UINT32_MAX && End - 1 > UINT32_MAX))
        Found.add(Misfit, {}, "A range is empty, or has no last register.");
      else
        All.push_back({R.Class, R.Space, R.Register,
                       R.Count == UINT32_MAX ? UINT32_MAX : uint32_t(End - 1),
                       &Slot});
      if ((R.Class == ResourceClass::Sampler) !=
          (Slot.Ranges[0].Class == ResourceClass::Sampler))
        Found.add(Misfit, {}, "A table has both samplers and other resources.");
    }
  }
  sort(All, [](const Provided &L, const Provided &R) {
    return std::tie(L.Class, L.Space, L.First) <
           std::tie(R.Class, R.Space, R.First);
  });
  return All;
}

static void checkOverlaps(ArrayRef<Provided> All, Findings &Found) {
  for (const auto &[I, A] : enumerate(All)) {
    for (const Provided &B : All.drop_front(I + 1)) {
      if (B.Class != A.Class || B.Space != A.Space || B.First > A.Last)
        break;
      if (A.Slot->Visibility == B.Slot->Visibility ||
          is_contained({A.Slot->Visibility, B.Slot->Visibility},
                       dxbc::ShaderVisibility::All))
        return Found.add(Misfit, {},
                         "It provides " +
                             describe(B.Class, B.Space, B.First, B.First) +
                             " twice.");
    }
  }
}

static bool denies(const RootSignature &Root, Triple::EnvironmentType Stage) {
  const std::string Flag =
      ("Deny" + Triple::getEnvironmentTypeName(Stage) + "ShaderRootAccess")
          .str();
  return any_of(nameFlags(Root.Flags, dxbc::getRootFlags()),
                [&](StringRef Set) { return Set.equals_insensitive(Flag); });
}

static void checkResource(const Resource &R, ArrayRef<Provided> All,
                          Triple::EnvironmentType Stage, Findings &Found) {
  // Of an unbounded array, only the first element must be there.
  const uint32_t First = *R.Register, Last = R.Count ? R.lastRegister() : First;
  const Provided *Cover = find_if(All, [&](const Provided &P) {
    return P.Class == R.Class && P.Space == R.Space && P.First <= First &&
           Last <= P.Last && isVisible(*P.Slot, Stage);
  });
  const std::string Registers = describe(R.Class, R.Space, First, Last);
  if (Cover == All.end())
    return Found.add(
        Misfit, R, "Nothing that this stage sees provides " + Registers + ".");
  using enum dxbc::RootParameterType;
  if ((Cover->Slot->Type == SRV || Cover->Slot->Type == UAV) &&
      (isTyped(R.Kind) || R.Kind == dxil::ResourceKind::TBuffer || R.Counter))
    Found.add(Misfit, R,
              "A root descriptor provides " + Registers +
                  ", and can be only a raw or structured buffer without a "
                  "counter.");
}

void validateRootSignature(StringRef Part, const Module *M, Findings &Found) {
  Expected<RootSignature> Root = readRootSignature(Part);
  if (!Root)
    return Found.add(Misfit, {},
                     "It cannot be read: " + toString(Root.takeError()) + ".",
                     Fault::Compiler);
  if (!hlsl::rootsig::verifyRootFlag(Root->Flags))
    Found.add(Misfit, {}, "It has a flag that does not exist.");
  const std::vector<Provided> All = listRanges(*Root, Found);
  checkOverlaps(All, Found);
  if (!M)
    return;

  const Triple::EnvironmentType Stage = readTarget(*M).ShaderProfile;
  const std::vector<Resource> Resources = readResourceMetadata(*M);
  if (!Resources.empty() && denies(*Root, Stage))
    Found.add(Misfit, Resources[0], "A flag denies this stage all access.");
  for (const Resource &R : Resources)
    if (R.Register)
      checkResource(R, All, Stage, Found);
}

} // namespace dxstep::validate
