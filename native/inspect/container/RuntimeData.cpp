#include "inspect/container/RuntimeData.h"
#include "dxil/Flags.h"
#include "dxil/Resources.h"
#include "dxil/RuntimeData.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;

static std::string describe(const RuntimeData::Export &F,
                            const RuntimeData &Data) {
  std::string Text = F.PlainName + ": ";
  if (F.Kind > Triple::Amplification - Triple::Pixel)
    Text += "node shader";
  else if (const auto Stage = Triple::EnvironmentType(Triple::Pixel + F.Kind);
           Stage != Triple::Library)
    Text += (Triple::getEnvironmentTypeName(Stage) + " shader").str();
  else
    Text += "function";
  Text += formatv(", model {0}.{1}", unsigned{F.Major}, unsigned{F.Minor});
  if (F.PayloadBytes != 0)
    Text += formatv(", {0} bytes of payload", F.PayloadBytes);
  if (F.AttributeBytes != 0)
    Text += formatv(", {0} bytes of attributes", F.AttributeBytes);

  auto AddList = [&](StringRef Verb, const auto &Names) {
    if (!Names.empty())
      Text += ("; " + Verb + " " + join(Names, ", ")).str();
  };
  SmallVector<StringRef> Resources, Features;
  for (uint32_t Index : F.Resources)
    Resources.push_back(Data.Resources[Index].Name);
  for (const FlagInfo &Info : allFlags())
    if (FlagMasks{0, F.Features}.has(Info.ID))
      Features.push_back(Info.Name);
  AddList("uses", Resources);
  AddList("needs", Features);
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

static std::string describe(const Subobject &S) {
  const Subobject::Form &Form = *Subobject::formOf(S.Kind);
  SmallVector<std::string> Fields;
  StringRef Name = Form.Name;
  if (Name == "HitGroup")
    Name = S.Numbers[0] ? "ProceduralPrimitiveHitGroup" : "TriangleHitGroup";
  else
    for (uint32_t Number : S.Numbers)
      Fields.push_back(utostr(Number));
  for (const std::string &Text : S.Strings)
    Fields.push_back(Form.Fields == "b" ? utostr(Text.size()) + " bytes"
                                        : '"' + Text + '"');
  if (Name == "TriangleHitGroup")
    Fields.pop_back();
  return S.Name + ": " + Name.str() + " {" + join(Fields, ", ") + "}";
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
    Lines.push_back(describe(S));
  return Lines;
}
