#include "renderer-process/web/page/rendering/images.h"

#include "common/enum_names.h"
#include "common/text.h"
#include "renderer-process/image/encoded_image.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {

struct ImageResource {
  bool is_finished() const { return image || is_broken; }

  Url url;
  std::string key;
  std::shared_ptr<const display::Image> image;
  bool is_broken = false;
  bool is_cross_origin = false;
  bool delays_load_event = false;
  bool was_used_lately = true;
  std::vector<dom::Element*> waiting;
  std::vector<js::Weak<dom::Element>> laid_out_without_it;
};

namespace {

// Files that nothing shows are dropped each time that this much more has arrived. Those asked for since the
// time before are spared, so an image that a script has preloaded is still there when it is wanted.
constexpr std::size_t kBytesBetweenPrunings = std::size_t{4} << 20;

// What an entry costs beside its file, so that tiny or broken images also lead to pruning.
constexpr std::size_t kCostOfAnEntry = 1024;

// An element's "current request" and "pending request".
struct ImageRequests final : dom::RenderingData {
  ImageSource source;
  std::shared_ptr<ImageResource> pending;  // For `source`, until it arrives.
  std::shared_ptr<ImageResource> current;
  float current_density = 1;
  bool owns_file = false;
  unsigned serial = 0;  // Counts the calls of show(), so that an event which is out of date is not fired.
};

// Requests for one URL share an image only if they have the same `crossorigin`.
// https://html.spec.whatwg.org/multipage/images.html#list-of-available-images
std::string key_of(const ResourceRequest& request) {
  const msg::Request& details = request.details;
  if (details.mode == msg::RequestMode::no_cors) return details.url.href();
  return fmt::format("{} {}", enum_name(details.credentials), details.url.href());
}

ImageRequests* find_requests(const dom::Element& element) {
  const style::ElementData* data = style::ElementData::find(element);
  return data == nullptr ? nullptr : dynamic_cast<ImageRequests*>(data->resource_if_any());
}

ImageRequests& requests_of(dom::Element& element) {
  if (find_requests(element) == nullptr)
    style::ElementData::of(element).resource() = std::make_unique<ImageRequests>();
  return *find_requests(element);
}

void make_pending_current(dom::Element& element, bool owns_file) {
  ImageRequests& requests = requests_of(element);
  requests.owns_file = owns_file;
  requests.current = std::exchange(requests.pending, nullptr);
  requests.current_density = requests.source.density;
  if (View* view = View::of(element)) view->content_changed(element);
}

void announce_outcome(dom::Element& element, unsigned serial) {
  const ImageRequests& requests = requests_of(element);
  if (requests.serial != serial) return;
  if (auto* observer = dynamic_cast<ImageObserver*>(&element)) observer->image_finished();
  element.fire(requests.current && requests.current->image ? "load" : "error");
}

// The zygote fills it.
std::map<std::string, Images::Reader, std::less<>>& readers_by_type() {
  static std::map<std::string, Images::Reader, std::less<>> readers;
  return readers;
}

Result<std::shared_ptr<const display::Image>> read_image(const Response& response) {
  if (std::optional<Error> failure = response.failure()) return *failure;
  const auto reader = readers_by_type().find(response.type ? response.type->essence() : "");
  if (reader != readers_by_type().end()) return reader->second(response.body);
  const Result<std::shared_ptr<const image::EncodedImage>> image = image::EncodedImage::read(response.body);
  if (!image) return image.error();
  return std::shared_ptr<const display::Image>(*image);
}

}  // namespace

void Images::define_format(std::string type, Reader reader) {
  readers_by_type().emplace(std::move(type), reader);
}

layout::ImageState Images::state_of(const dom::Element& element) {
  const ImageRequests* requests = find_requests(element);
  if (requests == nullptr || (!requests->current && !requests->pending)) {
    const bool names_no_source = !element.has_attribute("src"_name) && !element.has_attribute("srcset"_name);
    return {.is_broken = element.has_attribute("alt"_name) && (requests != nullptr || names_no_source)};
  }
  if (!requests->current || !requests->current->image) return {.is_broken = !requests->pending};
  const Size size = requests->current->image->natural_size();
  return {requests->current->image,
          {size.width / requests->current_density, size.height / requests->current_density}};
}

std::optional<Url> Images::current_url_of(const dom::Element& element) {
  const ImageRequests* requests = find_requests(element);
  if (requests == nullptr) return std::nullopt;
  return requests->current && requests->current->image ? requests->current->url : requests->source.url;
}

ImageSource Images::source_of(const dom::Element& element) {
  const ImageRequests* requests = find_requests(element);
  return requests == nullptr ? ImageSource() : requests->source;
}

bool Images::is_waiting(const dom::Element& element) {
  const ImageRequests* requests = find_requests(element);
  return requests != nullptr && requests->pending;
}

