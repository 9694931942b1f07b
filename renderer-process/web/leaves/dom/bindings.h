// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web {

void bind_attributes();
void bind_collections();
void bind_dataset();
void bind_document();
void bind_document_writing();
void bind_element();
void bind_focus();
void bind_html_elements();
void bind_inert_documents();
void bind_inner_text();
void bind_mutation_observer();
void bind_node();
void bind_ranges();
void bind_reflected_properties();
void bind_tables();
void bind_token_lists();
void bind_traversal();
void bind_ui_events();

inline void bind_dom() {
  bind_attributes();
  bind_collections();
  bind_dataset();
  bind_document();
  bind_element();
  bind_focus();
  bind_html_elements();
  bind_inert_documents();
  bind_inner_text();
  bind_mutation_observer();
  bind_node();
  bind_ranges();
  bind_reflected_properties();
  bind_tables();
  bind_token_lists();
  bind_traversal();
  bind_ui_events();
}

}  // namespace bulkhead::web
