// The command "compile": one run, from the user's file to the last pass.

#include "api/CompileCommand.h"
#include "driver/DescribeOptions.h"
#include "driver/Preamble.h"
#include "driver/ResolveOptions.h"
#include "extensions/Extensions.h"
#include "frontend/EntryPoints.h"
#include "frontend/Frontend.h"
#include "input/Profile.h"
#include "pipeline/Backend.h"
#include "pipeline/LLVMDiagnostics.h"
#include "pipeline/Optimizer.h"
#include "pipeline/PassList.h"
#include "pipeline/Unused.h"
#include "support/Command.h"
#include "support/Printed.h"
#include "upgrade/LoadIR.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace dxstep;

/// As llc's.
static constexpr unsigned DefaultLevelForIR = 2;

static void sendOptions(const Options &Opts, StringRef Triple, unsigned Level,
                        Host &H) {
  H.emit(api::OptionsEvent{.LLVM = LLVM_VERSION_STRING,
                           .StockOnly = Opts.Stock,
                           .Repair = Opts.Repair,
                           .Options = describeOptions(Opts, Triple, Level)});
}

/// Reads Clang's options. What its driver refuses is wrong usage.
static Expected<std::unique_ptr<Frontend>>
createFrontend(const Options &Opts, Host &H, Hooks &Extra, Recorder &Run) {
  auto Refusals = std::make_shared<std::vector<std::string>>();
  std::unique_ptr<Frontend> Clang =
      Frontend::create(Opts, H, Extra, [&Run, Refusals](Diagnostic D) {
        if (D.Level == Severity::Error && Run.stepId().empty())
          Refusals->push_back(D.Message);
        Run.report(std::move(D));
      });
  if (!Clang)
    return createStringError(Refusals->empty()
                                 ? "these options ask for no compilation"
                                 : join(*Refusals, "\n"));
  return Clang;
}

static std::unique_ptr<Module> readHLSL(Frontend &Clang, const Preamble *Ready,
                                        bool MayDrop, LLVMContext &Context,
                                        Session &S) {
  S.Run.beginStep({.Pass = "clang-codegen", .In = Stage::Frontend});
  if (Ready)
    for (const Diagnostic &Earlier : Ready->Said)
      S.Run.report(Earlier);
  if (MayDrop)
    Clang.allowDelay();
  std::unique_ptr<Module> M = Clang.generateIR(Context);
  if (!M) {
    if (!S.Run.hasError())
      S.Run.report({.Message = "Clang made no IR of " + S.Opts.File});
    S.Run.stop();
  }
  // Many of Clang's tests have a stage and no entry point, and end before that
  // matters.
  bool EndsEarly = S.Opts.Passes
                       ? !StringRef(*S.Opts.Passes).contains("backend")
                       : !Clang.runsPasses();
  if (!EndsEarly || !S.Opts.Entry.empty())
    if (std::optional<Diagnostic> Fault = checkEntryPoint(*M, S.Opts))
      S.Run.report(std::move(*Fault));
  if (MayDrop && (dropUnused(*M) || Clang.wasDelayed()))
    S.Run.becomeTrial(/*WithoutEdit=*/false);
  S.Run.endStep(*M);
  return M;
}

static std::string chooseTriple(StringRef Written, Options &Opts) {
  if (std::optional<Triple> Given = parseProfile(Opts.Profile))
    return Given->str();
  if (!Opts.Triple.empty())
    return Triple::normalize(Opts.Triple);
  std::string Chosen =
      Written.empty() ? sys::getDefaultTargetTriple() : Written.str();
  erase_if(Opts.Inferred, [](auto &I) {
    return StringRef(I.Option).starts_with("-mtriple=");
  });
  Opts.Inferred.push_back(
      {"-mtriple=" + Chosen, Written.empty()
                                 ? "the default, as the module names no triple"
                                 : "the module's triple"});
  return Chosen;
}

static std::unique_ptr<Module> readIR(Options &Opts, bool TrackLines,
                                      LLVMContext &Context, Recorder &Run) {
  Expected<LoadedIR> Loaded = loadIR(
      MemoryBufferRef(Opts.Source, Opts.File), Context,
      {.Upgrade = Opts.Upgrade ? UpgradeMode::Always : UpgradeMode::Never,
       .ChooseTriple = [&](StringRef T) { return chooseTriple(T, Opts); },
       .TrackLines = TrackLines,
       // LLVM's tests of single passes call intrinsics that do not exist.
       .CheckIntrinsics =
           StringRef(Opts.Passes.value_or("backend")).contains("backend"),
       .CheckPlaceholders = true,
       .MayBeFinished = !Opts.Passes});
  if (!Loaded) {
    Run.report(Loaded.takeError());
    Run.stop();
  }
  for (Diagnostic &Warning : Loaded->Warnings)
    Run.report(std::move(Warning));
  if (Loaded->IsFinished) {
    Opts.Lang = Language::Container;
    Run.beginStep({.Pass = "dxstep-disassemble",
                   .From = Origin::Dxstep,
                   .Description =
                       "This is finished DXIL, so no pass runs on it. It is "
                       "printed by this LLVM, so pointers are opaque."});
    Run.endStep(*Loaded->M);
  } else if (Loaded->UpgradeNote.empty()) {
    Run.start(printed(*Loaded->M));
  } else {
    Run.start(Loaded->Before);
    Run.beginStep({.Pass = "dxstep-upgrade",
                   .In = Stage::Upgrade,
                   .From = Origin::Dxstep,
                   .Note = Loaded->UpgradeNote});
    Run.endStep(*Loaded->M);
  }
  return std::move(Loaded->M);
}

