#include "support/Schema.h"

using namespace llvm;
using namespace dxstep;

template <> json::Value api::encode(const std::string &From) {
  return json::isUTF8(From) ? From : json::fixUTF8(From);
}

template <>
bool api::decode(const json::Value &From, Number &Into, json::Path Where) {
  double Given = 0;
  if (!json::fromJSON(From, Given, Where))
    return false;
  Into = static_cast<int64_t>(std::clamp(Given, -0x1p53, 0x1p53));
  return true;
}

void api::Writer::put(const char *Key, json::Value Field) {
  Fields[Key] = std::move(Field);
}

void api::Writer::constant(const char *Key, const char *Text) {
  put(Key, Text);
}
