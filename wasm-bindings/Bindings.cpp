// The one place where the engine meets JavaScript.

#include "support/Command.h"
#include "support/LimitError.h"
#include "support/Printed.h"
#include "support/Setup.h"
#include "llvm/Support/ScopedPrinter.h"
#include <emscripten/bind.h>
#include <unistd.h>

using namespace llvm;
using emscripten::val;

namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(HostObject);

class JSHost : public dxstep::Host {
public:
  explicit JSHost(val Object) : Object(std::move(Object)) {}

  std::optional<std::string> readFile(StringRef Path) override {
    val Bytes = Object.call<val>("readFile", Path.str());
    if (Bytes.isUndefined())
      return std::nullopt;
    return Bytes.as<std::string>();
  }

  std::optional<std::string> findFile(StringRef Path, bool AnyCase) override {
    val Name = Object.call<val>("findFile", Path.str(), AnyCase);
    if (Name.isUndefined())
      return std::nullopt;
    return Name.as<std::string>();
  }

  void writeFile(StringRef Name, StringRef Bytes) override {
    Object.call<void>("writeFile", Name.str(), view(Bytes));
  }

  void emit(json::Value Event) override {
    outs().flush();
    Object.call<void>("emit", view(dxstep::printed(Event)));
  }

  void emitEdits(json::Object Event, StringRef Text) override {
    outs().flush();
    Object.call<void>("emit",
                      view(dxstep::printed(json::Value(std::move(Event)))),
                      view(Text));
  }

  void restartAfter(StringRef Command, const json::Value &Requests) override {
    Object.call<void>("restartAfter", Command.str(), to_string(Requests));
  }

private:
  static val view(StringRef Bytes) {
    return val(
        emscripten::typed_memory_view(Bytes.size(), Bytes.bytes_begin()));
  }

  val Object;
};

} // namespace

/// Returns an Ending (protocol.ts) as JSON.
static std::string run(const std::string &Name, const std::string &Request,
                       const HostObject &Object) {
  JSHost H(Object);
  dxstep::CommandResult Result = dxstep::runCommand(Name, Request, H);
  outs().flush();
  json::Object Ending{{"status", Result ? "ok" : "error"}};
  if (Result.errorIsA<dxstep::LimitError>())
    Ending["status"] = "limit";
  if (Result)
    Ending["value"] = std::move(*Result);
  else
    Ending["message"] = dxstep::api::encode(toString(Result.takeError()));
  return dxstep::printed(json::Value(std::move(Ending)));
}

/// Embind registers each kind of call when it is first made, and notes that in
/// the engine's memory. Unless the first image has the notes, every command
/// would register them again, for good. \p Idle does nothing.
static void initialize(const HostObject &Idle) {
  dxstep::initializeLLVM();
  JSHost H(Idle);
  H.readFile("");
  H.findFile("", /*AnyCase=*/false);
  H.writeFile("", "");
  H.emit(nullptr);
  H.emitEdits({}, "");
  H.restartAfter("", nullptr);
}

static uintptr_t heapEnd() { return reinterpret_cast<uintptr_t>(sbrk(0)); }

EMSCRIPTEN_BINDINGS(dxstep) {
  emscripten::register_type<HostObject>(
      "{ readFile(path: string): Uint8Array | undefined; "
      "findFile(path: string, anyCase: boolean): string | undefined; "
      "writeFile(name: string, bytes: Uint8Array): void; "
      "emit(json: Uint8Array, text?: Uint8Array): void; "
      "restartAfter(command: string, requests: string): void }");
  emscripten::function("initialize", &initialize);
  emscripten::function("heapEnd", &heapEnd);
  emscripten::function("run", &run);
}
