#include "pipeline/Recorder.h"
#include "pipeline/PassNotes.h"
#include "support/Command.h"
#include "support/Printed.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxstep;

/// The host holds the changed lines of every step.
static constexpr size_t MaxMegabytesSent = 256;

void Recorder::record(function_ref<void()> Body) {
  if (!setjmp(Exit))
    Body();
}

void Recorder::stop() { std::longjmp(Exit, 1); }

void Recorder::send(StringRef Type, const Change &Made) {
  json::Array Edits;
  SmallString<0> Inserted;
  for (const Edit &E : Made.Edits) {
    for (StringRef Line : E.Insert) {
      Inserted += Line;
      Inserted += '\n';
    }
    Edits.push_back(json::Array{E.At, E.Remove, E.Insert.size()});
  }
  BytesSent += Inserted.size();
  json::Object Event{{"type", Type}, {"edits", std::move(Edits)}};
  if (Made.AsDraft) {
    json::Object Reached;
    for (const auto &[Part, Nodes] : Made.AsDraft->Reached)
      Reached[utostr(Part)] = json::Array(Nodes);
    Event["draft"] = json::Object{{"nodes", Made.AsDraft->Nodes},
                                  {"reached", std::move(Reached)}};
  }
  H.emitEdits(std::move(Event), Inserted);
}

void Recorder::start(StringRef Input) {
  if (!Quiet)
    send("input", Text.update(Input));
}

void Recorder::finish(const Module &M) {
  if (Quiet)
    send("output", Text.update(printed(M)));
}

void Recorder::beginStep(Step S) {
  StepId = S.Unit.empty() ? S.Pass : S.Pass + "@" + S.Unit;
  if (unsigned Count = ++Occurrences[StepId]; Count > 1)
    StepId += "#" + utostr(Count);
  PassNote Note = describePass(S.Pass);
  if (S.Description.empty())
    S.Description = Note.Description;

  json::Value Fields = toJSON(S);
  (*Fields.getAsObject())["id"] = jsonText(StepId);
  (*Fields.getAsObject())["resource"] = Note.Resource;
  H.emit(json::Object{{"type", "begin"}, {"step", std::move(Fields)}});
}

void Recorder::end(const Change &Made) {
  send("end", Made);
  if (BytesSent > MaxMegabytesSent << 20)
    report({.Message = "the steps' changes exceed the limit of " +
                       utostr(MaxMegabytesSent) + " MB of text",
            .Limit = true});
  if (HasError)
    stop();
}

void Recorder::endStep(const Module &M) {
  end(Quiet ? Change() : Text.update(M));
}

void Recorder::endScopedStep(const Module &M, ArrayRef<const Function *> Scope,
                             bool SaysChanged) {
  end(Quiet ? Change() : Text.update(M, Scope, SaysChanged));
}

void Recorder::report(Diagnostic D) {
  // A note belongs to the diagnostic before it, and shares its fate.
  if (D.Level != Severity::Note)
    DroppedLast = !Extra.filterDiagnostic(D);
  if (DroppedLast)
    return;
  HasError |= D.Level == Severity::Error;
  H.emit(json::Object{{"type", "diagnostic"}, {"diagnostic", D}});
}

void Recorder::report(Error E) {
  handleAllErrors(
      std::move(E), [&](const DiagnosticError &Own) { report(Own.Diag); },
      [&](const ErrorInfoBase &Other) {
        report({.Message = Other.message()});
      });
}
