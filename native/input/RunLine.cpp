#include "input/RunLine.h"
#include "input/Profile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace dxstep;

using Words = ArrayRef<StringRef>;

/// The commands of the RUN lines, each joined with its continuations.
static std::vector<std::string> findRunLines(StringRef Source) {
  std::vector<std::string> Lines;
  bool Continued = false;
  for (StringRef Line : split(Source, '\n')) {
    auto [Prefix, Command] = Line.split("RUN:");
    if (Prefix.size() == Line.size())
      continue;
    if (!Continued)
      Lines.emplace_back();
    Command = Command.rtrim();
    Continued = Command.consume_back("\\");
    Lines.back() += Command;
  }
  return Lines;
}

/// The value of the last -Name=value or -Name value, with one dash or two.
static std::optional<StringRef> findValue(Words Args, StringRef Name) {
  std::optional<StringRef> Found;
  for (auto [I, Arg] : enumerate(Args)) {
    auto [Option, Value] = Arg.split('=');
    if (!Option.starts_with("-") || Option.ltrim('-') != Name)
      continue;
    Found = Option == Arg && I + 1 < Args.size() ? Args[I + 1] : Value;
  }
  return Found;
}

static bool isOptLevel(StringRef Arg) {
  return Arg.consume_front("-O") && Arg.size() == 1 && Arg >= "0" && Arg <= "3";
}

static RunLine readOpt(Words Args) {
  std::vector<std::string> Passes;
  for (StringRef Arg : Args) {
    const PassInfo *Legacy =
        PassRegistry::getPassRegistry()->getPassInfo(Arg.ltrim('-'));
    if (isOptLevel(Arg))
      Passes.push_back(("default<" + Arg.drop_front() + ">").str());
    else if (Arg.starts_with("-") && Legacy &&
             (!Legacy->isAnalysis() || Arg.ends_with("-dxil-embed")))
      Passes.emplace_back(Legacy->getPassArgument());
  }
  std::optional<StringRef> Listed = findValue(Args, "passes");
  return {{"--passes=" + (Listed ? Listed->str() : join(Passes, ","))},
          findValue(Args, "mtriple").value_or("").str()};
}

static RunLine readLlc(Words Args) {
  RunLine Line{{}, findValue(Args, "mtriple").value_or("").str()};
  append_range(Line.Args,
               to_vector_of<std::string>(make_filter_range(Args, isOptLevel)));
  return Line;
}

static RunLine readCC1(Words Args) {
  RunLine Line;
  Line.Triple = findValue(Args, "triple").value_or("");
  if (Triple T(Line.Triple); T.isDXIL())
    Line.Args = {"-T", makeProfile(T.getEnvironment(), T.getOSVersion())};
  if (auto Entry = findValue(Args, "hlsl-entry"))
    Line.Args.push_back(("-E" + *Entry).str());
  if (StringRef Standard = findValue(Args, "std").value_or("");
      Standard.consume_front("hlsl") && !Standard.empty())
    append_values(Line.Args, "-HV", Standard.str());
  if (findValue(Args, "fmatrix-memory-layout") == "row-major")
    Line.Args.emplace_back("-Zpr");
  // Unlike the driver, cc1 does not optimize unless it is told to.
  Line.Args.emplace_back("-O0");
  for (auto [I, Arg] : enumerate(Args)) {
    if (Arg == "-fnative-half-type")
      Line.Args.emplace_back("-enable-16bit-types");
    else if (Arg == "-disable-llvm-passes" || Arg == "-fsyntax-only")
      Line.Args.emplace_back("--passes=");
    else if ((Arg == "-D" || Arg == "-I") && I + 1 < Args.size())
      Line.Args.push_back((Arg + Args[I + 1]).str());
    else if (isOptLevel(Arg) || Arg.starts_with("-D") || Arg.starts_with("-I"))
      Line.Args.emplace_back(Arg);
  }
  return Line;
}

static RunLine readDXC(Words Args) {
  RunLine Line;
  for (size_t I = 0; I < Args.size(); ++I) {
    StringRef Arg = Args[I];
    if (Arg == "-spirv")
      Line.Triple = "spirv";
    // What only lit's checks need.
    if (Arg == "-o" || Arg == "-Xclang")
      ++I;
    else if (Arg != "--json" && !Arg.starts_with("--step=") &&
             !Arg.starts_with("--driver-mode"))
      Line.Args.emplace_back(Arg);
  }
  return Line;
}

/// Reads one command of a pipeline, if it calls a compiler.
static std::optional<RunLine> readCommand(Words Command) {
  Command = Command.drop_while(
      [](StringRef Word) { return Word == "not" || Word == "--crash"; });
  if (Command.empty())
    return std::nullopt;
  StringRef Tool = Command.front().ltrim('%');
  Words Args = Command.drop_front().take_until([](StringRef Word) {
    return Word.starts_with(">") || Word.starts_with("2>");
  });
  if (Tool == "opt")
    return readOpt(Args);
  if (Tool == "llc")
    return readLlc(Args);
  if (Tool == "clang_cc1")
    return readCC1(Args);
  if (is_contained({"dxc", "clang_dxc", "clang-dxc", "dxc_target", "dxstep"},
                   Tool) ||
      is_contained(Args, "--driver-mode=dxc"))
    return readDXC(Args);
  return std::nullopt;
}

static std::optional<RunLine> readLine(StringRef Text, StringRef Directory) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Tokens;
  cl::TokenizeGNUCommandLine(Text, Saver, Tokens);
  SmallVector<StringRef> All;
  for (StringRef Token : Tokens) {
    auto Pieces = map_range(split(Token, "%%"), [&](StringRef Piece) {
      return join(to_vector(split(Piece, "%S")), Directory);
    });
    All.push_back(Saver.save(join(to_vector(Pieces), "%")));
  }

  for (Words Rest = All; !Rest.empty();) {
    Words Command = Rest.take_until([](StringRef Word) {
      return Word.starts_with("|") || Word == "&&" || Word == ";";
    });
    if (std::optional<RunLine> Line = readCommand(Command))
      return Line->Triple.empty() || Triple(Line->Triple).isDXIL()
                 ? Line
                 : std::nullopt;
    Rest = Rest.drop_front(std::min(Command.size() + 1, Rest.size()));
  }
  return std::nullopt;
}

std::optional<RunLine> dxstep::readRunLine(StringRef Source,
                                           StringRef Directory,
                                           std::optional<unsigned> Number) {
  std::vector<std::string> Lines = findRunLines(Source);
  if (Number && *Number <= Lines.size())
    if (std::optional<RunLine> Line = readLine(Lines[*Number - 1], Directory))
      return Line;
  for (StringRef Text : Lines)
    if (std::optional<RunLine> Line = readLine(Text, Directory))
      return Line;
  return std::nullopt;
}
