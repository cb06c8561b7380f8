#include "devices/remote/wire/Protocol.h"

#include <cstring>

namespace acccc::runtime::remote {
namespace {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;
template <class T>
concept Record = requires(T Value) { Value.fields(); };
template <class T>
concept List = requires(T Value) { Value.resize(0); };

struct Writer {
  std::string &Batch;

  template <Plain T> void put(T *Values, std::size_t Count) {
    Batch.append(reinterpret_cast<const char *>(Values), Count * sizeof(T));
  }
  template <Record T> void put(T *Values, std::size_t Count) {
    for (T &Each : std::span(Values, Count))
      std::apply([&](auto &...Field) { (put(Field), ...); }, Each.fields());
  }
  template <class T> void put(T &Value) { put(&Value, 1); }
  template <List T> void put(T &Values) {
    std::size_t Count = Values.size();
    put(Count);
    put(Values.data(), Count);
  }
};

struct Reader {
  std::string_view &Batch;

  template <Plain T> bool take(T *Values, std::size_t Count) {
    if (Count > Batch.size() / sizeof(T))
      return false;
    Batch.remove_prefix(
        Batch.copy(reinterpret_cast<char *>(Values), Count * sizeof(T)));
    return true;
  }
  template <Record T> bool take(T *Values, std::size_t Count) {
    return std::all_of(Values, Values + Count, [&](T &Each) {
      return std::apply([&](auto &...Field) { return (take(Field) && ...); },
                        Each.fields());
    });
  }
  template <class T> bool take(T &Value) { return take(&Value, 1); }
  template <List T> bool take(T &Values) {
    std::size_t Count = 0;
    if (!take(Count) || Count > Batch.size())
      return false;
    Values.resize(Count);
    return take(Values.data(), Count);
  }

  template <std::size_t... Kinds>
  bool takeContent(std::size_t Kind, Content &Out,
                   std::index_sequence<Kinds...>) {
    return ((Kind == Kinds && take(Out.emplace<Kinds>())) || ...);
  }
};

} // namespace

void encode(Message What, std::string &Batch) {
  Writer Out = {Batch};
  auto Kind = std::uint8_t(What.Body.index());
  Out.put(Kind);
  Out.put(What.Head);
  std::visit([&](auto &Body) { Out.put(Body); }, What.Body);
}

bool decode(std::string_view &Batch, Message &Out) {
  Reader In = {Batch};
  std::uint8_t Kind = 0;
  return In.take(Kind) && In.take(Out.Head) &&
         In.takeContent(
             Kind, Out.Body,
             std::make_index_sequence<std::variant_size_v<Content>>());
}

} // namespace acccc::runtime::remote
