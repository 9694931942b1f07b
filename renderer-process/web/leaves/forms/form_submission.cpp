#include "renderer-process/web/leaves/forms/form_submission.h"

#include <map>

#include "common/text.h"
#include "renderer-process/dom/interactive_elements.h"
#include "renderer-process/encoding/encoder.h"
#include "renderer-process/encoding/encodings.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/leaves/forms/entry_list.h"
#include "renderer-process/web/page/frames/frame_navigation.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

// An attribute of the form, unless the button that submits it overrides that.
std::string form_setting(const dom::FormElement& form, const dom::FormControl* submitter,
                         const std::string& name) {
  const dom::Name* own = submitter == nullptr ? nullptr : submitter->attribute(dom::Name("form" + name));
  return std::string(own != nullptr ? own->view() : form.attribute_or_empty(dom::Name(name)));
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#picking-an-encoding-for-the-form
std::string encoding_of_form(const dom::FormElement& form) {
  std::optional<std::string> chosen;
  for (const std::string_view label : split(form.attribute_or_empty("accept-charset"_name), " ,\t\n")) {
    if (!chosen) chosen = encoding::for_label(label);
  }
  return encoding::output_encoding(chosen.value_or(form.document().encoding));
}

void close_dialog_around(const dom::FormElement& form, const dom::FormControl* submitter) {
  const dom::Name* result = submitter == nullptr ? nullptr : submitter->attribute("value"_name);
  if (auto* dialog = js::as<dom::DialogElement>(form.closest_html("dialog"_name)))
    dialog->close(result == nullptr ? std::nullopt : std::optional<std::string>(result->view()));
}

EncodedForm encode_body(const FormData& data, std::string_view enctype, const std::string& encoding) {
  if (equals_ignoring_case(enctype, "multipart/form-data")) return encode_multipart(data.entries(), encoding);
  if (equals_ignoring_case(enctype, "text/plain")) return encode_plain_text(data.entries(), encoding);
  return encode_urlencoded(data.entries(), encoding);
}

void refuse_submission(Window& window, const std::string& why) {
  window.print(msg::ConsoleLevel::warn, "the form was not submitted: " + why);
}

// The navigations that wait for the end of a click, by their forms.
struct PlannedNavigations final : Supplement<PlannedNavigations, Window> {
  BULKHEAD_INTERFACE("PlannedNavigations", nullptr)
  using Supplement::Supplement;

  std::multimap<const dom::FormElement*, loop::TaskId> tasks;  // Each task keeps its form alive.
};

bool is_submit_button_being_clicked(const dom::FormElement& form) {
  const dom::Event* event = dom::current_event.event;
  const auto* clicked =
      event != nullptr && event->type == "click" ? js::as<dom::Element>(event->target) : nullptr;
  for (; clicked != nullptr; clicked = clicked->parent_element()) {
    const dom::FormControl* control = dom::FormControl::from(clicked);
    if (control != nullptr && control->is_submit_button()) return control->form() == &form;
  }
  return false;
}

// A click listener that calls submit() must not send the form twice, so its navigation waits, and gives way
// to the button's own.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#planned-navigation
void navigate_for(Window& window, dom::FormElement& form, const dom::FormControl* submitter, const Url& url,
                  const std::string& target, std::optional<msg::PostedForm> body) {
  if (submitter == nullptr && is_submit_button_being_clicked(form)) {
    const auto steps = [&window, kept = js::Root(form), url, target, body = std::move(body)] {
      PlannedNavigations::of(window).tasks.erase(kept.get());
      follow_link(window, *kept, url, target, body);
    };
    PlannedNavigations::of(window).tasks.emplace(
        &form, window.queue_task(loop::TaskSource::dom_manipulation, "submit a form", steps));
    return;
  }
  if (PlannedNavigations* planned = PlannedNavigations::find(window)) {
    for (auto [each, end] = planned->tasks.equal_range(&form); each != end;
         each = planned->tasks.erase(each)) {
      window.tasks().cancel(each->second);
    }
  }
  follow_link(window, form, url, target, std::move(body));
}

}  // namespace

void submit_form(Window& window, dom::FormElement& form, dom::FormControl* submitter) {
  if (window.is_sandboxed(msg::kNoForms))
    return refuse_submission(window, "a sandboxed frame needs allow-forms");
  const js::Root<dom::FormElement> keep_form(form);
  const js::Root<dom::FormControl> keep_submitter(submitter);
  const std::string encoding = encoding_of_form(form);
  const js::Root<FormData> data = list_entries(form, submitter, encoding);
  if (!form.is_connected()) return;

  const auto setting = [&](const std::string& name) { return form_setting(form, submitter, name); };
  const std::string_view method = keyword_of(setting("method"), kFormMethods, "get");
  if (method == "dialog") return close_dialog_around(form, submitter);
  const std::string action = setting("action");
  std::optional<Url> url = action.empty() ? form.document().url() : form.document().resolve(action);
  if (!url) return refuse_submission(window, "its action is not a valid URL");

  if (method == "post" && url->is_http()) {
    EncodedForm body = encode_body(*data, setting("enctype"), encoding);
    if (body.bytes.size() > msg::kLargestPostedForm)
      return refuse_submission(window, "it is larger than 48 MiB");
    return navigate_for(window, form, submitter, *url, setting("target"),
                        msg::PostedForm{std::move(body.content_type), std::move(body.bytes)});
  }
  if (method == "get" && url->scheme() != "javascript") {
    const std::string query = encode_urlencoded(data->entries(), encoding).bytes;
    if (url->href().size() + query.size() >= kLongestUrl)
      return refuse_submission(window, "its URL is longer than 2 MiB");
    url->set_search('?' + query);
  }
  navigate_for(window, form, submitter, *url, setting("target"), std::nullopt);
}

}  // namespace bulkhead::web
