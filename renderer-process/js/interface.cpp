#include "renderer-process/js/interface.h"

#include <unordered_map>

namespace bulkhead::js {
namespace {

struct Registry {
  std::vector<Interface*> interfaces;
  std::unordered_map<std::string_view, const Interface*> by_name;
};

Registry& registry() {
  static Registry instance;
  return instance;
}

}  // namespace

Interface::Interface(std::string_view interface_name, const Interface* parent_interface)
    : name(interface_name), parent(parent_interface), index(registry().interfaces.size()) {
  registry().interfaces.push_back(this);
  registry().by_name.emplace(name, this);
}

const std::vector<Interface*>& Interface::all() {
  return registry().interfaces;
}

const Interface* Interface::named(std::string_view name) {
  const auto found = registry().by_name.find(name);
  return found == registry().by_name.end() ? nullptr : found->second;
}

}  // namespace bulkhead::js
