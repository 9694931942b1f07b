// Every API that scripts can use is bound by one of these functions, each beside what it binds.
#pragma once

namespace bulkhead::web {

// Call it once, before the first realm is made.
void bind_all();

void bind_abort();
void bind_animation_frames();
void bind_attributes();
void bind_blob();
void bind_broadcast_channel();
void bind_collections();
void bind_console();
void bind_crypto();
void bind_document();
void bind_dom_rect();
void bind_element();
void bind_element_views();
void bind_events();
void bind_fetch();
void bind_focus();
void bind_form_data();
void bind_forms();
void bind_frames();
void bind_geometry();
void bind_global_scope();
void bind_html_elements();
void bind_idle_callbacks();
void bind_images();
void bind_isolated_worlds();
void bind_inert_documents();
void bind_inner_text();
void bind_inputs();
void bind_intersection_observer();
void bind_location_and_history();
void bind_media_queries();
void bind_messaging();
void bind_mutation_observer();
void bind_node();
void bind_node_scope();
void bind_pair_iterator();
void bind_performance();
void bind_pointer_capture();
void bind_ranges();
void bind_reflected_properties();
void bind_resize_observer();
void bind_scheduler();
void bind_selects();
void bind_storage();
void bind_streams();
void bind_style_declaration();
void bind_style_sheets();
void bind_svg();
void bind_tables();
void bind_text_codecs();
void bind_timers();
void bind_traversal();
void bind_ui_events();  // After the fields that it builds on.
void bind_url();
void bind_window();
void bind_worker();
void bind_worker_scope();
void bind_wsh_scope();
void bind_xml_http_request();

}  // namespace bulkhead::web
