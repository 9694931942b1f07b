// Encodes plain structs as packets. A struct's codec is derived from its fields, and its name from its type.
// Decoding is total: whatever the bytes, it gives a value or an error.
//
// A field may be a number, a bool, an enum declared with BOOST_DEFINE_ENUM_CLASS, a string, a Url, a
// descriptor, another plain struct, or an optional, vector or variant of those.
#pragma once

#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/pfr/core.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "common/result.h"
#include "common/url/url.h"
#include "ipc/packet.h"

namespace bulkhead::ipc {

template <typename T, template <typename...> typename Template>
concept InstanceOf = boost::mp11::mp_similar<T, Template<int>>::value;

template <typename Enum>
inline constexpr std::size_t kEnumeratorCount =
    boost::mp11::mp_size<boost::describe::describe_enumerators<Enum>>::value;

// A vector's elements can take more room than their bytes, so their number is bounded too.
inline constexpr std::uint32_t kMostElements = 1 << 16;

// Takes descriptors out of the value that it writes.
class Encoder {
 public:
  // Whether the first long string is taken too, as the packet's `long_text`.
  enum class LongText { copy, take };

  Encoder(Packet& packet, LongText long_text) : packet_(packet), long_text_(long_text) {}

  template <typename T>
  void write(T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      write_number(value);
    } else if constexpr (std::is_enum_v<T>) {
      write_number(static_cast<std::uint8_t>(value));
    } else if constexpr (std::is_same_v<T, std::string>) {
      write_string(value);
    } else if constexpr (std::is_same_v<T, Url>) {
      write_text(value.href());
    } else if constexpr (std::is_same_v<T, UniqueFd>) {
      write_number(static_cast<bool>(value));
      if (value) packet_.descriptors.push_back(std::move(value));
    } else if constexpr (InstanceOf<T, std::optional>) {
      write_number(value.has_value());
      if (value) write(*value);
    } else if constexpr (InstanceOf<T, std::vector>) {
      write_number(static_cast<std::uint32_t>(value.size()));
      for (auto& element : value) {
        write(element);
      }
    } else if constexpr (InstanceOf<T, std::variant>) {
      write_number(static_cast<std::uint8_t>(value.index()));
      std::visit([this](auto& alternative) { this->write(alternative); }, value);
    } else {
      boost::pfr::for_each_field(value, [this](auto& field) { this->write(field); });
    }
  }

 private:
  void write_number(auto number) {
    packet_.bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
  }

  void write_text(std::string_view text);
  void write_string(std::string& text);

  Packet& packet_;
  LongText long_text_;
};

// After the first problem it reads only zeroes and empty strings, so callers need not check each step.
class Decoder {
 public:
  explicit Decoder(Packet& packet) : packet_(packet), unread_(packet.bytes) {}

  template <typename T>
  void read(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      value = read_choice(2) == 1;
    } else if constexpr (std::is_arithmetic_v<T>) {
      value = read_number<T>();
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(read_choice(kEnumeratorCount<T>));
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = read_string();
    } else if constexpr (std::is_same_v<T, Url>) {
      value = read_url();
    } else if constexpr (std::is_same_v<T, UniqueFd>) {
      if (read_choice(2) == 1) value = read_descriptor();
    } else if constexpr (InstanceOf<T, std::optional>) {
      if (read_choice(2) == 1) read(value.emplace());
    } else if constexpr (InstanceOf<T, std::vector>) {
      for (std::uint32_t left = read_count(); left > 0 && problem_ == nullptr; --left) {
        read(value.emplace_back());
      }
    } else if constexpr (InstanceOf<T, std::variant>) {
      constexpr std::size_t kCount = std::variant_size_v<T>;
      boost::mp11::mp_with_index<kCount>(read_choice(kCount),
                                         [&](auto index) { read(value.template emplace<index>()); });
    } else {
      boost::pfr::for_each_field(value, [this](auto& field) { this->read(field); });
    }
  }

  // Fails if anything was wrong, or is left over.
  Status finish();

 private:
  template <typename Number>
  Number read_number() {
    Number number{};
    take(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
    return number;
  }

  std::string_view take(std::size_t size);
  std::uint8_t read_choice(std::size_t choices);
  std::uint32_t read_count();
  std::string read_string();
  Url read_url();
  UniqueFd read_descriptor();
  void reject(const char* problem);

  Packet& packet_;
  std::string_view unread_;
  std::size_t descriptors_read_ = 0;
  const char* problem_ = nullptr;
};

// All but the descriptors is in the packet's `bytes`.
template <typename T>
Packet encode(T value) {
  Packet packet;
  Encoder(packet, Encoder::LongText::copy).write(value);
  return packet;
}

template <typename T>
Result<T> decode(Packet packet) {
  Decoder decoder(packet);
  T value{};
  decoder.read(value);
  if (const Status status = decoder.finish(); !status) return status.error();
  return value;
}

// A type's name without its namespaces, cut from the compiler's name for this function.
template <typename T>
constexpr std::string_view type_name() {
  std::string_view name = __PRETTY_FUNCTION__;
  name.remove_prefix(name.find("T = "));
  name = name.substr(0, name.find_first_of(";]"));
  return name.substr(name.find_last_of(": ") + 1);
}

template <typename... Messages>
std::string_view message_name(const std::variant<Messages...>& message) {
  static constexpr std::string_view kNames[] = {type_name<Messages>()...};
  BULKHEAD_CHECK(!message.valueless_by_exception());
  return kNames[message.index()];
}

}  // namespace bulkhead::ipc
