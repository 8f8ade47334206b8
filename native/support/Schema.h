// JSON to and from the structs that schema/generate.ts makes of the TypeScript
// in schema/. Each struct lists its fields in visit().

#ifndef DXSTEP_SUPPORT_SCHEMA_H
#define DXSTEP_SUPPORT_SCHEMA_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"
#include <array>
#include <map>
#include <memory>
#include <variant>

namespace dxstep::api {

/// Takes an integer of any type, as a plain one in braces would not.
struct Number {
  int64_t Value = 0;

  Number() = default;
  Number(std::integral auto Given) : Value(Given) {}
  operator int64_t() const { return Value; }
};

struct Empty {
  static constexpr bool IsStruct = true;
  static void visit(auto &, auto &) {}
};

/// For a field that is absent or null where C++ has nothing or 0.
inline std::optional<std::string> nonEmpty(llvm::StringRef Text) {
  return Text.empty() ? std::nullopt : std::optional(Text.str());
}
inline std::optional<Number> nonZero(Number N) {
  return N ? std::optional(N) : std::nullopt;
}

/// The enumerator that the schema spells so.
template <typename Enum> std::optional<Enum> named(llvm::StringRef Name) {
  llvm::ArrayRef<const char *> Names = namesOf(Enum());
  for (size_t I = 0; I < Names.size(); ++I)
    if (Name == Names[I])
      return Enum(I);
  return std::nullopt;
}

template <typename T, template <typename...> typename Template>
inline constexpr bool IsA = false;
template <template <typename...> typename Template, typename... Args>
inline constexpr bool IsA<Template<Args...>, Template> = true;

template <typename T>
concept Struct = T::IsStruct;

template <typename T> llvm::json::Value encode(const T &From);
template <typename T>
bool decode(const llvm::json::Value &From, T &Into, llvm::json::Path Where);

/// Text is made valid UTF-8: a name from the input may be any bytes.
template <> llvm::json::Value encode(const std::string &From);
template <>
bool decode(const llvm::json::Value &From, Number &Into,
            llvm::json::Path Where);

struct Writer {
  llvm::json::Object Fields;

  void put(const char *Key, llvm::json::Value Field);
  void constant(const char *Key, const char *Text);
  void required(const char *Key, const auto &Field) { put(Key, encode(Field)); }
  void optional(const char *Key, const auto &Field) {
    if (Field)
      put(Key, encode(Field));
  }
};

/// A field that is missing or null keeps its default.
struct Reader {
  const llvm::json::Object &Fields;
  llvm::json::Path Where;
  bool Valid = true;

  void constant(const char *, const char *) {}
  void required(const char *Key, auto &Field) {
    const llvm::json::Value *Given = Fields.get(Key);
    if (Given && !Given->getAsNull())
      Valid = Valid && decode(*Given, Field, Where.field(Key));
  }
  void optional(const char *Key, auto &Field) { required(Key, Field); }
};

template <Struct T> llvm::json::Object toObject(const T &From) {
  Writer Visit;
  T::visit(From, Visit);
  return std::move(Visit.Fields);
}

/// Lets a struct stand where a json::Value is wanted.
template <Struct T> llvm::json::Value toJSON(const T &From) {
  return toObject(From);
}

template <typename T> llvm::json::Value encode(const T &From) {
  if constexpr (Struct<T>) {
    return toObject(From);
  } else if constexpr (std::is_same_v<T, Number>) {
    return From.Value;
  } else if constexpr (std::is_enum_v<T>) {
    return namesOf(From)[static_cast<size_t>(From)];
  } else if constexpr (IsA<T, std::optional> || IsA<T, std::shared_ptr>) {
    return From ? encode(*From) : nullptr;
  } else if constexpr (IsA<T, std::variant>) {
    return std::visit([](const auto &Held) { return encode(Held); }, From);
  } else if constexpr (IsA<T, std::map>) {
    llvm::json::Object Entries;
    for (const auto &[Key, Entry] : From)
      Entries[Key] = encode(Entry);
    return Entries;
  } else if constexpr (requires { From.begin(); }) {
    llvm::json::Array Items;
    for (const auto &Item : From)
      Items.push_back(encode(Item));
    return Items;
  } else {
    return From;
  }
}

template <typename T>
bool decode(const llvm::json::Value &From, T &Into, llvm::json::Path Where) {
  auto Refuse = [&](llvm::StringLiteral Why) {
    Where.report(Why);
    return false;
  };
  if constexpr (Struct<T>) {
    if (!From.getAsObject())
      return Refuse("expected object");
    Reader Visit{*From.getAsObject(), Where};
    T::visit(Into, Visit);
    return Visit.Valid;
  } else if constexpr (std::is_enum_v<T>) {
    std::optional<T> Known = named<T>(From.getAsString().value_or(""));
    Into = Known.value_or(Into);
    return Known || Refuse("unknown name");
  } else if constexpr (IsA<T, std::optional>) {
    Into = typename T::value_type();
    return decode(From, *Into, Where);
  } else if constexpr (IsA<T, std::shared_ptr>) {
    Into = std::make_shared<typename T::element_type>();
    return decode(From, *Into, Where);
  } else if constexpr (IsA<T, std::map>) {
    if (!From.getAsObject())
      return Refuse("expected object");
    for (const auto &[Key, Entry] : *From.getAsObject())
      if (!decode(Entry, Into[Key.str()], Where.field(Key)))
        return false;
    return true;
  } else if constexpr (std::is_same_v<T, std::string> ||
                       std::is_same_v<T, bool>) {
    return llvm::json::fromJSON(From, Into, Where);
  } else {
    const llvm::json::Array *Items = From.getAsArray();
    if (!Items)
      return Refuse("expected array");
    if constexpr (IsA<T, std::vector>)
      Into.resize(Items->size());
    if (Into.size() != Items->size())
      return Refuse("wrong length");
    for (size_t I = 0; I < Into.size(); ++I)
      if (!decode((*Items)[I], Into[I], Where.index(I)))
        return false;
    return true;
  }
}

/// Reads JSON text. An error calls it \p What.
template <typename T>
llvm::Expected<T> parse(llvm::StringRef Text, llvm::StringRef What) {
  llvm::Expected<llvm::json::Value> Parsed = llvm::json::parse(Text);
  if (!Parsed)
    return Parsed.takeError();
  llvm::json::Path::Root Root(What);
  T Result;
  if (!decode(*Parsed, Result, Root))
    return Root.getError();
  return Result;
}

} // namespace dxstep::api

#endif
