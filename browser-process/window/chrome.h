// The tab strip and the toolbar: what they show, and how. Ui thread.
#pragma once

#include <string>
#include <vector>

#include "browser-process/tabs/tab_list.h"
#include "browser-process/window/painter.h"
#include "browser-process/window/text_field.h"

namespace bulkhead::window {

struct TabLabel {
  TabId id;
  std::string title;
  int pid = 0;
  RendererId renderer;
  TabState state = TabState::ready;
  bool is_in_front = false;
  bool has_dialog = false;

  bool operator==(const TabLabel&) const = default;
};

// The chrome is drawn again only when this changes.
struct Chrome {
  bool is_any_tab_loading() const;

  float width = 0;
  std::vector<TabLabel> tabs;  // As many as fit, around the one in front.
  std::string window_title;
  std::string address;
  std::string host;  // The part of the address that stands out.
  bool can_go_back = false;
  bool can_go_forward = false;
  bool is_loading = false;

  std::optional<TextField> typed_address;
  std::string address_problem;
  bool shows_outlines = false;
  bool shows_task_manager = false;
  int spinner_step = 0;
  std::optional<Action> hovered;

  bool operator==(const Chrome&) const = default;
};

// Fills in what comes from the tabs.
Chrome describe_chrome(TabList& tabs, float width);

// Where the address's text is.
Rect address_text_rect(float width);

void draw_chrome(Painter& painter, const Chrome& chrome);

}  // namespace bulkhead::window
