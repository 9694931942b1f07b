// Makes a random value of any type that the codec carries, and writes one out as text for comparison.
#pragma once

#include <fcntl.h>

#include <array>
#include <string>

#include "ipc/codec.h"
#include "tests/ipc/random.h"
#include "tests/support/must.h"

namespace bulkhead::test {

inline Url generate_url(Random& random) {
  constexpr std::array kBases{"http://a.test/", "https://user:pass@bücher.example:8443/a/b?q#f",
                              "file:///tmp/x", "http://[::1]:80/", "web+custom://host/"};
  const Url base = must(Url::parse(kBases[random.below(kBases.size())]));
  const Result<Url> url = Url::parse(random.bytes(random.below(12)), base);
  return url ? *url : Url();
}

template <typename T>
void generate(Random& random, T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    value = random.coin();
  } else if constexpr (std::is_arithmetic_v<T>) {
    value = static_cast<T>(random.bits());
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(random.below(ipc::kEnumeratorCount<T>));
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = random.bytes(random.below(random.coin() ? 4 : 300));
  } else if constexpr (std::is_same_v<T, Url>) {
    value = generate_url(random);
  } else if constexpr (std::is_same_v<T, UniqueFd>) {
    if (random.coin()) value.reset(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  } else if constexpr (ipc::InstanceOf<T, std::optional>) {
    if (random.coin()) generate(random, value.emplace());
  } else if constexpr (ipc::InstanceOf<T, std::vector>) {
    value.resize(random.below(4));
    for (auto& element : value) {
      generate(random, element);
    }
  } else if constexpr (ipc::InstanceOf<T, std::variant>) {
    constexpr std::size_t kCount = std::variant_size_v<T>;
    boost::mp11::mp_with_index<kCount>(
        random.below(kCount), [&](auto index) { generate(random, value.template emplace<index>()); });
  } else {
    boost::pfr::for_each_field(value, [&](auto& field) { generate(random, field); });
  }
}

template <typename T>
std::string spell_out(const T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return fmt::format("'{}'", value);
  } else if constexpr (std::is_enum_v<T>) {
    return spell_out(static_cast<int>(value));
  } else if constexpr (std::is_same_v<T, Url>) {
    return spell_out(value.href());
  } else if constexpr (std::is_same_v<T, UniqueFd>) {
    return spell_out(value.get());
  } else if constexpr (ipc::InstanceOf<T, std::optional>) {
    return value ? spell_out(*value) : "none";
  } else if constexpr (ipc::InstanceOf<T, std::variant>) {
    return spell_out(value.index()) + std::visit([](const auto& chosen) { return spell_out(chosen); }, value);
  } else {
    std::string parts;
    const auto add = [&](const auto& part) { parts += spell_out(part); };
    if constexpr (ipc::InstanceOf<T, std::vector>) {
      std::ranges::for_each(value, add);
    } else {
      boost::pfr::for_each_field(value, add);
    }
    return "(" + parts + ")";
  }
}

}  // namespace bulkhead::test
