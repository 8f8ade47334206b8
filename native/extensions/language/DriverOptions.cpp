// Respells or removes DXC's options, so that a build's own command line works.

#include "extensions/language/DriverOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

using namespace llvm;

namespace dxstep {

/// DXC takes these with underscores too.
constexpr StringLiteral Respelled[] = {"all-resources-bound", "res-may-alias",
                                       "Qstrip-rootsignature",
                                       "enable-16bit-types"};

/// These ask for what is done anyway, or concern only DXC's own messages.
constexpr StringLiteral Harmless[] = {"nologo",
                                      "Qstrip-debug",
                                      "Qstrip-priv",
                                      "Qstrip-reflect",
                                      "Ges",
                                      "no-warnings",
                                      "pack-prefix-stable",
                                      "WX",
                                      "ffinite-math-only",
                                      "flegacy-macro-expansion"};

constexpr StringLiteral Unhonored[] = {"Gec",
                                       "Gfa",
                                       "Gfp",
                                       "pack-optimized",
                                       "flegacy-resource-reservation",
                                       "Ni",
                                       "No",
                                       "Lx",
                                       "Cc",
                                       "Qsource-in-debug-module"};
constexpr StringLiteral UnhonoredWithValue[] = {"Fh", "Fe", "Vn", "denorm"};

DriverOptions takeDriverOptions(std::vector<std::string> &Args) {
  DriverOptions Taken;
  std::vector<std::string> Kept;
  for (size_t I = 0; I < Args.size(); ++I) {
    std::string Name;
    if (Args[I].starts_with('-') || Args[I].starts_with('/'))
      Name = Args[I].substr(1);
    std::ranges::replace(Name, '_', '-');
    bool HasNext = I + 1 < Args.size();

    unsigned Space = 0;
    if (Name == "auto-binding-space" && HasNext &&
        !StringRef(Args[I + 1]).getAsInteger(10, Space)) {
      Taken.AutoBindingSpace = Space;
      ++I;
    } else if (is_contained(Respelled, Name)) {
      Kept.push_back("-" + Name);
    } else if (is_contained(Unhonored, Name)) {
      Taken.Ignored.push_back(Args[I]);
    } else if (is_contained(UnhonoredWithValue, Name) && HasNext) {
      Taken.Ignored.push_back(Args[I++]);
    } else if (!is_contained(Harmless, Name)) {
      Kept.push_back(Args[I]);
    }
  }
  Args = std::move(Kept);
  return Taken;
}

} // namespace dxstep
