// What the window draws over a page, or instead of one. Ui thread.
#pragma once

#include <optional>
#include <string>

#include "browser-process/views/frame_stack.h"
#include "browser-process/window/painter.h"
#include "browser-process/window/text_field.h"

namespace bulkhead::window {

struct ShownDialog {
  DocumentId document;
  msg::DialogKind kind = msg::DialogKind::alert;
  std::string origin;
  std::string message;
  std::string default_text;

  bool operator==(const ShownDialog&) const = default;
};

struct HungProcess {
  int pid = 0;
  std::string site;

  bool operator==(const HungProcess&) const = default;
};

// The page's area is drawn again when this changes, as well as for each frame.
struct PageOverlays {
  Rect area;
  TabId tab;  // None if there are no tabs.
  std::optional<std::string> crash;
  std::optional<ShownDialog> dialog;
  std::optional<HungProcess> hung;

  TextField answer;  // To a prompt.
  bool shows_outlines = false;
  std::optional<Action> hovered;

  bool operator==(const PageOverlays&) const = default;
};

// Fills in what comes from the tab.
PageOverlays describe_overlays(const Tab* tab, const Rect& area);

// These two fill the area.
void draw_welcome(Painter& painter, const Rect& area);
void draw_crash(Painter& painter, const Rect& area, std::string_view cause);

// The site and the process of each frame, and a word on any that has crashed.
void draw_frame_notes(Painter& painter, const PageOverlays& overlays, const FrameStack& stack);

// The bar's place, which the page does not get the pointer in.
Rect hung_bar_rect(const Rect& area);
void draw_hung_bar(Painter& painter, const Rect& area, const HungProcess& hung);

void draw_dialog(Painter& painter, const PageOverlays& overlays);

}  // namespace bulkhead::window
