#include "pipeline/Outputs.h"
#include "dxil/Container.h"
#include "dxil/ContainerHash.h"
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

/// A container is written as it is, and again with its hash as "hashed.NAME".
/// The sdk takes that one once it has found it valid.
static void writeContainer(StringRef Name, StringRef Bytes, Session &S) {
  auto Write = [&](const Twine &File, StringRef Content) {
    S.H.writeFile(File.str(),
                  Name == "header" ? headerOf(Content, S.Opts) : Content.str());
  };
  Write(Name, Bytes);
  if (!S.Opts.Stock)
    Write("hashed." + Name, withHash(Bytes));
}

void dxstep::writeOutputs(StringRef Bytes, const Triple &Target, Session &S) {
  const Options &Opts = S.Opts;
  // Clang's driver drops the other parts, and llc does not.
  bool OnlyRoot = Opts.Lang == Language::HLSL &&
                  Target.getEnvironment() == Triple::RootSignature;
  if (!OnlyRoot && Opts.StrippedParts.empty() && !Opts.WantContainer)
    return writeContainer("container", Bytes, S);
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
  writeContainer("container", Kept, S);
  if (Opts.Outputs.contains("-Fh"))
    writeContainer("header", Kept, S);
  if (const auto *Hash = Whole->find("HASH");
      Hash && Opts.Outputs.contains("-Fsh"))
    S.H.writeFile("hash", Hash->Data);
  if (!Opts.Outputs.contains("-Frs"))
    return;
  if (Whole->find("RTS0"))
    writeContainer("rootSignature",
                   Keep([](StringRef Name) { return Name == "RTS0"; }), S);
  else
    S.Run.report({.Level = Severity::Warning,
                  .Message = "-Frs writes no file, as there is no root "
                             "signature"});
}
