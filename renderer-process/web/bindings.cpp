#include "renderer-process/web/bindings.h"

namespace bulkhead::web {

void bind_all() {
  bind_abort();
  bind_animation_frames();
  bind_attributes();
  bind_blob();
  bind_broadcast_channel();
  bind_collections();
  bind_console();
  bind_crypto();
  bind_document();
  bind_dom_rect();
  bind_element();
  bind_element_views();
  bind_events();
  bind_fetch();
  bind_focus();
  bind_form_data();
  bind_forms();
  bind_frames();
  bind_geometry();
  bind_global_scope();
  bind_html_elements();
  bind_idle_callbacks();
  bind_images();
  bind_inert_documents();
  bind_inner_text();
  bind_inputs();
  bind_intersection_observer();
  bind_isolated_worlds();
  bind_location_and_history();
  bind_media_queries();
  bind_messaging();
  bind_mutation_observer();
  bind_node();
  bind_node_scope();
  bind_pair_iterator();
  bind_performance();
  bind_pointer_capture();
  bind_ranges();
  bind_reflected_properties();
  bind_resize_observer();
  bind_scheduler();
  bind_selects();
  bind_storage();
  bind_streams();
  bind_style_declaration();
  bind_style_sheets();
  bind_svg();
  bind_tables();
  bind_text_codecs();
  bind_timers();
  bind_traversal();
  bind_url();
  bind_window();
  bind_worker();
  bind_worker_scope();
  bind_wsh_scope();
  bind_xml_http_request();
}

}  // namespace bulkhead::web
