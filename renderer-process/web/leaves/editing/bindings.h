// What this folder gives to scripts. features.cpp calls it once, in the zygote.
#pragma once

namespace bulkhead::web::editing {

void bind_editable_content();
void bind_range_geometry();
void bind_selection();
void install_document_editor();

}  // namespace bulkhead::web::editing

namespace bulkhead::web {

inline void bind_editing() {
  editing::bind_editable_content();
  editing::bind_range_geometry();
  editing::bind_selection();
  editing::install_document_editor();
}

}  // namespace bulkhead::web
