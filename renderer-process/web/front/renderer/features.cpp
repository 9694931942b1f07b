#include "renderer-process/web/front/renderer/features.h"

#include "renderer-process/web/front/hosts/bindings.h"
#include "renderer-process/web/leaves/animations/bindings.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/cssom/bindings.h"
#include "renderer-process/web/leaves/custom-elements/bindings.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/leaves/editing/bindings.h"
#include "renderer-process/web/leaves/files/bindings.h"
#include "renderer-process/web/leaves/fonts/bindings.h"
#include "renderer-process/web/leaves/forms/bindings.h"
#include "renderer-process/web/leaves/frame-callbacks/bindings.h"
#include "renderer-process/web/leaves/geometry/bindings.h"
#include "renderer-process/web/leaves/images/bindings.h"
#include "renderer-process/web/leaves/observers/bindings.h"
#include "renderer-process/web/leaves/popovers/bindings.h"
#include "renderer-process/web/leaves/preload/bindings.h"
#include "renderer-process/web/leaves/shadow-dom/bindings.h"
#include "renderer-process/web/leaves/svg/bindings.h"
#include "renderer-process/web/leaves/web-crypto/bindings.h"
#include "renderer-process/web/leaves/web-storage/bindings.h"
#include "renderer-process/web/leaves/window/bindings.h"
#include "renderer-process/web/leaves/xhr/bindings.h"
#include "renderer-process/web/leaves/xpath/bindings.h"
#include "renderer-process/web/page/frames/bindings.h"
#include "renderer-process/web/page/input/bindings.h"
#include "renderer-process/web/page/local-window/bindings.h"
#include "renderer-process/web/page/rendering/bindings.h"
#include "renderer-process/web/scope/bindings.h"
#include "renderer-process/web/services/fetch/bindings.h"
#include "renderer-process/web/services/messaging/bindings.h"
#include "renderer-process/web/services/policies/bindings.h"
#include "renderer-process/web/services/workers/bindings.h"
#include "renderer-process/web/values/data/bindings.h"
#include "renderer-process/web/values/events/bindings.h"
#include "renderer-process/web/values/scheduling/bindings.h"
#include "renderer-process/web/values/streams/bindings.h"
#include "renderer-process/web/values/timing/bindings.h"

namespace bulkhead::web {

void bind_features() {
  bind_scope();

  // Values.
  bind_event_apis();
  bind_streams();
  bind_data_apis();
  bind_scheduling();
  bind_timing();

  // Services.
  bind_violation_event();
  bind_fetch();
  bind_messaging_apis();
  bind_workers();

  // Page.
  bind_frames();
  bind_animation_events();
  bind_pointer_capture();
  define_page_elements();
  bind_mutation_events();

  // Leaves.
  define_forms();
  define_image_button();
  bind_canvas();
  bind_cssom();
  bind_web_animations();
  bind_svg();
  bind_images();  // It defines <img>, whose reflected attributes the next line binds.
  bind_dom();
  bind_file_apis();
  bind_editing();
  bind_form_apis();
  bind_frame_callbacks();
  bind_geometry_apis();
  bind_observers();
  bind_popovers();
  bind_shadow_dom();
  define_preloading_link();
  bind_storage();
  bind_subtle_crypto();
  bind_window_apis();
  bind_xml_http_request();
  bind_xpath();
  bind_web_fonts();
  bind_custom_elements();  // Last, since it gives every HTML element's interface a constructor.

  // Front.
  bind_hosts();
}

}  // namespace bulkhead::web
