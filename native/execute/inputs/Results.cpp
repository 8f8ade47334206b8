// Applies the `Results` rules as the offload-test-suite defines them.

#include "execute/inputs/Results.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep::exec;

/// Numbers the floats in order of value, so that a difference counts ULPs.
static uint64_t rankOf(uint64_t Bits, unsigned Width) {
  uint64_t Sign = uint64_t{1} << (Width - 1);
  return Bits & Sign ? ~Bits & lowBits(Width) : Bits | Sign;
}

static bool closeEnough(const Expectation &E, uint64_t GotBits,
                        uint64_t WantBits, unsigned Width) {
  double Got = toDouble(GotBits, Width);
  double Want = toDouble(WantBits, Width);
  if (std::isnan(Got) || std::isnan(Want))
    return std::isnan(Got) && std::isnan(Want);
  if (Got == Want)
    return true;
  // A device may flush a denormal to a zero of the same sign, unless a half.
  double Smallest = Width == 32 ? std::numeric_limits<float>::min()
                                : std::numeric_limits<double>::min();
  if (E.Denorm == Denormals::Any && Got == 0 && std::abs(Want) < Smallest &&
      std::signbit(Got) == std::signbit(Want))
    return true;
  double Error = std::abs(Got - Want);
  if (E.By == Rule::Epsilon)
    return Error < E.Epsilon;
  if (E.ZeroTolerance > 0 &&
      std::min(std::abs(Got), std::abs(Want)) <= E.ZeroTolerance)
    return Error <= E.ZeroTolerance;
  return AbsoluteDifference(rankOf(GotBits, Width), rankOf(WantBits, Width)) <=
         E.ULPs;
}

std::optional<std::string> dxstep::exec::findMismatch(Pipeline &P,
                                                      const Expectation &E) {
  const Buffer &Got = *P.buffer(E.Actual);
  const Buffer &Want = *P.buffer(E.Expected);
  if (Got.Data.size() != Want.Data.size() || Got.size() != Want.size())
    return formatv("{0} has {1} bytes, but {2} has {3}", Got.Name,
                   Got.Data.size() * Got.size(), Want.Name,
                   Want.Data.size() * Want.size());
  unsigned Size = Got.Type.Size;
  for (size_t Index = 0; Index < Got.Data.size(); ++Index) {
    for (size_t At = 0; At < Got.size(); At += Size) {
      unsigned Part = std::min<size_t>(Size, Got.size() - At);
      Cell A = Got.Data[Index].read(At, Part);
      Cell B = Want.Data[Index].read(At, Part);
      if (A.Bits == B.Bits ||
          (E.By != Rule::Exact && closeEnough(E, A.Bits, B.Bits, Size * 8)))
        continue;
      return formatv("{0}{1}[{2}] is {3}{4}, expected {5}", Got.Name,
                     Got.Data.size() > 1 ? "[" + utostr(Index) + "]" : "",
                     At / Size, Got.Type.print(A.Bits),
                     A.Marks & Undefined ? " (undefined)" : "",
                     Got.Type.print(B.Bits));
    }
  }
  return std::nullopt;
}

static void printHex(raw_ostream &OS, StringRef Role, const Buffer &B) {
  OS << "Full Hex representation of " << Role << " Buffer Values:\n";
  for (size_t Index = 0; Index < B.Data.size(); ++Index) {
    OS << (B.Data.size() > 1 ? " - [ " : "[ ");
    ListSeparator Comma;
    for (size_t I = 0; I < B.count(); ++I)
      OS << Comma << format_hex(B.at(Index, I).Bits, 1);
    OS << " ]\n";
  }
}

void dxstep::exec::printFailure(raw_ostream &OS, Pipeline &P,
                                const Expectation &E) {
  OS << "Test failed: " << E.Name << "\nComparison Rule: ";
  if (E.By == Rule::Exact)
    OS << "BufferExact\n";
  else if (E.By == Rule::ULP)
    OS << "BufferFloatULP\nULP: " << E.ULPs << '\n';
  else
    OS << "BufferFloatEpsilon\nEpsilon: " << format("%g", E.Epsilon) << '\n';
  OS << "Expected:\n";
  printYAML(OS, *P.buffer(E.Expected));
  OS << "Got:\n";
  printYAML(OS, *P.buffer(E.Actual));
  printHex(OS, "Expected", *P.buffer(E.Expected));
  printHex(OS, "Actual", *P.buffer(E.Actual));
}
