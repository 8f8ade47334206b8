#include "extensions/signatures/Plan.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

static Parameter describe(const ParmVarDecl &Decl, const Markup &Marks) {
  const ASTContext &Context = Decl.getASTContext();
  const auto *Direction = Decl.getAttr<HLSLParamModifierAttr>();
  Parameter P{.Decl = &Decl,
              .Type = Decl.getOriginalType().getNonReferenceType(),
              .Name = "p" + utostr(Decl.getFunctionScopeIndex()),
              .IsIn = !Direction || Direction->isAnyIn(),
              .IsOut = Direction && Direction->isAnyOut(),
              .Qualifier = Marks.Qualifiers.lookup(Decl.getTypeSpecStartLoc())};
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      P.Type->getAsCXXRecordDecl());
  if (const auto *Array = Context.getAsConstantArrayType(P.Type)) {
    P.Element = Array->getElementType();
    P.Count = Array->getLimitedSize();
  } else if (Class && Context.getSourceManager().isInSystemHeader(
                          Class->getLocation())) {
    P.Class = Class->getName();
    for (const TemplateArgument &Argument : Class->getTemplateArgs().asArray())
      if (Argument.getKind() == TemplateArgument::Type)
        P.Element = Argument.getAsType();
      else if (Argument.getKind() == TemplateArgument::Integral)
        P.Count = Argument.getAsIntegral().getZExtValue();
  }
  return P;
}

Phase::Phase(const FunctionDecl &Function, const Markup &Marks)
    : Function(Function), Marks(Marks), Name(Function.getName()) {
  for (const ParmVarDecl *Each : Function.parameters())
    Parameters.push_back(describe(*Each, Marks));
}

static bool flattenMoved(Interface &Side, const DeclaratorDecl &Decl,
                         QualType Type, const std::string &Name,
                         const Markup &Marks, std::vector<Component> &Moved) {
  const bool IsValid = flatten(Side, Decl, Type, Name, Marks);
  append_range(Moved, std::exchange(Side.Components, {}));
  return IsValid;
}

bool Phase::read(Interface &From, const Parameter &P) {
  if (!P.Qualifier.empty() ||
      (!P.Class.empty() && !P.Type->isHLSLIntangibleType()))
    return reportError(*P.Decl, "'" + P.Qualifier + P.Class +
                                    "' is not valid in this stage");
  if (!flattenMoved(From, *P.Decl, P.Type, P.Name, Marks, Reads))
    return false;
  auto Has = [&](SemanticKind Kind) {
    return any_of(Reads, [&](const Component &C) {
      return C.ReadBy && C.ReadBy->Kind == Kind;
    });
  };
  return !Has(SemanticKind::Coverage) || !Has(SemanticKind::InnerCoverage) ||
         reportError(*P.Decl,
                     "SV_Coverage and SV_InnerCoverage cannot both be inputs");
}

bool Phase::write(Interface &To, const Parameter &P) {
  return flattenMoved(To, *P.Decl, P.Type, P.Name, Marks, Writes);
}

bool Phase::writeResult(Interface &To) {
  const QualType Type = Function.getReturnType();
  return Type->isVoidType() ||
         flattenMoved(To, Function, Type, "result", Marks, Writes);
}

bool Phase::move(Interface &From, Interface &To, const Parameter &P) {
  return (!P.IsIn || read(From, P)) && (!P.IsOut || write(To, P));
}

bool Phase::bind(Interface *Of, const Parameter &P, opcodes::Opcode Access) {
  Bound.push_back(
      {.Symbol = ASTNameGenerator(Function.getASTContext()).getName(&Function),
       .FromEnd = static_cast<unsigned>(Parameters.size()) -
                  P.Decl->getFunctionScopeIndex(),
       .Access = Access,
       .Count = P.Count});
  if (!Of)
    return true;
  const size_t First = Of->Elements.size();
  Of->IsPerVertex = true;
  const bool IsValid = flatten(*Of, *P.Decl, P.Element, "", Marks);
  Of->IsPerVertex = false;
  Of->Components.clear();
  append_range(Bound.back().Elements, drop_begin(Of->Placed, First));
  return IsValid;
}

static const Expr *findArgument(const Phase &Of, StringRef Attribute) {
  for (const FunctionDecl *Each : Of.Function.redecls())
    if (const Expr *Found = Of.Marks.Attributes.lookup({Each, Attribute}))
      return Found;
  return nullptr;
}

std::optional<APFloat> Phase::number(StringRef Attribute) const {
  const auto *Given =
      dyn_cast_or_null<clang::ConstantExpr>(findArgument(*this, Attribute));
  if (!Given)
    return std::nullopt;
  const APValue Value = Given->getAPValueResult();
  if (Value.isFloat())
    return Value.getFloat();
  if (Value.isInt())
    return APFloat(Value.getInt().roundToDouble(Value.getInt().isSigned()));
  return std::nullopt;
}

std::optional<StringRef> Phase::text(StringRef Attribute) const {
  const Expr *Given = findArgument(*this, Attribute);
  const auto *Literal =
      Given ? dyn_cast<clang::StringLiteral>(Given->IgnoreParenCasts())
            : nullptr;
  return Literal ? std::optional(Literal->getBytes()) : std::nullopt;
}

unsigned Phase::count(StringRef Attribute) const {
  const std::optional<APFloat> Given = number(Attribute);
  const double Value = Given ? Given->convertToDouble() : -1;
  if (Value >= 0 && Value <= INT32_MAX)
    return static_cast<unsigned>(Value);
  return reportError(Function, "'" + Name + "' needs the attribute [" +
                                   Attribute + "(N)], with a count for N");
}

unsigned
Phase::choice(StringRef Attribute,
              ArrayRef<std::pair<llvm::StringLiteral, unsigned>> Known) const {
  for (auto [Word, Value] : Known)
    if (Word.equals_insensitive(text(Attribute).value_or("")))
      return Value;
  return reportError(Function, "'" + Name + "' needs the attribute [" +
                                   Attribute + "(...)], with one of \"" +
                                   join(make_first_range(Known), "\", \"") +
                                   "\"");
}

bool planMoves(EntryPlan &Plan) {
  Phase &Main = Plan.Phases.front();
  const Triple::EnvironmentType Stage = Plan.State.Stage;
  if (!placeOf(Stage, &Signatures::Outputs) &&
      (!Main.Function.getReturnType()->isVoidType() ||
       any_of(Main.Parameters, std::mem_fn(&Parameter::IsOut))))
    return reportError(Main.Function,
                       Stage == Triple::Compute
                           ? "a compute shader has no outputs"
                           : "an amplification shader has no outputs");
  bool IsValid = Main.writeResult(Plan.Out);
  for (const Parameter &P : Main.Parameters)
    IsValid &= Main.move(Plan.In, Plan.Out, P);
  return IsValid;
}

bool planThreads(EntryPlan &Plan) {
  const FunctionDecl &Function = Plan.Phases.front().Function;
  const auto *Size = Function.getAttr<HLSLNumThreadsAttr>();
  if (!Size)
    return reportError(Function,
                       "'" + Function.getName() +
                           "' needs the attribute [numthreads(X, Y, Z)]");
  Plan.State.Threads = {static_cast<unsigned>(Size->getX()),
                        static_cast<unsigned>(Size->getY()),
                        static_cast<unsigned>(Size->getZ())};
  return true;
}

} // namespace dxstep
