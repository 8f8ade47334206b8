#include "pipeline/Backend.h"
#include "pipeline/Outputs.h"
#include "upgrade/LoadIR.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassInfo.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace dxstep;

namespace {

/// Takes the passes that LLVM's pipeline builder adds, without running them.
struct Collector : legacy::PassManagerBase {
  std::vector<BackendPass> Passes;
  /// Analyses that hold state and never run.
  std::vector<std::unique_ptr<Pass>> Immutable;

  void add(Pass *P) override;
};

/// Calls a function between two passes, and disturbs no analysis.
class Marker : public ModulePass {
public:
  static char ID;

  explicit Marker(std::function<void(Marker &)> Reached)
      : ModulePass(ID), Reached(std::move(Reached)) {}

  StringRef getPassName() const override { return "dxstep marker"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }
  bool runOnModule(Module &) override {
    Reached(*this);
    return false;
  }

  template <typename Analysis> void recompute(Module &M) {
    if (auto *Live = getAnalysisIfAvailable<Analysis>())
      Live->runOnModule(M);
  }

private:
  std::function<void(Marker &)> Reached;
};

/// Runs a pass that changes nothing, but does not say so. The listing's printer
/// is one: LLVM never runs another pass after it.
class ReadOnly : public ModulePass {
public:
  static char ID;

  explicit ReadOnly(std::unique_ptr<Pass> Inner)
      : ModulePass(ID), Inner(static_cast<ModulePass *>(Inner.release())) {}

  StringRef getPassName() const override { return Inner->getPassName(); }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    Inner->getAnalysisUsage(AU);
    AU.setPreservesAll();
  }
  bool runOnModule(Module &M) override {
    Inner->setResolver(new AnalysisResolver(*getResolver()));
    return Inner->runOnModule(M);
  }

private:
  std::unique_ptr<ModulePass> Inner;
};

char Marker::ID = 0;
char ReadOnly::ID = 0;

} // namespace

static std::string passName(const Pass &P) {
  if (const PassInfo *Info = Pass::lookupPassInfo(P.getPassID()))
    return Info->getPassArgument().str();
  // A pass without a registered name goes by its title.
  return join(to_vector(split(P.getPassName().lower(), ' ')), "-");
}

void Collector::add(Pass *P) {
  if (P->getAsImmutablePass())
    Immutable.emplace_back(P);
  else
    Passes.push_back({{.Pass = passName(*P)}, std::unique_ptr<Pass>(P)});
}

static Collector collect(TargetMachine &Target, raw_pwrite_stream &Out,
                         CodeGenFileType Type) {
  Collector Result;
  if (Target.addPassesToEmitFile(Result, Out, nullptr, Type))
    reportFatalInternalError("the DirectX target cannot write this file type");
  return Result;
}

static auto findPass(std::vector<BackendPass> &Passes, StringRef Name) {
  return find_if(Passes, [&](auto &P) { return P.Info.Pass == Name; });
}

/// LLVM's passes for the outputs that were asked for.
static Collector collectAll(Session &S, raw_pwrite_stream &Container,
                            raw_pwrite_stream &Listing) {
  if (!S.Opts.WantListing)
    return collect(*S.Target, Container, CodeGenFileType::ObjectFile);
  Collector Both = collect(*S.Target, Listing, CodeGenFileType::AssemblyFile);
  if (!S.Opts.WantContainer)
    return Both;
  // The two lists differ only at their ends.
  Collector Object = collect(*S.Target, Container, CodeGenFileType::ObjectFile);
  auto Own =
      std::ranges::mismatch(Object.Passes, Both.Passes, [](auto &A, auto &B) {
        return A.Info.Pass == B.Info.Pass;
      }).in1;
  std::move(Own, Object.Passes.end(), std::back_inserter(Both.Passes));
  Both.Immutable = std::move(Object.Immutable);
  return Both;
}

/// Picks \p Names out of LLVM's list, so that each is set up as it is there.
static Collector collectChosen(ArrayRef<std::string> Names, Session &S,
                               raw_pwrite_stream &Container,
                               raw_pwrite_stream &Listing) {
  // At -O0 the list lacks passes that can be asked for by name.
  CodeGenOptLevel Level = S.Target->getOptLevel();
  S.Target->setOptLevel(CodeGenOptLevel::Default);
  Collector Result;
  for (StringRef Name : Names) {
    Collector All = collect(*S.Target, Container, CodeGenFileType::ObjectFile);
    auto Found = findPass(All.Passes, Name);
    // The printer of the container belongs to the MachineModuleInfo beside it.
    if (Found + 1 == All.Passes.end())
      Result.Immutable = std::move(All.Immutable);
    Result.Passes.push_back(std::move(*Found));
  }
  if (S.Opts.WantListing)
    Result.Passes.insert(
        findPass(Result.Passes, "dxil-embed"),
        std::move(collect(*S.Target, Listing, CodeGenFileType::AssemblyFile)
                      .Passes.back()));
  S.Target->setOptLevel(Level);
  return Result;
}

std::unique_ptr<TargetMachine> dxstep::createTarget(const Triple &T,
                                                    unsigned OptLevel) {
  std::string Unused;
  const Target *DirectX = TargetRegistry::lookupTarget(T, Unused);
  if (!DirectX)
    return nullptr;
  return std::unique_ptr<TargetMachine>(DirectX->createTargetMachine(
      T, "", "", TargetOptions(), std::nullopt, std::nullopt,
      CodeGenOpt::getLevel(static_cast<int>(OptLevel))
          .value_or(CodeGenOptLevel::Default)));
}

