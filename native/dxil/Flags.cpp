// Each flag's bits, from LLVM's table.

#include "dxil/Flags.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace dxstep;

/// In the order of the enumeration.
static constexpr FlagInfo Infos[] = {
#define SHADER_FEATURE_FLAG(FeatureBit, ModuleBit, Name, Text)                 \
  {Flag::Name, #Name, ModuleBit, FeatureBit},
#define DXIL_MODULE_FLAG(ModuleBit, Name, Text)                                \
  {Flag::Name, #Name, ModuleBit, -1},
#include "llvm/BinaryFormat/DXContainerConstants.def"
};

ArrayRef<FlagInfo> dxstep::allFlags() {
  static const std::vector<FlagInfo> Sorted = [] {
    std::vector<FlagInfo> List;
    copy_if(Infos, std::back_inserter(List), [](const FlagInfo &Info) {
      return Info.ID != Flag::NextUnusedBit;
    });
    // The two without a module bit say what kind LowPrecisionPresent is.
    auto Place = [](const FlagInfo &Info) {
      const FlagInfo &Low = Infos[to_underlying(Flag::LowPrecisionPresent)];
      return std::pair(Info.ModuleBit < 0 ? Low.ModuleBit : Info.ModuleBit,
                       Info.FeatureBit);
    };
    sort(List, [&](const FlagInfo &L, const FlagInfo &R) {
      return Place(L) < Place(R);
    });
    return List;
  }();
  return Sorted;
}

static uint64_t maskOf(int Bit) { return Bit < 0 ? 0 : uint64_t(1) << Bit; }

void FlagMasks::add(Flag F) {
  Module |= maskOf(Infos[to_underlying(F)].ModuleBit);
  Features |= maskOf(Infos[to_underlying(F)].FeatureBit);
}

bool FlagMasks::has(Flag F) const {
  FlagMasks Bits;
  Bits.add(F);
  return (Module & Bits.Module) || (Features & Bits.Features);
}

FlagMasks FlagMasks::fromModule(uint64_t Module) {
  FlagMasks Masks{Module};
  for (const FlagInfo &Info : allFlags())
    if (Masks.has(Info.ID))
      Masks.add(Info.ID);
  if (Masks.has(Flag::LowPrecisionPresent))
    Masks.add(Masks.has(Flag::NativeLowPrecisionMode) ? Flag::NativeLowPrecision
                                                      : Flag::MinimumPrecision);
  return Masks;
}
