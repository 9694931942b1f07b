// The <img> element: https://html.spec.whatwg.org/multipage/embedded-content.html#the-img-element. It decides
// when to load which file, and the View's Images does the loading. It belongs to the main thread.
#pragma once

#include <vector>

#include "renderer-process/dom/html_elements.h"
#include "renderer-process/js/promise.h"
#include "renderer-process/web/page/rendering/images.h"

namespace bulkhead::web {

class ImageElement final : public dom::Element, public ImageObserver {
 public:
  static inline js::Interface own_interface{"HTMLImageElement", &dom::html_element_interface};
  using Element::Element;

  void trace(js::Tracer& tracer) const override;
  bool is_exposed_by_name() const override { return true; }

  // It has loaded or failed, or has nothing to load.
  bool is_complete() const;

  // Pixels are decoded only when they are drawn, so this waits for the file alone.
  js::Promise decode();

  // For the window's ImageUpdates, which calls each of these when its time has come.
  void choose_source(View& view);
  void load_if_near_viewport(View& view);
  bool is_deferred() const { return state_ == State::deferred; }

  // Has choose_source() called once the running script has finished, as it may set several attributes.
  void plan_choice();

 private:
  enum class State : std::uint8_t { settled, choice_is_due, deferred };

  void attribute_changed(const dom::Name& name, const dom::Name* value) override;
  void was_connected() override { plan_choice(); }

  void image_finished() override;
  std::size_t extra_outside_bytes() const override { return Images::bytes_owned_by(*this); }

  bool is_lazy() const;
  void load(View& view);

  State state_ = State::settled;
  bool follows_viewport_ = false;  // The window's ImageUpdates has it choose again after a resize.
  bool source_was_set_ = false;    // Then an event is due, even if the source is the same as before.
  std::vector<js::Traced> decode_promises_;
};

}  // namespace bulkhead::web
