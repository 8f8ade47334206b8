// Also the command "library", which gives the same as data.

#include "inspect/container/RuntimeData.h"
#include "api/LibraryCommand.h"
#include "dxil/Container.h"
#include "dxil/Flags.h"
#include "dxil/Resources.h"
#include "dxil/RuntimeData.h"
#include "inspect/container/RootSignature.h"
#include "support/Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;

static std::optional<std::string> stageOf(const RuntimeData::Export &F) {
  if (F.Kind > Triple::Amplification - Triple::Pixel)
    return "node";
  const auto Stage = Triple::EnvironmentType(Triple::Pixel + F.Kind);
  if (Stage == Triple::Library)
    return std::nullopt;
  return Triple::getEnvironmentTypeName(Stage).str();
}

static std::vector<std::string> resourcesOf(const RuntimeData::Export &F,
                                            const RuntimeData &Data) {
  std::vector<std::string> Names;
  for (uint32_t Index : F.Resources)
    Names.push_back(Data.Resources[Index].Name);
  return Names;
}

static std::vector<std::string> featuresOf(const RuntimeData::Export &F) {
  std::vector<std::string> Names;
  for (const FlagInfo &Info : allFlags())
    if (FlagMasks{0, F.Features}.has(Info.ID))
      Names.emplace_back(Info.Name);
  return Names;
}

/// With the fields that its declaration has.
static api::LibrarySubobject asDeclared(const Subobject &S) {
  const Subobject::Form &Form = *Subobject::formOf(S.Kind);
  api::LibrarySubobject Result{.Name = S.Name, .Type = Form.Name.str()};
  if (Form.Fields == "b") {
    if (auto Root = expectedToOptional(readRootSignature(S.Strings[0])))
      Result.RootSignature = describeRootSignature(*Root, {});
    return Result;
  }
  Result.Names = S.Strings;
  if (Form.Name != "HitGroup") {
    Result.Numbers.assign(S.Numbers.begin(), S.Numbers.end());
  } else if (S.Numbers[0] == 0) {
    Result.Type = "TriangleHitGroup";
    Result.Names.pop_back();
  } else {
    Result.Type = "ProceduralPrimitiveHitGroup";
  }
  return Result;
}

static std::string describe(const RuntimeData::Export &F,
                            const RuntimeData &Data) {
  const std::optional<std::string> Stage = stageOf(F);
  std::string Text =
      F.PlainName + ": " + (Stage ? *Stage + " shader" : "function");
  Text += formatv(", model {0}.{1}", unsigned{F.Major}, unsigned{F.Minor});
  if (F.PayloadBytes != 0)
    Text += formatv(", {0} bytes of payload", F.PayloadBytes);
  if (F.AttributeBytes != 0)
    Text += formatv(", {0} bytes of attributes", F.AttributeBytes);

  auto AddList = [&](StringRef Verb, const auto &Names) {
    if (!Names.empty())
      Text += ("; " + Verb + " " + join(Names, ", ")).str();
  };
  AddList("uses", resourcesOf(F, Data));
  AddList("needs", featuresOf(F));
  AddList("calls", F.Imports);
  return Text;
}

static std::string describe(const RuntimeData::Binding &R) {
  return R.Name + ": " + getKindName(R.Kind).str() +
         (R.First == UINT32_MAX
              ? ", left to the linker"
              : " " + formatRegisters(R.Class, R.First, R.Last)) +
         (R.Space == UINT32_MAX ? "" : ", space " + utostr(R.Space));
}

static std::string describe(const api::LibrarySubobject &S) {
  SmallVector<std::string> Fields;
  for (api::Number Number : S.Numbers)
    Fields.push_back(utostr(Number.Value));
  for (const std::string &Text : S.Names)
    Fields.push_back('"' + Text + '"');
  if (const auto &Root = S.RootSignature)
    append_values(Fields, "parameters: " + utostr(Root->Parameters.size()),
                  "static samplers: " + utostr(Root->Samplers.size()));
  return S.Name + ": " + S.Type + " {" + join(Fields, ", ") + "}";
}

Expected<std::vector<std::string>> dxstep::describeRuntimeData(StringRef Part) {
  Expected<RuntimeData> Data = RuntimeData::read(Part);
  if (!Data)
    return Data.takeError();
  std::vector<std::string> Lines;
  for (const RuntimeData::Export &F : Data->Functions)
    Lines.push_back(describe(F, *Data));
  for (const RuntimeData::Binding &R : Data->Resources)
    Lines.push_back(describe(R));
  for (const Subobject &S : Data->Subobjects)
    Lines.push_back(describe(asDeclared(S)));
  return Lines;
}

static Expected<std::optional<api::Library>> readLibrary(const api::Empty &,
                                                         Host &H) {
  const std::string Bytes = H.readFile("container").value_or("");
  Expected<Container> C = Container::read(Bytes);
  if (!C)
    return C.takeError();
  const ContainerPart *Part = C->find("RDAT");
  if (!Part)
    return std::nullopt;
  Expected<RuntimeData> Data = RuntimeData::read(Part->Data);
  if (!Data)
    return Data.takeError();
  api::Library Library;
  for (const RuntimeData::Export &F : Data->Functions)
    Library.Functions.push_back({.Name = F.PlainName,
                                 .Stage = stageOf(F),
                                 .PayloadBytes = F.PayloadBytes,
                                 .AttributeBytes = F.AttributeBytes,
                                 .Resources = resourcesOf(F, *Data),
                                 .Features = featuresOf(F),
                                 .Imports = F.Imports});
  for (const Subobject &S : Data->Subobjects)
    Library.Subobjects.push_back(asDeclared(S));
  return Library;
}

static const RegisterCommand<api::LibraryCommand, readLibrary> Registration;
