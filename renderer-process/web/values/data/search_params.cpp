#include "renderer-process/web/values/data/search_params.h"

#include <algorithm>

#include "common/wtf8.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/values/data/bindings.h"
#include "renderer-process/web/values/data/pair_iterator.h"

namespace bulkhead::web {
namespace {

using js::UsvString;
using OptionalValue = std::optional<UsvString>;

auto matching(const std::string& name, const OptionalValue& value = std::nullopt) {
  return
      [name, value](const auto& field) { return field.first == name && (!value || field.second == *value); };
}

js::Root<SearchParams> construct_params(
    const std::optional<std::variant<PairList<UsvString>, PairRecord<UsvString>, UsvString>>& init) {
  if (!init) return js::make<SearchParams>(FormFields());
  if (const auto* text = std::get_if<UsvString>(&*init))
    return js::make<SearchParams>(
        parse_form_urlencoded(std::string_view(*text).substr(text->starts_with('?') ? 1 : 0)));
  const auto* list = std::get_if<PairList<UsvString>>(&*init);
  const PairRecord<UsvString> pairs =
      list != nullptr ? checked_pairs(*list) : std::get<PairRecord<UsvString>>(*init);
  return js::make<SearchParams>(FormFields(pairs.begin(), pairs.end()));
}

std::vector<std::string> all_params_named(SearchParams& params, const UsvString& name) {
  std::vector<std::string> values;
  for (const auto& field : params.fields()) {
    if (field.first == name) values.push_back(field.second);
  }
  return values;
}

std::optional<std::string> first_param_named(SearchParams& params, const UsvString& name) {
  const auto found = std::ranges::find_if(params.fields(), matching(name));
  return found == params.fields().end() ? std::nullopt : std::optional(found->second);
}

void set_param(SearchParams& params, const UsvString& name, const UsvString& value) {
  params.change([&](FormFields& fields) {
    const auto place = std::ranges::find_if(fields, matching(name)) - fields.begin();
    std::erase_if(fields, matching(name));
    fields.emplace(fields.begin() + place, name, value);
  });
}

// By UTF-16 code units, as the standard says.
void sort_params(SearchParams& params) {
  params.change([](FormFields& fields) {
    std::ranges::stable_sort(fields, std::less(), [](const auto& field) { return to_utf16(field.first); });
  });
}

std::optional<ValuePair> search_param_at(js::Cell& list, std::size_t index) {
  const FormFields& fields = static_cast<SearchParams&>(list).fields();
  if (index >= fields.size()) return std::nullopt;
  return ValuePair{js::to_js(fields[index].first), js::to_js(fields[index].second)};
}

}  // namespace

void bind_search_params() {
  js::Binder<SearchParams>(js::kEverywhere)
      .constructor(construct_params)
      .getter("size", [](SearchParams& params) { return params.fields().size(); })
      .method("append",
              [](SearchParams& params, const UsvString& name, const UsvString& value) {
                params.change([&](FormFields& fields) { fields.emplace_back(name, value); });
              })
      .method("delete",
              [](SearchParams& params, const UsvString& name, const OptionalValue& value) {
                params.change([&](FormFields& fields) { std::erase_if(fields, matching(name, value)); });
              })
      .method("get", first_param_named)
      .method("getAll", all_params_named)
      .method("has",
              [](SearchParams& params, const UsvString& name, const OptionalValue& value) {
                return std::ranges::any_of(params.fields(), matching(name, value));
              })
      .method("set", set_param)
      .method("sort", sort_params)
      .method("toString", &SearchParams::serialize);
  bind_pair_iteration(SearchParams::own_interface, search_param_at);
}

}  // namespace bulkhead::web
