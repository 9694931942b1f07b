// Every API that scripts can use is bound by one of these functions, each beside what it binds.
#pragma once

namespace bulkhead::web {

// Call it once, before the first realm is made.
void bind_all();

void bind_abort();
void bind_animation_frames();
void bind_blob();
void bind_broadcast_channel();
void bind_collections();
void bind_console();
void bind_document();
void bind_element();
void bind_element_views();
void bind_events();
void bind_fetch();
void bind_frames();
void bind_global_scope();
void bind_html_elements();
void bind_idle_callbacks();
void bind_location_and_history();
void bind_messaging();
void bind_mutation_observer();
void bind_node();
void bind_node_scope();
void bind_performance();
void bind_scheduler();
void bind_streams();
void bind_text_codecs();
void bind_timers();
void bind_url();
void bind_window();
void bind_worker();
void bind_worker_scope();
void bind_wsh_scope();
void bind_xml_http_request();

}  // namespace bulkhead::web
