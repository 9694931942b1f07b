// The methods of Page that measure a page and take its picture.

#include <cmath>

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/views/tab_view.h"
#include "common/base64.h"

namespace bulkhead::devtools {
namespace {

// Pages are measured and scrolled from a world that neither they nor clients have touched.
constexpr std::string_view kMeasuringWorld = "Bulkhead's measurements";

constexpr int kUsualJpegQuality = 80;  // As in Chromium.

void ask_about_layout(InspectedPage& page, msg::MeasurePage question,
                      InspectedFrame::AnswerHandler on_answer) {
  ExecutionContext context = page.context_in(page.main_frame(), "");
  context.world = kMeasuringWorld;
  page.ask(context, question, std::move(on_answer));
}

// JSON has no way to write what else a renderer might send.
bool is_finite(const msg::PageMetrics& metrics) {
  return std::isfinite(metrics.scroll_offset.x + metrics.scroll_offset.y + metrics.content.width +
                       metrics.content.height);
}

std::optional<Rect> clip_in(const Params& params) {
  if (!params.has("clip")) return std::nullopt;
  const Params clip = params.object("clip");
  if (clip.number("scale", 1) != 1) throw Params::invalid("scale", "must be 1");
  const auto whole = [&](std::string_view name) { return static_cast<float>(std::round(clip.number(name))); };
  const Rect rect{whole("x"), whole("y"), whole("width"), whole("height")};
  or_throw(check_viewport(rect.size()));
  return rect;
}

// A call that wants a picture.
struct Order {
  void answer(const Bitmap& picture) const {
    if (picture.pixels.empty()) return responder.fail({"The clip is outside the viewport"});
    const Result<std::string> file = jpeg_quality ? encode_jpeg(picture, *jpeg_quality) : encode_png(picture);
    if (!file) return responder.fail({file.error().message});
    responder.succeed(JsonObject().add("data", encode_base64(*file)));
  }

  Responder responder;
  std::optional<int> jpeg_quality;
};

std::optional<int> jpeg_quality_in(const Params& params) {
  const std::string format = params.text("format", "png");
  if (format == "png") return std::nullopt;
  if (format != "jpeg") throw Params::invalid("format", "must be png or jpeg");
  const std::int64_t quality = params.integer("quality", kUsualJpegQuality);
  if (quality < 0 || quality > 100) throw Params::invalid("quality", "must be from 0 to 100");
  return std::max(static_cast<int>(quality), 1);
}

class PageScreenshots final : public PageDomainBase {
 public:
  explicit PageScreenshots(Session& session) : PageDomainBase(session) {
    on("Page.captureScreenshot", &PageScreenshots::capture_screenshot);
    on("Page.getLayoutMetrics", &PageScreenshots::get_layout_metrics);
  }

  ~PageScreenshots() override { end_enlargement(); }

 private:
  // What to put back afterwards.
  struct Enlargement {
    Size size;
    Point scroll_offset;
    ContextId document = 0;
  };

  Size viewport_size() const { return page().tab().main_frame().viewport(); }

  void measure(msg::MeasurePage question, const Responder& responder,
               std::function<void(const msg::PageMetrics&)> next) {
    ask_about_layout(page(), question,
                     lifetime_.guard([responder, next = std::move(next)](const msg::InspectorAnswer& answer) {
                       const auto* metrics = std::get_if<msg::PageMetrics>(&answer);
                       try {
                         if (metrics == nullptr || !is_finite(*metrics))
                           throw ProtocolError{"The page could not be measured"};
                         next(*metrics);
                       } catch (const ProtocolError& error) {
                         responder.fail(error);
                       }
                     }));
  }

  void get_layout_metrics(const Params& /*params*/, const Responder& responder) {
    measure({}, responder, [this, responder](const msg::PageMetrics& metrics) {
      const JsonObject viewport = JsonObject()
                                      .add("pageX", metrics.scroll_offset.x)
                                      .add("pageY", metrics.scroll_offset.y)
                                      .add("clientWidth", viewport_size().width)
                                      .add("clientHeight", viewport_size().height);
      const JsonObject content = JsonObject()
                                     .add("x", 0)
                                     .add("y", 0)
                                     .add("width", metrics.content.width)
                                     .add("height", metrics.content.height);
      responder.succeed(JsonObject()
                            .add("cssLayoutViewport", viewport)
                            .add("cssVisualViewport", viewport)
                            .add("cssContentSize", content));
    });
  }

  // A clip is in the document's coordinates.
  void capture_screenshot(const Params& params, const Responder& responder) {
    const Order order{responder, jpeg_quality_in(params)};
    const std::optional<Rect> clip = clip_in(params);
    const bool may_leave_viewport = params.flag("captureBeyondViewport", false);
    if (!clip && !may_leave_viewport) return capture(Rect::at({}, viewport_size()), order);

    measure({}, responder, [=, this](const msg::PageMetrics& metrics) {
      const Rect wanted = clip.value_or(Rect::at({}, metrics.content));
      const Rect shown = Rect::at(metrics.scroll_offset, viewport_size());
      if (!may_leave_viewport || shown.intersection(wanted) == wanted)
        return capture(wanted.moved(-shown.origin()), order);
      capture_enlarged(wanted, metrics.scroll_offset, order);
    });
  }

  // Only what is near the viewport is ever drawn, so the viewport has to take in all that is wanted.
  void capture_enlarged(const Rect& wanted, Point scroll_offset, const Order& order) {
    if (enlargement_) throw ProtocolError{"Another screenshot is being taken"};
    const Size own = viewport_size();
    const Size enlarged{std::max(own.width, wanted.right()), std::max(own.height, wanted.bottom())};
    or_throw(check_viewport(enlarged));
    session().begin(command::Resize{tab_id(), enlarged});
    enlargement_ = {own, scroll_offset, page().context_in(page().main_frame(), "").id};
    ask_about_layout(page(), {Point()}, lifetime_.guard([=, this](const msg::InspectorAnswer& /*answer*/) {
      capture(wanted, order, [this] { end_enlargement(); });
    }));
  }

  void end_enlargement() {
    const std::optional<Enlargement> ended = std::exchange(enlargement_, std::nullopt);
    if (!ended || page().frames().empty()) return;
    session().begin(command::Resize{tab_id(), ended->size});
    if (!page().main_frame().contexts.empty())
      ask_about_layout(page(), {ended->scroll_offset}, [](const msg::InspectorAnswer& /*answer*/) {});
  }

  void on_context_destroyed(ContextId context) override {
    if (enlargement_ && enlargement_->document == context) end_enlargement();
  }

  void capture(const Rect& part, const Order& order, const std::function<void()>& on_captured = [] {}) {
    session().execute(command::Capture{tab_id()}, [part, order, on_captured](const Reply& reply) {
      on_captured();
      if (const auto* failure = std::get_if<reply::Failure>(&reply))
        return order.responder.fail({failure->cause});
      order.answer(std::get<reply::Picture>(reply).bitmap.cropped(part));
    });
  }

  std::optional<Enlargement> enlargement_;
  Lifetime lifetime_;
};

}  // namespace

std::unique_ptr<Domain> make_page_screenshots(Session& session) {
  return std::make_unique<PageScreenshots>(session);
}

}  // namespace bulkhead::devtools