static void runStretch(const Stretch &Next, StringRef ClangPipeline, Module &M,
                       Frontend *Clang, Session &S) {
  if (Next.Runs == Stretch::Kind::Optimizer) {
    if (Clang && Next.Passes.front() == ClangPipeline)
      runClangOptimizer(M, *Clang, S);
    else
      runPasses(M, Next.Passes, S);
  } else if (!S.Target) {
    S.Run.report({.Message = "the triple " + M.getTargetTriple().str() +
                             " is not DirectX's",
                  .Notes = {"give a profile, such as -T cs_6_6"}});
    S.Run.stop();
  } else if (Next.Runs == Stretch::Kind::WholeBackend) {
    runBackend(M, std::nullopt, S);
  } else {
    runBackend(M, Next.Passes, S);
  }
}

/// Leaves the options of the run that the edit was made in.
static void dropEdit(Options &Opts) {
  erase(Opts.Skip, passOfStep(Opts.ContinueAfter));
  Opts.ContinueAfter.clear();
}

static void warnOfPassesStillOn(const Options &Opts, Recorder &Run) {
  for (const std::string &Pass : Opts.Skip)
    if (Run.hasRun(Pass))
      Run.report(
          {.Level = Severity::Warning,
           .Message =
               Pass + (Pass == passOfStep(Opts.ContinueAfter)
                           ? " still runs up to the edit, which follows it"
                           : " cannot be turned off, because the pipeline "
                             "requires it")});
}

static Expected<std::nullptr_t>
compileCommand(const api::CompileRequest &Request, Host &H) {
  Expected<Options> Opts = resolveOptions(Request.File, Request.Args, H);
  if (!Opts)
    return Opts.takeError();
  const bool IsHLSL = Opts->Lang == Language::HLSL;
  Preamble *Ready =
      Request.Cold ? nullptr
                   : findPreamble(*Opts, Request.Extended, Request.Located, H);
  std::optional<Triple> Given = parseProfile(Opts->Profile);
  std::string TripleName = Given ? Given->str() : Opts->Triple;
  sendOptions(*Opts, TripleName, Opts->OptLevel.value_or(DefaultLevelForIR), H);
  if (Error E = checkPassNames(Opts->Skip))
    return E;

  std::unique_ptr<Hooks> Extra =
      Ready ? std::move(Ready->Extra) : createRunHooks(Request.Extended, H);
  Recorder Run(H, *Extra,
               Request.Quiet     ? Detail::Quiet
               : Request.Checked ? Detail::Checked
                                 : Detail::Full);
  if (Request.Only)
    Run.showOnly(*Request.Only);
  const bool MayBeTrial = Request.Trial && !Opts->Stock;
  if (MayBeTrial && !Opts->ContinueAfter.empty()) {
    dropEdit(*Opts);
    Run.becomeTrial(/*WithoutEdit=*/true);
  }
  for (const std::string &Caveat : Opts->Caveats)
    Run.report({.Level = Severity::Warning, .Message = Caveat});
  std::unique_ptr<Frontend> Clang;
  if (Ready) {
    Clang = std::move(Ready->Clang);
    Ready->Report = [&](Diagnostic D) { Run.report(std::move(D)); };
  } else if (IsHLSL) {
    if (Error E = createFrontend(*Opts, H, *Extra, Run).moveInto(Clang))
      return E;
  }
  if (Clang && Request.Located)
    Clang->trackLines();

  unsigned Level =
      Clang ? Clang->optLevel() : Opts->OptLevel.value_or(DefaultLevelForIR);
  std::string ClangPipeline = "default<O" + utostr(Level) + ">";
  Expected<std::vector<Stretch>> Stretches = parsePassList(
      Opts->Passes.value_or(!Clang                ? "backend"
                            : Clang->runsPasses() ? ClangPipeline + ",backend"
                                                  : ""));
  if (!Stretches)
    return Stretches.takeError();
  sendOptions(*Opts, TripleName, Level, H);

  // A stopped run leaves analyses that point into these, so they are not freed.
  auto &Context = Ready ? Ready->Context : *new LLVMContext;
  auto &Edit =
      *new Continuation(*Opts, H, Run, Request.Located, Request.Extended);
  Session S{*Opts, H, *Extra, Run, Edit, !Request.Unobserved, nullptr};
  forwardDiagnostics(Context, Run);
  Run.record([&] {
    Module &M = *(Clang ? readHLSL(*Clang, Ready, MayBeTrial, Context, S)
                        : readIR(*Opts, Request.Located, Context, Run))
                     .release();
    sendOptions(*Opts, M.getTargetTriple().str(), Level, H);
    Edit.apply(M, Clang ? Stage::Frontend : Stage::Upgrade);
    if (Opts->Lang == Language::Container)
      Stretches->clear();
    Edit.watch(M, [&](Observer &Steps) { Extra->afterFrontend(M, Steps); });
    S.Target = createTarget(M.getTargetTriple(), Level);
    for (const Stretch &Next : *Stretches)
      runStretch(Next, ClangPipeline, M, Clang.get(), S);
    Edit.checkReached();
    Run.finish(M);
  });
  warnOfPassesStillOn(*Opts, Run);
  // Clang may have been abandoned in the middle of its work.
  BuryPointer(std::move(Clang));
  return nullptr;
}

static const RegisterCommand<api::CompileCommand, compileCommand> Registration;