bool Images::is_cross_origin(const dom::Element& element) {
  const ImageRequests* requests = find_requests(element);
  return requests != nullptr && requests->current && requests->current->is_cross_origin;
}

std::size_t Images::bytes_owned_by(const dom::Element& element) {
  const ImageRequests* requests = find_requests(element);
  return requests != nullptr && requests->owns_file && requests->current->image
             ? requests->current->image->bytes()
             : 0;
}

void Images::trace(js::Tracer& tracer) const {
  for (const auto& [url, resource] : by_url_) {
    for (const dom::Element* element : resource->waiting) {
      tracer(element);
    }
  }
}

void Images::show(dom::Element& element, const ImageSource& source, bool delays_load_event) {
  ImageRequests& requests = requests_of(element);
  const std::shared_ptr<ImageResource> resource =
      source.url ? resource_for(request_for(element, *source.url, msg::Destination::image)) : nullptr;
  const bool was_waiting_for_it = std::exchange(requests.pending, resource) == resource;
  requests.source = source;
  ++requests.serial;

  if (resource && !resource->is_finished()) {
    if (!was_waiting_for_it) resource->waiting.push_back(&element);
    if (delays_load_event && !std::exchange(resource->delays_load_event, true)) ++delaying_load_event_;
    return;
  }
  make_pending_current(element, false);
  if (!resource && !element.has_attribute("src"_name)) return;
  window_.queue_task(
      loop::TaskSource::dom_manipulation, "finish loading an image",
      [element = js::Root(element), serial = requests.serial] { announce_outcome(*element, serial); });
}

bool Images::is_available(const dom::Element& element, const Url& url) const {
  const auto found = by_url_.find(key_of(request_for(element, url, msg::Destination::image)));
  return found != by_url_.end() && found->second->image;
}

std::shared_ptr<const display::Image> Images::image_at(const std::string& url, dom::Element* sized_by_it) {
  std::shared_ptr<ImageResource> resource;
  if (const auto known = by_url_.find(url); known != by_url_.end()) {
    resource = known->second;
  } else if (const Result<Url> parsed = Url::parse(url)) {
    resource = resource_for(ResourceRequest::plain(*parsed, msg::Destination::image));
  } else {
    return nullptr;
  }
  resource->was_used_lately = true;
  if (sized_by_it != nullptr && !resource->is_finished())
    resource->laid_out_without_it.emplace_back(sized_by_it);
  return resource->image;
}

std::shared_ptr<ImageResource> Images::resource_for(ResourceRequest request) {
  const std::string key = key_of(request);
  std::shared_ptr<ImageResource>& resource = by_url_[key];
  if (!resource) {
    resource = std::make_shared<ImageResource>(ImageResource{request.details.url, key});
    window_.fetcher().fetch(std::move(request), js::calling_line(),
                            [this, resource](const Response& response) { finish(*resource, response); });
  }
  resource->was_used_lately = true;
  return resource;
}

void Images::finish(ImageResource& resource, const Response& response) {
  const js::RealmScope realm(window_);
  if (Result<std::shared_ptr<const display::Image>> image = read_image(response)) {
    resource.image = std::move(*image);
  } else {
    resource.is_broken = true;
    window_.print(msg::ConsoleLevel::warn,
                  fmt::format("cannot show the image {}: {}", shorten(resource.url.href(), kLongestShownUrl),
                              image.error().message));
  }
  resource.is_cross_origin = response.is_opaque();
  resource.was_used_lately = true;
  note_growth(response.body.size() + kCostOfAnEntry);
  view_.invalidate_paint();
  for (const js::Weak<dom::Element>& element : std::exchange(resource.laid_out_without_it, {})) {
    if (element) view_.content_changed(*element.get());
  }

  std::vector<std::pair<js::Root<dom::Element>, unsigned>> finished;
  for (dom::Element* element : std::exchange(resource.waiting, {})) {
    if (requests_of(*element).pending.get() != &resource) continue;
    make_pending_current(*element, finished.empty());
    finished.emplace_back(element, requests_of(*element).serial);
  }
  // A page may ask again, and be luckier.
  if (resource.is_broken && !finished.empty()) by_url_.erase(resource.key);
  for (const auto& [element, serial] : finished) {
    announce_outcome(*element, serial);
  }
  if (resource.delays_load_event && --delaying_load_event_ == 0) window_.check_ready_to_load();
}

void Images::note_growth(std::size_t bytes) {
  bytes_since_pruning_ += bytes;
  if (bytes_since_pruning_ < kBytesBetweenPrunings) return;
  bytes_since_pruning_ = 0;
  std::erase_if(by_url_, [](const auto& entry) {
    ImageResource& resource = *entry.second;
    // An element or a request holds the resource, and a display list holds its image.
    const bool is_held = entry.second.use_count() > 1 || resource.image.use_count() > 1;
    return !std::exchange(resource.was_used_lately, false) && !is_held;
  });
}

}  // namespace bulkhead::web
