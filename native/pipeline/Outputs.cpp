#include "pipeline/Outputs.h"
#include "dxil/Container.h"
#include "support/Printed.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace dxstep;

static std::string headerOf(StringRef Bytes, const Options &Opts) {
  constexpr size_t BytesPerLine = 12;
  return printWith([&](raw_ostream &OS) {
    OS << "const unsigned char "
       << (!Opts.HeaderVariable.empty() ? Opts.HeaderVariable
           : Opts.Entry.empty()         ? "g_main"
                                        : "g_" + Opts.Entry)
       << "[] = {";
    for (auto [I, Byte] : enumerate(Bytes.bytes()))
      OS << (I ? "," : "") << (I % BytesPerLine ? " " : "\n  ")
         << format_hex(Byte, 4);
    OS << "\n};\n";
  });
}

void dxstep::writeOutputs(StringRef Bytes, const Triple &Target, Session &S) {
  const Options &Opts = S.Opts;
  // Clang's driver drops the other parts, and llc does not.
  bool OnlyRoot = Opts.Lang == Language::HLSL &&
                  Target.getEnvironment() == Triple::RootSignature;
  if (!OnlyRoot && Opts.StrippedParts.empty() && !Opts.WantContainer)
    return S.H.writeFile("container", Bytes);
  Expected<Container> Whole = Container::read(Bytes);
  if (!Whole)
    return S.Run.report(Whole.takeError());
  auto Keep = [&](function_ref<bool(StringRef)> IsKept) {
    Container Some = *Whole;
    erase_if(Some.Parts, [&](auto &Part) { return !IsKept(Part.Name); });
    return Some.Parts.size() == Whole->Parts.size() ? Bytes.str()
                                                    : Some.write();
  };

  std::string Kept = Keep([&](StringRef Name) {
    return OnlyRoot ? Name == "RTS0" : !is_contained(Opts.StrippedParts, Name);
  });
  S.H.writeFile("container", Kept);
  if (Opts.Outputs.contains("-Fh"))
    S.H.writeFile("header", headerOf(Kept, Opts));
  if (const auto *Hash = Whole->find("HASH");
      Hash && Opts.Outputs.contains("-Fsh"))
    S.H.writeFile("hash", Hash->Data);
  if (!Opts.Outputs.contains("-Frs"))
    return;
  if (Whole->find("RTS0"))
    S.H.writeFile("rootSignature",
                  Keep([](StringRef Name) { return Name == "RTS0"; }));
  else
    S.Run.report({.Level = Severity::Warning,
                  .Message = "-Frs writes no file, as there is no root "
                             "signature"});
}
