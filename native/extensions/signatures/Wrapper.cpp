// Clang compiles the user's entry point as an ordinary function. Once it has
// parsed the file, it is given a wrapper to parse, in HLSL:
//
//   float main(float2 uv : UV) : SV_Target;
//
//   [shader("pixel")] void main() {
//     float2 p0; p0[0] = load(0, 0, 0); p0[1] = load(0, 0, 1);
//     float result = ::main(p0);
//     store(0, 0, 0, result);
//   }
//
// So the layout of structs and matrices, and `out` and `inout`, stay Clang's.

#include "extensions/signatures/Wrapper.h"
#include "extensions/language/Tokens.h"
#include "extensions/signatures/Plan.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Sema/SemaHLSL.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace llvm;
using dxil::ElementType;

namespace dxstep {

constexpr llvm::StringLiteral EndMarker = "__dxstep_end_of_source";
constexpr llvm::StringLiteral WrapperNamespace = "dxstep_entry";

/// DXIL moves a signed integer as it does an unsigned one.
static StringRef carrier(ElementType Type) {
  switch (Type) {
  case ElementType::F16:
    return "half";
  case ElementType::F32:
    return "float";
  case ElementType::I16:
  case ElementType::U16:
    return "uint16_t";
  default:
    return "uint";
  }
}

static std::string declarePlaceholders(const LangOptions &Language) {
  std::string Text = formatv("uint system_value(uint) __asm(\"{0}\");",
                             SystemValuePlaceholder);
  SmallVector<StringRef> Types = {"float", "uint"};
  if (Language.NativeHalfType)
    Types.append({"half", "uint16_t"});
  for (StringRef Type : Types)
    Text += formatv("{0} load_{0}(uint, uint, uint) __asm(\"{1}{0}\");"
                    "void store_{0}(uint, uint, uint, {0}) __asm(\"{2}{0}\");",
                    Type, LoadPlaceholder, StorePlaceholder);
  return Text;
}

static std::string readComponent(const Component &C, bool IsCompute) {
  if (!C.ReadBy)
    return formatv("load_{0}({1}, {2}, {3})", carrier(C.Type), C.Element, C.Row,
                   C.Column);
  if (!C.ReadBy->hasOpcode())
    return "0";
  const bool IsVector =
      C.ReadBy->Type == Demand::UInts || C.ReadBy->Type == Demand::Location;
  if (IsCompute)
    return IsVector ? formatv("{0}[{1}]", C.ReadBy->Name, C.Column).str()
                    : C.ReadBy->Name.str();
  const uint32_t Opcode = C.ReadBy->Opcode;
  if (!IsVector)
    return formatv("system_value({0})", Opcode);
  return formatv("::hlsl::__dxstep::operation<{0}>({1}, {2})",
                 C.ReadBy->Type == Demand::Location ? "float" : "uint", Opcode,
                 C.Column);
}

/// Parameters named after the thread IDs among \p Reads, which Clang reads.
static std::string declareThreadIDs(ArrayRef<Component> Reads) {
  SmallVector<std::string> Parameters;
  for (const SystemValue &Value : systemValues())
    if (any_of(Reads, [&](const Component &C) { return C.ReadBy == &Value; }))
      Parameters.push_back(
          formatv("{0} {1} : {1}",
                  Value.Type == Demand::UInts ? "uint3" : "uint", Value.Name));
  return join(Parameters, ", ");
}

namespace {

class EntryWrapper : public SemaConsumer {
public:
  EntryWrapper(Markup &Marks, std::vector<WrappedEntry> &Entries,
               Planner FillPlan)
      : Marks(Marks), Entries(Entries), FillPlan(FillPlan) {}

  void InitializeSema(Sema &Actions) override {
    S = &Actions;
    const TargetInfo &Target = S->getASTContext().getTargetInfo();
    Profile = Target.getTriple().getEnvironment();
    EntryName = Target.getTargetOpts().HLSLEntry;
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (auto *Named = dyn_cast<NamedDecl>(D); Named && Named->getIdentifier())
        handle(*Named);
    return true;
  }

private:
  void concealEntry(bool Conceal) {
    S->getASTContext().getTargetInfo().getTargetOpts().HLSLEntry =
        Conceal && Marks.wraps(Profile) ? EndMarker.str() : EntryName;
  }