std::unique_ptr<TargetMachine> dxstep::createDefaultTarget() {
  return createTarget(Triple(sys::getDefaultTargetTriple()), /*OptLevel=*/2);
}

std::vector<std::string> dxstep::backendPassNames(TargetMachine &Target) {
  raw_null_ostream Nowhere;
  std::vector<std::string> Names;
  for (BackendPass &P :
       collect(Target, Nowhere, CodeGenFileType::ObjectFile).Passes)
    Names.push_back(P.Info.Pass);
  return Names;
}

static void addLayoutStep(std::vector<BackendPass> &Passes, Module &M,
                          const DataLayout &Current) {
  const auto Printer = findPass(Passes, "dxil-assembly-printer");
  if (Printer == Passes.end() || M.getDataLayout() == Current)
    return;
  Passes.insert(
      Printer,
      {{.Pass = "dxstep-data-layout",
        .From = Origin::Dxstep,
        .Description = "Gives the module this LLVM's data layout, as the next "
                       "pass refuses any other. The bitcode is already "
                       "written, with the offsets of the module's own layout."},
       std::make_unique<Marker>(
           [&M, Current](Marker &) { M.setDataLayout(Current); })});
}

/// For IR that enters the back end, as the input or as an edit.
static void warnIfLate(const Module &M, Recorder &Run) {
  if (M.getNamedGlobal("dx.dxil"))
    Run.report({.Level = Severity::Warning,
                .Message = "this IR is from after dxil-embed, so the container "
                           "has the bitcode that was written then"});
  else if (isTranslated(M))
    Run.report({.Level = Severity::Warning,
                .Message = "this IR is from after dxil-translate-metadata, "
                           "so the container's flags, resources and "
                           "signatures may not fit it"});
}

/// LLVM's writer reads an attribute that has a type as a string. Our build
/// lacks the assertion against that, so it would copy memory until a limit.
static void assertWritable(const Module &M) {
  for (const Function &F : M)
    for (AttributeSet Set : F.getAttributes())
      for (Attribute A : Set)
        if (A.isTypeAttribute())
          reportFatalInternalError("LLVM's writer of DXIL cannot write " +
                                   Twine(A.getAsString()));
}

void dxstep::runBackend(Module &M, std::optional<ArrayRef<std::string>> Chosen,
                        Session &S) {
  SmallString<0> Container, Listing;
  raw_svector_ostream ContainerOS(Container), ListingOS(Listing);
  Collector All = Chosen ? collectChosen(*Chosen, S, ContainerOS, ListingOS)
                         : collectAll(S, ContainerOS, ListingOS);
  S.Extra.adjustBackend(All.Passes, M);
  addLayoutStep(All.Passes, M, S.Target->createDataLayout());
  erase_if(All.Passes,
           [&](auto &P) { return S.Edit.isTurnedOff(P.Info.Pass); });

  const bool WritesContainer =
      findPass(All.Passes, "dxil-embed") != All.Passes.end();
  if (WritesContainer)
    warnIfLate(M, S.Run);

  legacy::PassManager Manager;
  Manager.add(
      createTargetTransformInfoWrapperPass(S.Target->getTargetIRAnalysis()));
  Manager.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
  Manager.add(new RuntimeLibraryInfoWrapper(M.getTargetTriple()));
  for (std::unique_ptr<Pass> &P : All.Immutable)
    Manager.add(P.release());

  bool Lowered = false;
  auto End = [&](Marker &Here) {
    S.Run.endStep(M);
    if (!S.Edit.apply(M, Stage::Backend))
      return;
    if (WritesContainer)
      warnIfLate(M, S.Run);
    // Once the operations are lowered, what these two hold is all there is.
    if (!Lowered) {
      Here.recompute<DXILResourceBindingWrapperPass>(M);
      Here.recompute<DXILResourceWrapperPass>(M);
    }
  };
  for (BackendPass &P : All.Passes) {
    bool IsFirst = &P == &All.Passes.front();
    if (S.Observed)
      Manager.add(new Marker([&, IsFirst](Marker &Here) {
        if (!IsFirst)
          End(Here);
        Lowered |= P.Info.Pass == "dxil-op-lower";
        S.Run.beginStep(P.Info);
        S.Extra.beforeBackendPass(P.Info.Pass, M);
        if (P.Info.Pass == "dxil-embed")
          assertWritable(M);
      }));
    if (P.Info.Pass == "dxil-pretty-printer")
      P.Pass = std::make_unique<ReadOnly>(std::move(P.Pass));
    Manager.add(P.Pass.release());
  }
  Manager.run(M);

  // The container is written when the manager finishes, as part of its last
  // pass.
  if (S.Observed && !All.Passes.empty()) {
    S.Run.endStep(M);
    if (S.Edit.apply(M, Stage::Backend) && WritesContainer)
      warnIfLate(M, S.Run);
  }
  if (S.Run.hasError())
    return;
  if (!Container.empty())
    writeOutputs(Container, M.getTargetTriple(), S);
  if (!Listing.empty())
    S.H.writeFile("listing", Listing);
}
