// The commands that list LLVM's passes by name.

#include "api/InfoCommand.h"
#include "api/PassNamesCommand.h"
#include "pipeline/Backend.h"
#include "support/Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace dxstep;

static Expected<api::EngineInfo> infoCommand(const api::Empty &, Host &) {
  std::vector<std::string> Backend = backendPassNames(*createDefaultTarget());
  std::vector<std::string> Passes = Backend;
  append_values(Passes, "backend", "default<O0>", "default<O1>", "default<O2>",
                "default<O3>");
#define MODULE_PASS(NAME, ...) Passes.emplace_back(NAME);
#define FUNCTION_PASS(NAME, ...) Passes.emplace_back(NAME);
#include "DirectXPassRegistry.def"

  std::string Printed;
  raw_string_ostream OS(Printed);
  PassBuilder().printPassNames(OS);
  bool Runnable = false;
  for (StringRef Line : split(Printed, '\n')) {
    if (!Line.consume_front("  "))
      Runnable = Line.contains(" passes") && !Line.starts_with("Machine");
    else if (Runnable)
      Passes.emplace_back(Line.starts_with("print<")
                              ? Line.split("><").first.rtrim('>').str() + ">"
                              : Line.split('<').first.str());
  }
  sort(Passes);
  Passes.erase(unique(Passes), Passes.end());
  return api::EngineInfo{
      .LLVM = LLVM_VERSION_STRING, .Backend = Backend, .Passes = Passes};
}

/// Maps the titles that a log's banners hold, class names of the new pass
/// manager and descriptions of the legacy one, to the passes' names.
static Expected<api::PassNamesCommand::Reply>
passNamesCommand(const api::PassNamesRequest &Request, Host &) {
  struct Listener : PassRegistrationListener {
    api::PassNamesCommand::Reply Names;
    void passEnumerate(const PassInfo *Info) override {
      Names[Info->getPassName().str()] = Info->getPassArgument();
    }
  } Legacy;
  Legacy.enumeratePasses();

  std::unique_ptr<TargetMachine> Target = createDefaultTarget();
  PassInstrumentationCallbacks Callbacks;
  PassBuilder Builder(Target.get(), PipelineTuningOptions(), std::nullopt,
                      &Callbacks);
  for (const std::string &Title : Request.Titles)
    if (StringRef Name = Callbacks.getPassNameForClassName(Title);
        !Name.empty())
      Legacy.Names[Title] = Name.str();
  return std::move(Legacy.Names);
}

static const RegisterCommand<api::InfoCommand, infoCommand> Info;
static const RegisterCommand<api::PassNamesCommand, passNamesCommand> PassNames;
