#include "renderer-process/web/leaves/forms/form_submission.h"

#include "common/text.h"
#include "renderer-process/dom/interactive_elements.h"
#include "renderer-process/encoding/encoder.h"
#include "renderer-process/encoding/encodings.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/leaves/forms/entry_list.h"
#include "renderer-process/web/page/frames/frame_navigation.h"
#include "renderer-process/web/page/frames/window.h"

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
    return follow_link(window, form, *url, setting("target"),
                       msg::PostedForm{std::move(body.content_type), std::move(body.bytes)});
  }
  if (method == "get" && url->scheme() != "javascript") {
    const std::string query = encode_urlencoded(data->entries(), encoding).bytes;
    if (url->href().size() + query.size() >= kLongestUrl)
      return refuse_submission(window, "its URL is longer than 2 MiB");
    url->set_search('?' + query);
  }
  follow_link(window, form, *url, setting("target"));
}

}  // namespace bulkhead::web