  void handle(NamedDecl &D) {
    auto *Scope = dyn_cast<NamespaceDecl>(&D);
    if (D.getName() == EndMarker)
      enterWrappers();
    else if (Scope && D.getName() == WrapperNamespace)
      copyAttributes(*Scope);
    else if (auto *Function = dyn_cast<FunctionDecl>(&D))
      collect(*Function);
    else if (Scope && !S->getSourceManager().isInSystemHeader(D.getLocation()))
      for (Decl *Inner : Scope->decls())
        HandleTopLevelDecl(DeclGroupRef(Inner));
  }

  void collect(FunctionDecl &Function) {
    Marks.takeFrom(Function);
    if (!Function.isThisDeclarationADefinition())
      return;
    Defined.push_back(&Function);
    auto Marked = Marks.Stages.find(Function.getLocation());
    bool IsMarked = Marked != Marks.Stages.end();
    if (Profile == Triple::Library && IsMarked) {
      Users.insert({Function.getName(), {&Function, Marked->second}});
    } else if (Marks.wraps(Profile) && Function.getName() == EntryName) {
      if (IsMarked && Marked->second != Profile)
        S->Diag(Function.getLocation(),
                diag::err_hlsl_entry_shader_attr_mismatch)
            << "'shader'";
      // This applies -rootsig-define, and marks the function as an entry point.
      concealEntry(false);
      S->HLSL().ActOnTopLevelFunction(&Function);
      concealEntry(true);
      Function.dropAttr<HLSLShaderAttr>();
      Users.insert({Function.getName(), {&Function, Profile}});
    } else if (Profile != Triple::Library && Function.getName() != EntryName) {
      // Only -E chooses the entry point, whatever else is marked as one.
      Function.dropAttr<HLSLShaderAttr>();
    }
  }

  void enterWrappers() {
    concealEntry(false);
    if (S->getDiagnostics().hasErrorOccurred())
      return;
    for (const auto &[Function, Stage] : reverse(make_second_range(Users)))
      if (std::optional<std::string> Text = writeWrapper(*Function, Stage))
        enterTokens(S->PP, lexText(S->PP,
                                   "namespace " + WrapperNamespace + "{" +
                                       declarePlaceholders(S->getLangOpts()) +
                                       *Text + "}",
                                   Function->getLocation()));
  }

  /// Not every type can be spelled, so each gets a name.
  std::string nameType(QualType Type) {
    ASTContext &Context = S->getASTContext();
    Qualifiers Dropped;
    Type = Context.getUnqualifiedArrayType(Type, Dropped);
    std::string Name = "__dxstep_type" + utostr(NamedTypes++);
    S->PushOnScopeChains(Context.buildImplicitTypedef(Type, Name), S->TUScope);
    return Name;
  }

  std::string writePhase(const Phase &P, Triple::EnvironmentType Stage) {
    const bool IsCompute = Stage == Triple::Compute;
    std::string Text =
        formatv("[shader(\"{0}\")]", Triple::getEnvironmentTypeName(Stage));
    if (const auto *Threads = P.Function.getAttr<HLSLNumThreadsAttr>())
      Text += formatv("[numthreads({0}, {1}, {2})]", Threads->getX(),
                      Threads->getY(), Threads->getZ());
    Text += "void " + P.Name + "(" +
            (IsCompute ? declareThreadIDs(P.Reads) : "") + ") {";
    SmallVector<StringRef> Arguments;
    for (const Parameter &Each : P.Parameters) {
      Text += nameType(Each.Type) + " " + Each.Name + ";";
      Arguments.push_back(Each.Name);
    }
    for (const Component &C : P.Reads)
      Text += formatv("{0} = (__typeof({0})){1};", C.Access,
                      readComponent(C, IsCompute));
    Text += P.Preparation;
    if (QualType Type = P.Function.getReturnType(); !Type->isVoidType())
      Text += nameType(Type) + " result = ";
    Text += "::" + P.Function.getQualifiedNameAsString() + "(" +
            join(Arguments, ", ") + ");";
    for (const Component &C : P.Writes)
      Text += formatv("store_{0}({1}, {2}, {3}, ({0}){4});", carrier(C.Type),
                      C.Element, C.Row, C.Column, C.Access);
    return Text + "}";
  }

