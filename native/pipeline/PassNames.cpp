// The commands that list LLVM's passes by name.

#include "pipeline/Backend.h"
#include "support/Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace dxstep;

static CommandResult infoCommand(const json::Object &, Host &) {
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
  return json::Object{
      {"llvm", LLVM_VERSION_STRING}, {"backend", Backend}, {"passes", Passes}};
}

/// Maps the "titles" that a log's banners hold, class names of the new pass
/// manager and descriptions of the legacy one, to the passes' names.
static CommandResult passNamesCommand(const json::Object &Request, Host &) {
  struct Listener : PassRegistrationListener {
    json::Object Names;
    void passEnumerate(const PassInfo *Info) override {
      Names[Info->getPassName()] = Info->getPassArgument();
    }
  } Legacy;
  Legacy.enumeratePasses();

  std::unique_ptr<TargetMachine> Target = createDefaultTarget();
  PassInstrumentationCallbacks Callbacks;
  PassBuilder Builder(Target.get(), PipelineTuningOptions(), std::nullopt,
                      &Callbacks);
  for (const std::string &Title : getStrings(Request, "titles"))
    if (StringRef Name = Callbacks.getPassNameForClassName(Title);
        !Name.empty())
      Legacy.Names[Title] = Name.str();
  return std::move(Legacy.Names);
}

static const RegisterCommand Info("info", infoCommand);
static const RegisterCommand PassNames("passNames", passNamesCommand);
