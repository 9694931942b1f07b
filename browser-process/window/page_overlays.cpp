#include "browser-process/window/page_overlays.h"

#include <array>
#include <cmath>

#include "browser-process/window/theme.h"
#include "common/text.h"

namespace bulkhead::window {
namespace {

// A page's text is cut to this before it is laid out.
constexpr std::size_t kLongestMessage = 2000;

constexpr float kPadding = 20;
constexpr auto kCentered = TextStyle::Align::center;

std::string name_of(const DocumentHost& document) {
  const bool is_on_web = document.url().scheme().starts_with("http");
  return is_on_web ? document.principal().site.serialize() : shorten(document.url().href(), 60);
}

// A column in the upper middle of the area.
Rect column_in(const Rect& area, float width, float height) {
  const float fitted = std::min(width, area.width - 2 * kPadding);
  return {std::round(area.center().x - fitted / 2),
          std::round(area.y + std::max((area.height - height) / 3, 8.0F)), fitted, height};
}

void draw_outline(Painter& painter, const Rect& rect, const DocumentHost& document) {
  const RendererHost& renderer = document.renderer();
  const Color color = renderer.failure() ? theme::kMuted : theme::color_of(renderer.id());
  const std::string process = renderer.failure() ? "crashed" : fmt::format("pid {}", renderer.pid());
  const std::string label = fmt::format("{}  ·  {}", name_of(document), process);
  const float width = std::min(painter.badge_width(label) + 4, rect.width);
  painter.canvas.outline(rect, color, 0, 2);
  painter.badge({rect.right() - width, rect.y, width, std::min(20.0F, rect.height)}, label, color, 0);
}

}  // namespace

PageOverlays describe_overlays(const Tab* tab, const Rect& area) {
  PageOverlays overlays{.area = area};
  if (tab == nullptr) return overlays;
  overlays.tab = tab->id();
  if (tab->state() == TabState::crashed) overlays.crash = tab->failure()->message;
  for (const DocumentHost* document : tab->frames().documents()) {
    if (const std::optional<event::Dialog>& dialog = document->dialog(); dialog && !overlays.dialog) {
      const Origin& origin = document->origin();
      overlays.dialog = {document->id(), dialog->kind,
                         origin.serialize().starts_with("http") ? origin.serialize() : "This page",
                         shorten(dialog->message, kLongestMessage),
                         shorten(dialog->default_text, kLongestMessage)};
    }
    const RendererHost& renderer = document->renderer();
    if (!overlays.hung && renderer.is_usable() && renderer.is_hung())
      overlays.hung = {renderer.pid(), name_of(*document)};
  }
  return overlays;
}

void draw_welcome(Painter& painter, const Rect& area) {
  constexpr std::array<std::array<std::string_view, 2>, 4> kHints{
      {{"Ctrl+L", "Type an address"},
       {"Ctrl+T", "Open a tab"},
       {"Ctrl+Shift+F", "See which process draws what"},
       {"Shift+Esc", "Open the task manager"}}};
  Canvas& canvas = painter.canvas;
  canvas.fill(area, theme::kSunken, 0);
  Rect row = column_in(area, 340, 200);
  row.height = 44;
  canvas.text("Bulkhead", row, {.color = theme::kText, .size = 30, .is_bold = true, .align = kCentered});
  row = {row.x, row.bottom() + kPadding, row.width, 24};
  for (const auto& [keys, meaning] : kHints) {
    const Rect key_cap{row.x, row.y, 110, row.height};
    canvas.fill(key_cap, theme::kSurface, 6);
    canvas.outline(key_cap, theme::kRule, 6, 1);
    canvas.text(keys, key_cap, {.color = theme::kText, .size = 12, .align = kCentered});
    canvas.text(meaning, row.inset({.left = key_cap.width + 16}), {theme::kMuted, 14});
    row.y += 34;
  }
}

void draw_crash(Painter& painter, const Rect& area, std::string_view cause) {
  Canvas& canvas = painter.canvas;
  canvas.fill(area, theme::kSunken, 0);
  const Rect column = column_in(area, 520, 230);
  const Point mark{column.center().x, column.y + 28};
  canvas.fill(Rect::at(mark, {}).outset(28), {theme::kDanger.rgb, 0.12F}, 28);
  painter.icon(Icon::cross, mark, theme::kDanger, 1.9F);
  canvas.text("This tab has crashed", {column.x, column.y + 72, column.width, 32},
              {.color = theme::kText, .size = 22, .is_bold = true, .align = kCentered});

  std::string message =
      fmt::format("{}.\nTabs in other processes carry on.", shorten(cause, kLongestMessage));
  message[0] = to_ascii_upper(message[0]);
  const TextStyle style{.color = theme::kMuted, .size = 14, .align = kCentered};
  const Rect text{column.x, column.y + 114, column.width,
                  canvas.height_of(message, {column.width, 120}, style)};
  canvas.paragraph(message, text, style);
  painter.button({std::round(mark.x + painter.button_width("Reload") / 2), text.bottom() + kPadding},
                 "Reload", {Action::Kind::traverse}, theme::kAccent);
}

void draw_frame_notes(Painter& painter, const PageOverlays& overlays, const FrameStack& stack) {
  constexpr std::size_t kMostNotes = 100;  // Each costs the ui thread some text, at every frame.
  std::vector<PlacedFrame> frames = stack.frames();
  frames.insert(frames.end(), stack.inner_frames().begin(), stack.inner_frames().end());
  frames.resize(std::min(frames.size(), kMostNotes));
  for (const PlacedFrame& placed : frames) {
    const DocumentHost* document = placed.frame->document();
    if (document == nullptr) continue;
    const Rect rect = placed.clip.moved(overlays.area.origin());
    if (document->renderer().failure())
      painter.canvas.text("This frame has crashed", rect, {.color = theme::kMuted, .align = kCentered});
    if (overlays.shows_outlines) draw_outline(painter, rect, *document);
  }
}

Rect hung_bar_rect(const Rect& area) {
  return {area.x, area.y, area.width, Painter::kButtonHeight + 16};
}

void draw_hung_bar(Painter& painter, const Rect& area, const HungProcess& hung) {
  const Rect bar = hung_bar_rect(area);
  painter.canvas.fill(bar, theme::kWarning, 0);
  painter.canvas.fill({bar.x, bar.bottom() - 1, bar.width, 1}, {0xE7C770}, 0);
  float right = bar.right() - 12;
  right = painter.button({right, bar.y + 8}, "End process", {Action::Kind::end_process, hung.pid},
                         theme::kDanger);
  right = painter.button({right - 8, bar.y + 8}, "Wait", {Action::Kind::wait_for_process, hung.pid});
  painter.canvas.text(fmt::format("{} is not responding (process {}).", hung.site, hung.pid),
                      Rect::between(bar.x + 16, bar.y, right - 12, bar.bottom()), {theme::kText, 14});
}

void draw_dialog(Painter& painter, const PageOverlays& overlays) {
  Canvas& canvas = painter.canvas;
  const ShownDialog& dialog = *overlays.dialog;
  const bool is_leaving = dialog.kind == msg::DialogKind::before_unload;
  const std::string_view message =
      is_leaving ? std::string_view("Changes that you made may not be saved.") : dialog.message;
  const TextStyle body{theme::kText, 14};

  Rect card = column_in(overlays.area, 440, 0);
  card.y = overlays.area.y + 24;
  const Rect title{card.x + kPadding, card.y + kPadding, card.width - 2 * kPadding, 22};
  Rect text{title.x, title.bottom() + 10, title.width, std::max(overlays.area.height - 220, 20.0F)};
  text.height = canvas.height_of(message, text.size(), body);
  const Rect field{text.x, text.bottom() + 12, text.width, 32};
  const float buttons_top = (dialog.kind == msg::DialogKind::prompt ? field : text).bottom() + kPadding;
  card.height = buttons_top + Painter::kButtonHeight + kPadding - card.y;

  canvas.fill(overlays.area, {theme::kStrip.rgb, 0.35F}, 0);
  for (const float spread : {6.0F, 4.0F, 2.0F}) {
    canvas.fill(card.moved({0, 2}).outset(spread), {0, 0.05F}, 12 + spread);
  }
  canvas.fill(card, theme::kSurface, 12);
  canvas.text(is_leaving ? "Leave this page?" : dialog.origin + " says", title, {theme::kText, 15, true});
  canvas.paragraph(message, text, body);
  if (dialog.kind == msg::DialogKind::prompt) {
    canvas.outline(field, theme::kAccent, 7, 2);
    overlays.answer.draw(canvas, field.inset({0, 10, 0, 10}));
  }
  const float right = painter.button({title.right(), buttons_top}, is_leaving ? "Leave" : "OK",
                                     {Action::Kind::accept_dialog}, theme::kAccent);
  if (dialog.kind != msg::DialogKind::alert)
    painter.button({right - 8, buttons_top}, is_leaving ? "Stay" : "Cancel", {Action::Kind::dismiss_dialog});
}

}  // namespace bulkhead::window
