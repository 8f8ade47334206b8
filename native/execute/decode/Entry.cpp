// Finds the compute shader of a module, with its group and wave sizes: in
// function attributes until dxil-translate-metadata, and in metadata after it.

#include "execute/decode/Entry.h"
#include "dxil/Metadata.h"
#include "execute/decode/Decoder.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace dxstep::exec;

using Numbers = EntryPoint::Numbers;

static Numbers readAttribute(const Function &F, StringRef Name) {
  Numbers Out;
  for (StringRef Part : split(F.getFnAttribute(Name).getValueAsString(), ','))
    if (uint32_t N = 0; to_integer(Part, N, 10))
      Out.push_back(N);
  return Out;
}

std::vector<EntryPoint> dxstep::exec::findEntryPoints(const Module &M) {
  std::vector<EntryPoint> Found;
  for (const Function &F : M)
    if (F.getFnAttribute("hlsl.shader").getValueAsString() == "compute")
      Found.push_back({&F, readAttribute(F, "hlsl.numthreads"),
                       readAttribute(F, "hlsl.wavesize")});
  if (Found.empty())
    for (dxstep::EntryRecord Entry : dxstep::readEntryRecords(M))
      if (Entry.function() && !Entry.threads().empty())
        Found.push_back({Entry.function(), Entry.threads(), Entry.waveSize()});
  return Found;
}

Expected<Program> dxstep::exec::decode(const Module &M, StringRef Name) {
  std::vector<EntryPoint> Found = findEntryPoints(M);
  erase_if(Found, [](const EntryPoint &E) { return E.F->isDeclaration(); });
  if (Found.empty())
    return createStringError("there is no compute shader to run, and the "
                             "interpreter runs no other stage");
  if (Found.size() > 1)
    erase_if(Found,
             [&](const EntryPoint &E) { return E.F->getName() != Name; });
  if (Found.empty())
    return createStringError("there are several compute shaders: name one as "
                             "the 'Entry' of the inputs");
  EntryPoint &Entry = Found.front();
  if (Entry.Threads.size() != 3 ||
      any_of(Entry.Threads, [](uint32_t N) { return N == 0 || N > 1024; }) ||
      product_of(Entry.Threads) > 1024)
    return createStringError("numthreads must give 1 to 1024 threads");
  if (!Entry.F->arg_empty())
    return createStringError("the entry function may not have parameters");
  if (M.getDataLayout().getPointerSize() < 4)
    return createStringError("pointers must have at least 32 bits");

  Decoder D(M);
  llvm::copy(Entry.Threads, D.P.Threads.begin());
  Entry.Wave.resize(3);
  D.P.MinWave = Entry.Wave[0];
  D.P.MaxWave = Entry.Wave[1];
  D.P.PreferredWave = Entry.Wave[2];
  if (Error E = D.decodeFrom(*Entry.F))
    return E;
  return std::move(D.P);
}
