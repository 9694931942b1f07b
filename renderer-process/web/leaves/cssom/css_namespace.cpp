// The functions of `CSS`: https://drafts.csswg.org/cssom/#namespacedef-css

#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/style/sheets/conditions.h"
#include "renderer-process/style/style_engine.h"
#include "renderer-process/style/values/serialization.h"
#include "renderer-process/web/leaves/cssom/bindings.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

js::Interface css_namespace{"CSS", nullptr};

bool supports(const std::string& first, const std::optional<std::string>& value) {
  if (value) return style::DeclarationBlock().set(first, style::tokenize(*value));
  return style::is_supported(style::tokenize(first)) ||
         style::is_supported(style::tokenize('(' + first + ')'));
}

struct PropertyDefinition {
  std::string name;
  std::string syntax = "*";
  bool inherits = false;
  std::optional<std::string> initial_value;

  void declare(js::Members& members) {
    members({js::required("name", name),
             {"syntax", syntax},
             js::required("inherits", inherits),
             {"initialValue", initial_value}});
  }
};

// https://drafts.css-houdini.org/css-properties-values-api/#the-registerproperty-function
void register_property(const PropertyDefinition& definition) {
  const auto refuse = [&](std::string_view kind, std::string_view cause) {
    return js::dom_exception(
        kind, fmt::format("cannot register {}: {}", shorten(definition.name, kLongestShownUrl), cause));
  };
  if (!style::is_custom_property(definition.name)) throw refuse("SyntaxError", "its name must begin with --");
  Result<style::PropertyRegistration> registration =
      style::PropertyRegistration::make(definition.syntax, definition.inherits, definition.initial_value);
  if (!registration) throw refuse("SyntaxError", registration.error().message);
  View& view = View::of(Window::current());
  if (!view.stale_styles().register_property(definition.name, std::move(*registration)))
    throw refuse("InvalidModificationError", "it is already registered");
  view.rules_changed();
}

}  // namespace

void bind_css_namespace() {
  js::Binder<js::Cell>(css_namespace, kWindow)
      .kind(js::Interface::Kind::name_space)
      .static_method("supports", supports)
      .static_method("escape", [](const std::string& name) { return style::css_identifier(name); })
      .static_method("registerProperty", register_property);
}

}  // namespace bulkhead::web
