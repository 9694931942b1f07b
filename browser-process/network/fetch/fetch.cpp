#include "browser-process/network/fetch/fetch.h"

#include <algorithm>

#include "browser-process/network/fetch/redirects.h"
#include "browser-process/network/fetch/request_path.h"
#include "browser-process/network/fetch/response_body.h"
#include "browser-process/network/rules/cors.h"
#include "browser-process/network/rules/referrer.h"
#include "browser-process/network/rules/request_headers.h"
#include "browser-process/network/rules/timing.h"

namespace bulkhead {
namespace {

Result<Flow> run_step(const Step& step, FetchState& fetch) {
  if (const FlowStep* steer = std::get_if<FlowStep>(&step)) return (*steer)(fetch);
  if (const ChangeStep* change = std::get_if<ChangeStep>(&step)) {
    (*change)(fetch);
  } else if (const Status allowed = std::get<CheckStep>(step)(fetch); !allowed) {
    return allowed.error();
  }
  return Flow::proceed;
}

}  // namespace

std::unique_ptr<Fetch> Fetch::for_navigation(const FetchEnvironment& environment,
                                             std::shared_ptr<BrowserContextData> data,
                                             NavigationId navigation, Url url, NavigationSource source) {
  msg::Request request{.url = std::move(url),
                       .cache = msg::CacheMode::no_cache,  // So that a page shows what is there now.
                       .referrer = source.referrer,
                       .referrer_policy = source.referrer_policy,
                       .upgrades_insecure_requests = source.upgrades_insecure_requests,
                       .redirect_rules = std::move(source.redirect_rules)};
  if (source.form) {
    request.method = "POST";
    request.headers = {{"Content-Type", std::move(source.form->content_type)}};
    request.body = std::move(source.form->body);
  }
  auto fetch = std::make_unique<Fetch>(environment, std::move(data),
                                       RequestEvent{.tab = source.tab, .navigation = navigation},
                                       Requester::of(source), std::move(request));
  fetch->state_.blob = std::move(source.blob);
  return fetch;
}

std::unique_ptr<Fetch> Fetch::for_document(const FetchEnvironment& environment,
                                           std::shared_ptr<BrowserContextData> data, msg::Request request,
                                           const DocumentToken& document) {
  Requester requester = Requester::of(document);
  if (request.has_opaque_origin) requester.origin = Origin::make_opaque();
  requester.embedder_policy = std::max(requester.embedder_policy, request.embedder_policy);
  if (Origin::of(request.referrer) != requester.origin) request.referrer = {};
  return std::make_unique<Fetch>(environment, std::move(data),
                                 RequestEvent{.tab = document.tab, .document = document.document},
                                 std::move(requester), std::move(request));
}

Fetch::Fetch(const FetchEnvironment& environment, std::shared_ptr<BrowserContextData> data,
             RequestEvent identity, Requester requester, msg::Request request)
    : state_{.environment = environment,
             .data = std::move(data),
             .requester = std::move(requester),
             .request = std::move(request)},
      reporter_(environment.observer, std::move(identity), state_.url()) {
  if (state_.request.body)
    state_.request_body = std::make_shared<const std::string>(*std::exchange(state_.request.body, {}));
  if (const auto found = environment.overrides.find(state_.requester.tab);
      found != environment.overrides.end())
    state_.overrides = found->second;
  state_.resume = [this](Status status) { status ? run_steps() : respond(std::move(status)); };
}

void Fetch::start(std::function<void(Status)> on_response, std::function<void(Url)> on_redirect) {
  on_response_ = std::move(on_response);
  on_redirect_ = std::move(on_redirect);
  state_.hop = std::make_unique<Hop>();
  state_.first_started_at = state_.hop->started_at;
  if (reporter_.is_observed())
    reporter_.report(RequestEvent::Started{observed_request(), state_.request.destination});
  run_steps();
}

void Fetch::run_steps() {
  const std::span<const Step> steps = request_path();
  while (next_step_ < steps.size()) {
    const Result<Flow> flow = run_step(steps[next_step_++], state_);
    if (!flow) return respond(flow.error());
    if (*flow == Flow::wait) return;
    if (*flow == Flow::respond) break;
    if (*flow == Flow::redirect) redirect();
  }
  respond({});
}

void Fetch::redirect() {
  RequestEvent::Response response = observed_response();
  move_to_location(state_);
  next_step_ = 0;
  if (reporter_.is_observed())
    reporter_.report(RequestEvent::Redirected{std::move(response), observed_request()});
  if (on_redirect_) on_redirect_(state_.url());
}

void Fetch::respond(Status status) {
  if (!status) {
    reporter_.failed(status.error());
    state_.hop->body.reset();
  } else if (reporter_.is_observed() || state_.hop->head.status >= 400) {
    reporter_.report(RequestEvent::Responded{observed_response()});
  }
  state_.tasks.bind(std::exchange(on_response_, {}))(std::move(status));
}

void Fetch::read(ChunkHandler on_chunk) {
  ChunkHandler counted = [this, on_chunk = std::move(on_chunk)](Result<std::string> chunk) {
    on_chunk(count_chunk(std::move(chunk)));
  };
  if (has_size_limit_ && state_.requester.is_navigation() && reporter_.body_bytes() == 0) {
    if (const Status fits = check_declared_length(state_); !fits)
      return state_.tasks.bind(std::move(counted))(fits.error());
  }
  if (state_.hop->sniffed_bytes.empty()) return state_.hop->body->read(std::move(counted));
  state_.tasks.bind(std::move(counted))(std::exchange(state_.hop->sniffed_bytes, {}));
}

Result<std::string> Fetch::count_chunk(Result<std::string> chunk) {
  const NetworkOptions& options = state_.environment.options;
  if (chunk) reporter_.received(*chunk);
  if (has_size_limit_ && reporter_.body_bytes() > options.largest_body) chunk = body_too_large(options);
  if (!chunk) {
    reporter_.failed(chunk.error());
  } else if (chunk->empty()) {
    reporter_.finished(state_.hop->head.status);
  }
  return chunk;
}

RequestEvent::Request Fetch::observed_request() const {
  return {state_.url(), state_.request.method, basic_request_headers(state_), state_.request_body};
}

RequestEvent::Response Fetch::observed_response() const {
  const ResponseHead& head = state_.hop->head;
  return {state_.url(), head.status, head.status_text, head.headers, state_.is_from_cache()};
}

NavigationResponse Fetch::response_for_ui() const {
  const ResponseHead& head = state_.hop->head;
  return {.url = state_.url(),
          .status = head.status,
          .content_type = state_.hop->content_type,
          .was_posted = state_.request.method == "POST",
          .content_disposition = header_value(head.headers, "Content-Disposition").value_or(""),
          .headers = head.headers,
          .referrer = referrer_for(state_.request).value_or(""),
          .frame_options = head.list("x-frame-options"),
          .opener_policy = head.list("cross-origin-opener-policy")};
}

msg::ResponseStarted Fetch::response_for_renderer(RequestId id) const {
  if (state_.hidden_as) {
    // A redirect that is not followed leaves the request at its first URL, which the renderer knows.
    const bool shows_url = state_.hidden_as == msg::ResponseType::opaqueredirect;
    return {.request = id,
            .url = shows_url ? state_.url() : Url(),
            .type = *state_.hidden_as,
            .timing = visible_timing(state_)};
  }
  return {.request = id,
          .url = state_.url(),
          .status = state_.hop->head.status,
          .headers = visible_headers(state_),
          .status_text = state_.hop->head.status_text,
          .type = state_.tainting,
          .is_redirected = !state_.redirected_from.empty(),
          .timing = visible_timing(state_)};
}

msg::RequestFinished Fetch::ending_for_renderer(RequestId id, std::optional<Error> error) const {
  const bool hides_size = error || state_.tainting == msg::ResponseType::opaque;
  return {id, std::move(error), hides_size ? 0 : state_.encoded_body_bytes, state_.broken_redirect_rules};
}

RequestPriority Fetch::priority() const {
  return priority_of(state_.request);
}

std::size_t Fetch::request_bytes() const {
  const msg::Request& request = state_.request;
  std::size_t bytes = request.url.href().size() + request.referrer.href().size() + request.method.size() +
                      size_of(request.headers) + (state_.request_body ? state_.request_body->size() : 0);
  for (const msg::RedirectRule& rule : request.redirect_rules) {
    bytes += sizeof rule + rule.sources.size();
  }
  return bytes;
}

}  // namespace bulkhead
