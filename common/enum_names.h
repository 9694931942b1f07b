// Names for enums declared with BOOST_DEFINE_ENUM_CLASS, as users see them: `site_instance` is
// "site-instance".
#pragma once

#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>

#include <algorithm>
#include <map>
#include <string>

namespace bulkhead {

template <typename Enum>
const std::map<std::string, Enum>& enum_values_by_name() {
  static const auto values = [] {
    std::map<std::string, Enum> all;
    boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>([&](auto enumerator) {
      std::string name = enumerator.name;
      std::replace(name.begin(), name.end(), '_', '-');
      all.emplace(name, enumerator.value);
    });
    return all;
  }();
  return values;
}

template <typename Enum>
std::string enum_name(Enum value) {
  for (const auto& [name, named] : enum_values_by_name<Enum>()) {
    if (named == value) return name;
  }
  return {};
}

}  // namespace bulkhead
