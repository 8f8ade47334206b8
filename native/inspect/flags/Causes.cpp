// Places each cause: its lines in the IR and the source, and its call path,
// which runs through calls that are still there and calls that were inlined.

#include "inspect/flags/Causes.h"
#include "dxil/Operands.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

CauseWriter::CauseWriter(const StepView &View, const DeclarationIndex &Declared,
                         std::vector<Cause> Found)
    : View(View), Declared(Declared), Causes(std::move(Found)) {
  for (const Cause &C : Causes)
    Union.add(C.Of);

  // The roots are the functions that nothing calls, entry points first.
  std::vector<const Function *> Queue;
  for (const Function &F : View.M)
    if (!F.isDeclaration() && callsOf(F).empty())
      Queue.push_back(&F);
  std::ranges::stable_partition(Queue, [](const Function *F) {
    return F->hasFnAttribute("hlsl.shader");
  });
  for (size_t Next = 0; Next < Queue.size(); ++Next)
    for (const Instruction &I : instructions(Queue[Next]))
      if (const auto *Call = dyn_cast<CallInst>(&I))
        if (const Function *Callee = Call->getCalledFunction())
          if (ReachedBy.try_emplace(Callee, Call).second)
            Queue.push_back(Callee);
}

MapVector<const Function *, FlagMasks> CauseWriter::functionMasks() const {
  FlagMasks Everywhere;
  for (const Cause &C : Causes)
    if (!C.I)
      Everywhere.add(C.Of);
  MapVector<const Function *, FlagMasks> Masks;
  std::vector<const Function *> Grown;
  for (const Function &F : View.M) {
    if (!F.isDeclaration()) {
      Masks[&F] = Everywhere;
      Grown.push_back(&F);
    }
  }
  for (const Cause &C : Causes)
    if (C.I)
      Masks[C.I->getFunction()].add(C.Of);

  while (!Grown.empty()) {
    const Function *Callee = Grown.back();
    Grown.pop_back();
    for (const CallInst *Call : callsOf(*Callee)) {
      FlagMasks &Caller = Masks[Call->getFunction()];
      FlagMasks Before = Caller;
      if ((Caller |= Masks.lookup(Callee)) != Before)
        Grown.push_back(Call->getFunction());
    }
  }
  return Masks;
}

static std::string sourceName(const Function &F) {
  std::string Name = F.getName().str();
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Name.c_str()) || !Demangler.isFunction())
    return Name;
  std::unique_ptr<char, decltype(&free)> Plain(
      Demangler.getFunctionName(nullptr, nullptr), free);
  return Plain.get();
}

std::vector<api::CallFrame> CauseWriter::findPath(const Instruction &I) const {
  std::vector<api::CallFrame> Path;
  std::string Inner;
  for (const Instruction *At = &I; At;
       At = ReachedBy.lookup(At->getFunction())) {
    ArrayRef<SourceFrame> Frames = View.Text->frames(*At);
    for (const SourceFrame &Frame : Frames) {
      Inner = Frame.Function;
      Path.push_back({.Function = Inner,
                      .File = Frame.Place.File,
                      .Line = Frame.Place.Line});
    }
    // Clang wraps an entry point in a function of the same name.
    if (std::string Name = Frames.empty() ? sourceName(*At->getFunction()) : "";
        Frames.empty() && Name != Inner) {
      Inner = Name;
      Path.push_back({.Function = Inner});
    }
  }
  std::ranges::reverse(Path);
  return Path;
}

api::FlagCause CauseWriter::describe(const Cause &C) {
  api::FlagCause Result{.Text = C.Text, .Kind = C.From, .Step = View.Index};
  const Instruction *At = C.I;
  if (C.R) {
    Result.Resource = C.R->Name;
    api::Declared Place = locateDeclaration(Declared, C.R->Name);
    Result.File = Place.File;
    Result.Line = Place.Line;
    if (Place.Line)
      return Result;
    if (!At && !C.R->Creations.empty())
      At = C.R->Creations.front();
  }
  if (!At)
    return Result;

  WantsSource = true;
  Result.Path = findPath(*At);
  for (const api::CallFrame &Frame : Result.Path) {
    if (Frame.File) {
      Result.File = Frame.File;
      Result.Line = Frame.Line;
    }
  }
  return Result;
}

std::vector<api::FlagCause> CauseWriter::write(Flag F) {
  std::vector<api::FlagCause> Written;
  StringMap<size_t> Places;
  for (const Cause &C : Causes) {
    if (C.Of != F)
      continue;
    api::FlagCause Entry = describe(C);
    auto [Place, IsNew] = Places.try_emplace(
        formatv("{0}", api::encode(Entry)).str(), Written.size());
    if (IsNew)
      Written.push_back(std::move(Entry));
    std::vector<api::Number> &Lines = Written[Place->second].IRLines;
    if (C.I)
      Lines.push_back(View.Text->irLine(*C.I));
    else if (C.R)
      for (const CallInst *Creation : C.R->Creations)
        Lines.push_back(View.Text->irLine(*Creation));
  }
  return Written;
}