  std::optional<std::string> writeWrapper(const FunctionDecl &Function,
                                          Triple::EnvironmentType Stage) {
    auto Side = [&](Signature Signatures::*Of) {
      return Interface{.Where = placeOf(Stage, Of).value_or(Place::ComputeIn)};
    };
    EntryPlan Plan{.In = Side(&Signatures::Inputs),
                   .Out = Side(&Signatures::Outputs),
                   .Patch = Side(&Signatures::PatchConstants),
                   .State = {.Stage = Stage},
                   .Functions = Defined};
    Plan.Phases.emplace_back(Function, Marks);
    // A missing attribute is reported on the way, and planning goes on.
    if (!FillPlan(Plan) || S->getDiagnostics().hasErrorOccurred() ||
        !finish(Plan.In) || !finish(Plan.Out) || !finish(Plan.Patch))
      return std::nullopt;

    WrappedEntry &Entry = Entries.emplace_back(WrappedEntry{
        .Packed = {std::move(Plan.In.Elements), std::move(Plan.Out.Elements),
                   std::move(Plan.Patch.Elements)},
        .State = Plan.State,
        .EarlyDepthStencil =
            Stage == Triple::Pixel &&
            Marks.EarlyDepthStencil.contains(Function.getLocation())});
    std::string Text;
    for (const Phase &Each : Plan.Phases) {
      Text += writePhase(Each, Stage);
      Entry.Phases.push_back({Each.Name, Each.Bound});
    }
    return Text;
  }

  void copyAttributes(NamespaceDecl &Scope) {
    for (Decl *D : Scope.decls()) {
      const FunctionDecl *User =
          D->hasAttr<HLSLShaderAttr>()
              ? Users.lookup(cast<FunctionDecl>(D)->getName()).first
              : nullptr;
      if (!User)
        continue;
      for (const Attr *A : User->attrs())
        if (isa<RootSignatureAttr, HLSLWaveSizeAttr>(A))
          D->addAttr(const_cast<Attr *>(A));
    }
  }

  Markup &Marks;
  std::vector<WrappedEntry> &Entries;
  Planner FillPlan;
  std::vector<FunctionDecl *> Defined;
  Sema *S = nullptr;
  Triple::EnvironmentType Profile = Triple::UnknownEnvironment;
  std::string EntryName;
  MapVector<StringRef, std::pair<FunctionDecl *, Triple::EnvironmentType>>
      Users;
  unsigned NamedTypes = 0;
};

} // namespace

void markEntryPoints(SourcePart &Part, Markup &Marks) {
  applyRewrites(Part, {[&](Tokens &Source) { Marks.takeFrom(Source); }});
  if (Part.End.isValid())
    return;
  applyRewrites(
      Part, {[&](Tokens &Source) {
        // A source that is cut short would run on into the marker.
        size_t Last = Source.size() - 1;
        if (!Source[Last].isOneOf(tok::semi, tok::r_brace) ||
            Source.enclosing(Source[Last].is(tok::semi)
                                 ? Last
                                 : Source.enclosing(Last)) < Source.size())
          return;
        // The last semicolon is the token that the parser holds when
        // it hands over the marker, so that new tokens land between
        // two declarations.
        Source.insertBefore(Source.size(), "typedef int " + EndMarker + ";;");
      }});
  // Clang treats as the entry point any function with this option's name.
  const TargetInfo &Target = Part.PP.getTargetInfo();
  if (Marks.wraps(Target.getTriple().getEnvironment()))
    Target.getTargetOpts().HLSLEntry = EndMarker;
}

std::unique_ptr<ASTConsumer>
createEntryWrapper(Markup &Marks, std::vector<WrappedEntry> &Entries,
                   Planner Plan) {
  return std::make_unique<EntryWrapper>(Marks, Entries, Plan);
}

} // namespace dxstep
