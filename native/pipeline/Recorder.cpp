#include "pipeline/Recorder.h"
#include "api/Run.h"
#include "pipeline/PassNotes.h"
#include "support/Printed.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace dxstep;

/// The host holds the changed lines of every step.
static constexpr size_t MaxMegabytesSent = 256;

void Recorder::record(function_ref<void()> Body) {
  if (!setjmp(Exit))
    Body();
}

void Recorder::stop() { std::longjmp(Exit, 1); }

void Recorder::send(api::TextEventType Type, const Change &Made,
                    std::optional<std::string> Digest) {
  api::PackedEdits Event{{.Type = Type, .Digest = std::move(Digest)}};
  SmallString<0> Inserted;
  for (const Edit &E : Made.Edits) {
    for (StringRef Line : E.Insert) {
      Inserted += Line;
      Inserted += '\n';
    }
    Event.Edits.push_back({E.At, E.Remove, E.Insert.size()});
  }
  BytesSent += Inserted.size();
  if (Made.AsDraft) {
    Event.Draft = api::Draft{.Nodes = Made.AsDraft->Nodes};
    for (const auto &[Part, Nodes] : Made.AsDraft->Reached)
      Event.Draft->Reached[utostr(Part)].assign(Nodes.begin(), Nodes.end());
  }
  H.emitEdits(api::toObject(Event), Inserted);
}

void Recorder::start(StringRef Input) {
  if (Level != Detail::Quiet)
    send(api::TextEventType::Input, Text.update(Input));
}

void Recorder::finish(const Module &M) {
  if (Level == Detail::Quiet)
    send(api::TextEventType::Output, Text.update(printed(M)));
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

void Recorder::becomeTrial(bool WithoutEdit) {
  Level = Detail::Quiet;
  H.emit(api::TrialEvent{.WithoutEdit = WithoutEdit});
}

StringRef dxstep::passOfStep(StringRef Id) {
  return Id.take_front(Id.find_first_of("@#"));
}

bool Recorder::hasRun(StringRef Pass) const {
  return is_contained(map_range(Occurrences.keys(), passOfStep), Pass);
}

void Recorder::beginStep(Step S, StepMarks Marks) {
  StepId = S.Unit.empty() ? S.Pass : S.Pass + "@" + S.Unit;
  if (unsigned Count = ++Occurrences[StepId]; Count > 1)
    StepId += "#" + utostr(Count);
  if (!isShown())
    return;
  PassNote Note = describePass(S.Pass);
  if (S.Description.empty())
    S.Description = Note.Description;

  H.emit(api::BeginEvent{{.Id = StepId,
                          .Pass = S.Pass,
                          .Stage = S.In,
                          .Origin = S.From,
                          .Unit = api::nonEmpty(S.Unit),
                          .UnitName = api::nonEmpty(demangleName(S.Unit)),
                          .Loop = api::nonEmpty(S.Loop),
                          .Resource = Note.Resource,
                          .Required = Marks.Required,
                          .Unused = Marks.Unused,
                          .Description = api::nonEmpty(S.Description),
                          .Note = api::nonEmpty(S.Note)}});
}

void Recorder::end(const Module &M, function_ref<Change()> Update) {
  Change Made;
  if (Level != Detail::Quiet && isShown())
    Made = Only ? Text.update(printed(M)) : Update();
  std::optional<std::string> Digest;
  if (Level == Detail::Checked)
    Digest =
        toHex(MD5::hash(arrayRefFromStringRef(printed(M))), /*LowerCase=*/true);
  if (!Made.Edits.empty())
    Drops.look(M, H);
  if (isShown())
    send(api::TextEventType::End, Made, std::move(Digest));
  if (BytesSent > MaxMegabytesSent << 20)
    report({.Message = "the steps' changes exceed the limit of " +
                       utostr(MaxMegabytesSent) + " MB of text",
            .Limit = true});
  if (HasError)
    stop();
}

void Recorder::endStep(const Module &M) {
  end(M, [&] { return Text.update(M); });
}

void Recorder::endScopedStep(const Module &M, ArrayRef<const Function *> Scope,
                             bool SaysChanged) {
  end(M, [&] { return Text.update(M, Scope, SaysChanged); });
}

void Recorder::report(Diagnostic D) {
  // A note belongs to the diagnostic before it, and shares its fate.
  if (D.Level != Severity::Note)
    DroppedLast = !Extra.filterDiagnostic(D);
  if (DroppedLast)
    return;
  HasError |= D.Level == Severity::Error;
  api::Diagnostic Sent{.Severity = D.Level,
                       .Message = D.Message,
                       .File = D.File,
                       .Line = api::nonZero(D.Line),
                       .Column = api::nonZero(D.Column),
                       .Notes = D.Notes,
                       .Unsupported = D.Unsupported};
  H.emit(api::DiagnosticEvent{{std::move(Sent), D.Limit}});
}

void Recorder::report(Error E) {
  handleAllErrors(
      std::move(E), [&](const DiagnosticError &Own) { report(Own.Diag); },
      [&](const ErrorInfoBase &Other) {
        report({.Message = Other.message()});
      });
}
