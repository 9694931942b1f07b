#include "renderer-process/web/leaves/fonts/font_face.h"

#include <fmt/core.h>

#include <utility>

#include "common/text.h"
#include "renderer-process/style/values/parsing.h"
#include "renderer-process/web/leaves/fonts/font_face_set.h"

namespace bulkhead::web {
namespace {

// The standard's advice, which Chromium takes too.
constexpr Duration kShortPeriod = std::chrono::seconds(3);
constexpr Duration kExtremelySmallPeriod = std::chrono::milliseconds(100);

}  // namespace

js::Root<FontFace> FontFace::of_rule(NetworkScope& scope, const style::RuleRef& rule) {
  const style::DeclarationBlock& block = rule->declarations();
  const std::optional<std::string> family =
      style::font_family(style::tokenize(block.value_of("font-family")), {});
  std::optional<std::vector<FontSource>> sources = parse_font_sources(block.value_of("src"));
  if (!family || !sources) return nullptr;

  const js::RealmScope realm(scope);
  js::Root<FontFace> face = js::make<FontFace>(scope, *family);
  face->rule_ = rule;
  const std::shared_ptr<const Url>& base_url = rule->context().base_url;
  face->set_sources(std::move(*sources), base_url ? *base_url : scope.base_url());
  for (std::size_t index = 0; index < kDescriptorCount; ++index) {
    face->set_descriptor(index, block.value_of(kDescriptors[index].css_name));
  }
  return face;
}

FontFace::FontFace(NetworkScope& scope, const std::string& family)
    : ScopedCell(scope),
      traits_(std::make_shared<text::FaceTraits>(text::FaceTraits{family})),
      load_(std::make_shared<std::function<void()>>([this] { load(); })) {
  for (std::size_t index = 0; index < kDescriptorCount; ++index) {
    descriptors_[index] = kDescriptors[index].initial;
  }
}

void FontFace::trace(js::Tracer& tracer) const {
  ScopedCell::trace(tracer);
  tracer(promise_);
  for (const FontFaceSet* set : sets) {
    tracer(set);
  }
}

void FontFace::set_family(const std::string& family) {
  FaceSettings settings{*traits_, display_};
  settings.traits.family = family;
  changed(std::move(settings));
}

bool FontFace::set_descriptor(std::size_t index, std::string_view css) {
  if (css.empty()) return false;
  FaceSettings settings{*traits_, display_};
  std::optional<std::string> value = kDescriptors[index].read(style::tokenize(css), settings);
  if (!value) return false;
  descriptors_[index] = std::move(*value);
  changed(std::move(settings));
  return true;
}

void FontFace::changed(FaceSettings settings) {
  traits_ = std::make_shared<text::FaceTraits>(std::move(settings.traits));
  display_ = settings.display;
  if (status_ == FontStatus::unloaded) period_ = display_ == FontDisplay::swap ? Period::swap : Period::block;
  tell_sets();
}

void FontFace::tell_sets() const {
  for (FontFaceSet* set : sets) {
    set->faces_changed();
  }
}

void FontFace::set_sources(std::vector<FontSource> sources, Url base_url) {
  sources_ = std::move(sources);
  base_url_ = std::move(base_url);
}

void FontFace::set_bytes(std::string_view bytes) {
  Result<std::shared_ptr<const text::FontFile>> file = text::FontFile::decode(bytes);
  if (!file) return fail_to_parse(file.error().message);
  finish(std::move(*file));
}

void FontFace::fail_to_parse(std::string reason) {
  error_name_ = "SyntaxError";
  error_message_ = std::move(reason);
  finish(nullptr);
}

void FontFace::load() {
  if (status_ != FontStatus::unloaded || scope().is_shut_down()) return;
  const js::RealmScope realm(scope());
  status_ = FontStatus::loading;
  for (FontFaceSet* set : sets) {
    set->face_started_loading();
  }
  if (display_ == FontDisplay::optional) {
    enter_period_after(Period::failure, kExtremelySmallPeriod);
  } else if (display_ == FontDisplay::fallback) {
    enter_period_after(Period::swap, kExtremelySmallPeriod);
    enter_period_after(Period::failure, kShortPeriod);
  } else if (display_ != FontDisplay::swap) {
    enter_period_after(Period::swap, kShortPeriod);
  }
  // Layout may be under way, and must not see the fonts change.
  scope().queue_task(loop::TaskSource::networking, "load a font",
                     [face = js::Root(this)] { face->try_next_source(); });
}

void FontFace::enter_period_after(Period period, Duration delay) {
  loop::TaskGroup& tasks = scope().tasks();
  const auto enter = [face = js::Root(this), period] {
    face->period_ = period;
    face->tell_sets();
  };
  period_timers_.push_back(tasks.post_at(
      {.source = loop::TaskSource::rendering, .name = "stop waiting for a font", .steps = enter},
      tasks.loop().now() + delay));
}

void FontFace::try_next_source() {
  while (next_source_ < sources_.size()) {
    const FontSource& source = sources_[next_source_++];
    if (source.is_local) {
      Result<std::shared_ptr<const text::FontFile>> file = text::FontFile::installed(source.name);
      if (file) return finish(std::move(*file));
      error_message_ = file.error().message;
    } else if (const Result<Url> url = Url::parse(source.name, base_url_)) {
      return scope().fetcher().fetch(
          ResourceRequest::plain(*url, msg::Destination::font, msg::RequestMode::cors), {},
          [face = js::Root(this), url = *url](const Response& response) { face->receive(url, response); });
    }
  }
  finish(nullptr);
}

void FontFace::receive(const Url& url, const Response& response) {
  const std::optional<Error> failure = response.failure();
  Result<std::shared_ptr<const text::FontFile>> file =
      failure ? *failure : text::FontFile::decode(response.body);
  if (file) return finish(std::move(*file));
  error_message_ = "cannot use the font " + shorten(url.href(), kLongestShownUrl);
  scope().print(msg::ConsoleLevel::warn, error_message_ + ": " + file.error().message);
  try_next_source();
}

void FontFace::finish(std::shared_ptr<const text::FontFile> file) {
  for (const loop::TaskId timer : std::exchange(period_timers_, {})) {
    scope().tasks().cancel(timer);
  }
  sources_ = {};
  file_ = std::move(file);
  status_ = file_ ? FontStatus::loaded : FontStatus::error;
  if (file_) set_outside_bytes(file_->tables().size());
  settle_promise();
  for (FontFaceSet* set : sets) {
    set->face_finished(*this);
  }
}

js::Promise FontFace::loaded() {
  if (promise_.get().is_undefined()) {
    promise_ = js::Promise::pending().value();
    settle_promise();
  }
  return js::Promise(promise_.get());
}

void FontFace::settle_promise() {
  if (promise_.get().is_undefined()) return;
  const js::Promise promise(promise_.get());
  if (status_ == FontStatus::loaded) promise.resolve(js::Value::of(this));
  if (status_ == FontStatus::error) promise.reject(js::dom_exception(error_name_, error_message_).value);
}

}  // namespace bulkhead::web
