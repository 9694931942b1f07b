// A document and its StyleEngine, joined as a View joins them, with no window and no layout.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer-process/dom/document.h"
#include "renderer-process/style/style_engine.h"
#include "tests/support/realm/test_realm.h"

namespace bulkhead::style {

class StyledDocument final : private dom::DocumentObserver {
 public:
  // `body` is the markup inside <body>. It needs a js::TestRealm.
  StyledDocument(std::string css, std::string_view body);
  ~StyledDocument();

  dom::Document& document() const { return *document_; }
  StyleEngine& engine() { return engine_; }
  StyleSheet& sheet() { return sheet_; }

  dom::Element& find(std::string_view selector) const;
  dom::Element& insert(dom::Node& parent, std::string_view tag, dom::Node* before = nullptr) const;
  void insert_rule(std::string css, std::size_t index);
  void apply_sheet(Size viewport = {800, 600});

  // The computed value of a longhand or a custom property, after an update.
  std::string value(std::string_view selector, std::string_view property, Pseudo pseudo = Pseudo::none);

  // The work of one update.
  StyleStatistics update();

 private:
  void node_inserted(dom::Node& node) override;
  void node_will_be_removed(dom::Node& node) override;
  void node_removed(dom::Node& node) override { engine_.node_removed(node); }
  void children_changed(dom::Node& parent) override;
  void attribute_changed(dom::Element& element, const dom::Name& name, const dom::Name& old_value) override;
  void text_changed(dom::CharacterData& node, const std::string& old_data) override;
  void state_changed(dom::Element& element) override { engine_.state_changed(element); }

  bool fires_mutation_events() const override { return false; }
  void link_activated(const dom::Element& /*link*/, const Url& /*url*/) override {}
  void listener_added(std::string_view /*type*/) override {}
  bool allows_handler_attribute(dom::Element& /*element*/, const dom::Name& /*code*/) override {
    return true;
  }
  bool allows_style_attribute(dom::Element& /*element*/, const dom::Name& /*text*/) override { return true; }
  bool allows_base_url(const Url& /*url*/) override { return true; }
  void focus_requested(dom::Element& /*element*/) override {}
  void queue_task(std::string /*name*/, std::function<void()> /*steps*/) override {}

  js::Root<dom::Document> document_ = js::make<dom::Document>();
  StyleSheet sheet_;
  StyleEngine engine_{*document_};
};

std::string repeat(std::string_view text, int count);

}  // namespace bulkhead::style
