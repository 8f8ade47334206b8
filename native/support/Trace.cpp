#include "support/Trace.h"
#include "support/Command.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;
using namespace dxstep;

char DiagnosticError::ID = 0;

void DiagnosticError::log(raw_ostream &OS) const {
  if (!Diag.File.empty())
    OS << Diag.File << ':';
  if (Diag.Line)
    OS << Diag.Line << ':' << Diag.Column << ':';
  OS << (Diag.File.empty() && !Diag.Line ? "" : " ") << Diag.Message;
}

std::error_code DiagnosticError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

json::Value dxstep::toJSON(const Diagnostic &D) {
  static constexpr StringLiteral Levels[] = {"error", "warning", "note"};
  auto Place = [](unsigned N) { return N ? json::Value(N) : nullptr; };
  json::Object Result{{"severity", Levels[to_underlying(D.Level)]},
                      {"message", jsonText(D.Message)},
                      {"file", jsonText(D.File)},
                      {"line", Place(D.Line)},
                      {"column", Place(D.Column)},
                      {"notes", json::Array(map_range(D.Notes, jsonText))}};
  if (D.Unsupported)
    Result["unsupported"] = true;
  if (D.Limit)
    Result["limit"] = true;
  return Result;
}

/// The source's name for a mangled function, without its parameters.
static std::string demangleName(const std::string &Symbol) {
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Symbol.c_str()) || !Demangler.isFunction())
    return "";
  std::unique_ptr<char, decltype(&std::free)> Name(
      Demangler.getFunctionName(nullptr, nullptr), std::free);
  StringRef Short = Name.get();
  Short.consume_front("hlsl::");
  return Short.str();
}

json::Value dxstep::toJSON(const Step &S) {
  static constexpr StringLiteral Stages[] = {"frontend", "upgrade", "optimizer",
                                             "backend"};
  json::Object Result{{"pass", jsonText(S.Pass)},
                      {"stage", Stages[to_underlying(S.In)]},
                      {"origin", S.From == Origin::LLVM ? "llvm" : "dxstep"}};
  auto AddIfSet = [&](StringLiteral Key, StringRef Text) {
    if (!Text.empty())
      Result[Key] = jsonText(Text);
  };
  AddIfSet("unit", S.Unit);
  AddIfSet("unitName", demangleName(S.Unit));
  AddIfSet("loop", S.Loop);
  AddIfSet("description", S.Description);
  AddIfSet("note", S.Note);
  return Result;
}
