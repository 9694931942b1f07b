#include "browser-process/window/task_manager_pane.h"

#include "browser-process/commands/json_rendering.h"
#include "browser-process/window/theme.h"
#include "common/json/json_reader.h"

namespace bulkhead::window {
namespace {

constexpr float kCellHeight = 20;
constexpr float kPaneMargin = 12;

struct CellColors {
  Color text;
  std::optional<Color> background;
  bool is_bold = false;
};

CellColors colors_of(task_manager::Style style) {
  using enum task_manager::Style;
  switch (style) {
    case plain:
      break;
    case faint:
      return {theme::kMuted};
    case strong:
      return {.text = theme::kText, .is_bold = true};
    case accent:
      return {theme::kAccent};
    case good:
      return {{0x15803D}};
    case warning:
      return {{0xB45309}};
    case danger:
      return {.text = theme::kDanger, .is_bold = true};
    case heading:
      return {theme::kSurface, theme::kStrip, true};
    case sorted_heading:
      return {theme::kSurface, theme::kAccent, true};
    case selected:
      return {theme::kText, theme::kSelection};
  }
  return {theme::kText};
}

std::optional<Command> command_for(const task_manager::Request& request) {
  using enum task_manager::Request::TabAction;
  const TabId tab{static_cast<std::uint64_t>(request.tab)};
  if (request.end_process) return command::Kill{*request.end_process};
  if (request.budget_mib)
    return command::SetPolicy{.memory_budget_kib = std::uint64_t{1024} * *request.budget_mib};
  if (request.process_limit) return command::SetPolicy{.process_limit = *request.process_limit};
  if (!request.tab_action) return std::nullopt;
  if (request.tab_action == freeze) return command::Freeze{tab};
  if (request.tab_action == discard) return command::Discard{tab};
  return command::Pin{tab, request.tab_action == pin};
}

}  // namespace

TaskManagerPane::TaskManagerPane(CommandRunner& commands, std::function<void()> on_change)
    : commands_(commands), on_change_(std::move(on_change)), next_sample_(commands.browser().ui().io()) {
  sample();
}

void TaskManagerPane::sample() {
  const auto on_reply = [this](const Reply& reply) {
    const Result<boost::json::object> listing = parse_json_object(reply_to_json(reply).text());
    if (listing && std::holds_alternative<reply::Processes>(reply))
      view_.update(*listing, SteadyClock().now());
    next_sample_.start(task_manager::kUpdateInterval, [this] { sample(); });
    on_change_();
  };
  sampling_ = commands_.execute(command::ListProcesses{}, {on_reply});
}

bool TaskManagerPane::press(const msg::KeyInput& key) {
  const task_manager::Request request = view_.press(key.key);
  if (const std::optional<Command> command = command_for(request)) run(*command);
  on_change_();
  return !request.quit;
}

void TaskManagerPane::run(const Command& command) {
  const auto on_reply = [this](const Reply& reply) {
    if (const auto* failure = std::get_if<reply::Failure>(&reply)) view_.set_notice(failure->cause);
    sample();
  };
  running_ = commands_.execute(command, {on_reply});
}

void TaskManagerPane::click(Point point) {
  const Point inside = point - first_cell_.origin();
  view_.click(static_cast<int>(inside.x / first_cell_.width),
              static_cast<int>(inside.y / first_cell_.height));
  on_change_();
}

void TaskManagerPane::turn_wheel(float distance) {
  if (distance != 0) view_.press(distance > 0 ? "ArrowDown" : "ArrowUp");
  on_change_();
}

void TaskManagerPane::draw(Canvas& canvas, const Rect& area) {
  const Rect grid = area.outset(-kPaneMargin);
  first_cell_ = {grid.x, grid.y, std::max(canvas.width_of("0", {.is_monospace = true}), 1.0F), kCellHeight};
  canvas.fill(area, theme::kSurface, 0);
  Rect rect = first_cell_;
  for (const task_manager::Line& line : view_.draw(static_cast<int>(grid.width / first_cell_.width),
                                                   static_cast<int>(grid.height / kCellHeight))) {
    rect.x = grid.x;
    for (const task_manager::Span& span : line) {
      rect.width = static_cast<float>(task_manager::width_of(span.text)) * first_cell_.width;
      draw_span(canvas, span, rect);
      rect.x += rect.width;
    }
    rect.y += kCellHeight;
  }
}

// A glyph from another font may be wider than its cell, and should not be cut to an ellipsis for that.
void TaskManagerPane::draw_span(Canvas& canvas, const task_manager::Span& span, const Rect& rect) const {
  const CellColors colors = colors_of(span.style);
  if (colors.background) canvas.fill(rect, *colors.background, 0);
  canvas.text(span.text, rect.inset({.right = -rect.width - first_cell_.width}),
              {.color = colors.text, .is_bold = colors.is_bold, .is_monospace = true});
}

}  // namespace bulkhead::window
