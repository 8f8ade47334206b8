// Finds a module's shaders, with their sizes and signatures: on the function
// until dxil-translate-metadata, and in metadata after it.

#include "execute/decode/Entry.h"
#include "dxil/Metadata.h"
#include "execute/decode/Decoder.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxstep::exec {

using Numbers = EntryPoint::Numbers;

static Numbers readAttribute(const Function &F, StringRef Name) {
  Numbers Out;
  for (StringRef Part : split(F.getFnAttribute(Name).getValueAsString(), ','))
    if (uint32_t N = 0; to_integer(Part, N, 10))
      Out.push_back(N);
  return Out;
}

std::vector<EntryPoint> findEntryPoints(const Module &M) {
  static constexpr std::pair<Triple::EnvironmentType, ShaderStage> Stages[] = {
      {Triple::Compute, ShaderStage::Compute},
      {Triple::Pixel, ShaderStage::Pixel},
      {Triple::Vertex, ShaderStage::Vertex}};
  std::vector<EntryPoint> Found;
  for (auto [Kind, Stage] : Stages)
    for (const Function &F : M)
      if (stageOf(F) == Kind)
        Found.push_back({&F, Stage, readAttribute(F, "hlsl.numthreads"),
                         readAttribute(F, "hlsl.wavesize")});
  if (Found.empty())
    for (auto [Kind, Stage] : Stages)
      for (EntryRecord Entry : readEntryRecords(M))
        if (Entry.function() &&
            Entry.stage(readTarget(M).ShaderProfile) == Kind)
          Found.push_back(
              {Entry.function(), Stage, Entry.threads(), Entry.waveSize()});
  erase_if(Found, [](const EntryPoint &E) { return E.F->isDeclaration(); });
  return Found;
}

static Error readInterface(const Function &F, Program &Into) {
  constexpr uint64_t ForceEarlyDepthStencil = 8;
  const Metadata *Node = F.getMetadata(PendingSignatures);
  Into.EarlyDepth = F.hasFnAttribute(EarlyDepthStencilAttribute);
  for (EntryRecord Entry : readEntryRecords(*F.getParent())) {
    if (Entry.function() != &F)
      continue;
    Node = Entry.signatures() ? Entry.signatures() : Node;
    Into.EarlyDepth |= (Entry.flags() & ForceEarlyDepthStencil) != 0;
  }
  Expected<Signatures> Read = readSignatures(Node);
  if (!Read)
    return Read.takeError();
  Into.Inputs = Ports(std::move(Read->Inputs));
  Into.Outputs = Ports(std::move(Read->Outputs));
  return Error::success();
}

Expected<Program> decode(const EntryPoint &Entry, const EntryPoint &Described,
                         bool Traced) {
  const Module &M = *Entry.F->getParent();
  const bool Computes = Entry.Stage == ShaderStage::Compute;
  if (Computes &&
      (Entry.Threads.size() != 3 ||
       any_of(Entry.Threads, [](uint32_t N) { return N == 0 || N > 1024; }) ||
       product_of(Entry.Threads) > 1024))
    return createStringError("numthreads must give 1 to 1024 threads");
  if (!Entry.F->arg_empty())
    return createStringError("the entry function may not have parameters");
  if (M.getDataLayout().getPointerSize() < 4)
    return createStringError("pointers must have at least 32 bits");

  Decoder D(M);
  D.Traced = Traced;
  D.P.Stage = Entry.Stage;
  if (Computes) {
    llvm::copy(Entry.Threads, D.P.Threads.begin());
    Numbers Wave = Entry.Wave;
    Wave.resize(3);
    D.P.MinWave = Wave[0];
    D.P.MaxWave = Wave[1];
    D.P.PreferredWave = Wave[2];
  } else {
    // To the race detector, each wave is a group.
    D.P.Threads = {128, 1, 1};
    if (Error E = readInterface(*Described.F, D.P))
      return E;
    D.P.FirstOutput = D.P.Inputs.Size;
    D.fresh(D.P.Inputs.Size + D.P.Outputs.Size);
  }
  if (Error E = D.decodeFrom(*Entry.F))
    return E;
  return std::move(D.P);
}

} // namespace dxstep::exec
