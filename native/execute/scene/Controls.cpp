// Finds each cbuffer's bytes among the inputs, by name or else by register.

#include "execute/scene/Controls.h"
#include "execute/inputs/Images.h"
#include "execute/scene/Fields.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxstep::exec {

static constexpr size_t MaxControls = 64;

static Buffer *findBuffer(Pipeline &P, const api::ShaderRequest &Request,
                          StringRef Name) {
  if (Buffer *Named = P.buffer(Name))
    return Named;
  if (!Request.Bindings)
    return nullptr;
  for (const api::Binding &B : *Request.Bindings)
    for (const DescriptorSet &Set : P.Sets)
      for (const Resource &R : Set.Resources)
        if (B.Name == Name && B.Class == api::ResourceClass::CBuffer &&
            R.Class == dxil::ResourceClass::CBuffer && R.Binding &&
            B.Register && *B.Register == R.Binding->Number &&
            B.Space == R.Binding->Space)
          return P.buffer(R.Name);
  return nullptr;
}

static void forEachControl(Pipeline &P, const api::ShaderRequest &Request,
                           function_ref<void(const Field &, Block &)> Visit) {
  if (!Request.CBuffers)
    return;
  StringSet<> Names;
  for (const api::CBuffer &Layout : *Request.CBuffers) {
    Buffer *B = findBuffer(P, Request, Layout.Name);
    for (Field &F : listFields(Layout)) {
      if (!Names.insert(F.Name).second)
        F.Name = Layout.Name + "." + F.Name;
      if (B && !F.Vectors &&
          F.Offset + uint64_t{F.Components} * F.Type.Size <= B->size())
        Visit(F, B->Data.front());
    }
  }
}

std::vector<api::InputControl> listControls(Pipeline &P,
                                            const api::ShaderRequest &Request) {
  using Kind = api::InputControlKind;
  std::vector<api::InputControl> Out;
  forEachControl(P, Request, [&](const Field &F, Block &Data) {
    if (Out.size() >= MaxControls && !F.isTime())
      return;
    api::InputControl &Added = Out.emplace_back();
    Added.Name = F.Name;
    Added.Kind = F.isTime()                     ? Kind::Time
                 : F.isColor()                  ? Kind::Color
                 : F.IsBool                     ? Kind::Flag
                 : F.Type.Kind == Format::Float ? Kind::Float
                                                : Kind::Integer;
    for (unsigned I = 0; I < F.Components; ++I)
      Added.Values.push_back(F.Type.print(
          Data.read(F.Offset + uint64_t{I} * F.Type.Size, F.Type.Size).Bits));
  });
  return Out;
}

static void setValues(const Field &F, Block &Data,
                      ArrayRef<std::string> Texts) {
  const unsigned Size = F.Type.Size;
  for (auto [I, Text] : enumerate(Texts.take_front(F.Components))) {
    double Value = 0;
    if (!to_float(Text, Value) || !(std::abs(Value) < 9e18))
      continue;
    Data.write(F.Offset + uint64_t{I} * Size, Size,
               F.Type.Kind == Format::Float
                   ? fromDouble(Value, Size * 8)
                   : static_cast<uint64_t>(static_cast<int64_t>(Value)));
  }
}

/// Any number that is too large stays too large.
static uint32_t side(int64_t Given) {
  return std::clamp<int64_t>(Given, 0, UINT32_MAX);
}

Error adjustInputs(Pipeline &P, const api::ShaderRequest &Request, Host &H) {
  if (Request.Values)
    forEachControl(P, Request, [&](const Field &F, Block &Data) {
      if (const auto Given = Request.Values->find(F.Name);
          Given != Request.Values->end())
        setValues(F, Data, Given->second);
    });
  // An image whose texture is gone waits for it to come back.
  if (Request.Images)
    for (const auto &[Name, Size] : *Request.Images)
      if (Buffer *B = P.buffer(Name); B && B->Texture.Width)
        if (Error E =
                paintImage(*B, H.readFile("image " + Name).value_or(""),
                           side(Size[0]), side(Size[1]), P.isVolume(Name)))
          return E;
  if (Request.Mesh && P.Draw && P.Draw->Model)
    P.Draw->Model = static_cast<Mesh>(*Request.Mesh);
  const uint32_t Coarse =
      std::clamp<int64_t>(Request.Coarse.value_or(1), 1, 64);
  for (Buffer *B : P.targets()) {
    const uint32_t Width =
        Request.Size ? side((*Request.Size)[0]) : B->Texture.Width;
    const uint32_t Height =
        Request.Size ? side((*Request.Size)[1]) : B->Texture.Height;
    if (Request.Size || Coarse > 1)
      if (Error E = resizeTexture(*B, divideCeil(Width, Coarse),
                                  divideCeil(Height, Coarse)))
        return E;
  }
  return Error::success();
}

} // namespace dxstep::exec
