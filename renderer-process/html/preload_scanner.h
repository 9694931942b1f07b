// Reads ahead of a parser that waits for a script, to find what the page will ask for next. It builds no
// tree, so it only guesses: https://html.spec.whatwg.org/multipage/parsing.html#speculative-html-parsing. Any
// thread.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/url/url.h"
#include "renderer-process/html/tokenizer/tokenizer.h"

namespace bulkhead::html {

struct Preload {
  enum class Kind { classic_script, module_script, style_sheet, image };

  Kind kind;
  Url url;
  std::map<std::string, std::string, std::less<>> attributes;  // Those that shape a request.
  bool follows_base_tag = false;  // Its URL may depend on a <base> that the parser has yet to accept.
  std::vector<std::string> meta_referrers;  // Of the <meta name=referrer> tags that the scanner has passed.
};

class PreloadScanner {
 public:
  // Only a document's first <base> counts, and `has_base_element` says that the parser has passed it.
  PreloadScanner(Url base_url, bool has_base_element)
      : base_url_(std::move(base_url)), has_base_element_(has_base_element) {}

  // The first piece starts between two tags.
  std::vector<Preload> scan(std::string_view source);

 private:
  void track_context(const Token& token);
  void note_meta(const Token& tag);
  std::optional<Preload> preload_for(const Token& tag) const;

  InputStream input_;
  Tokenizer tokenizer_{input_};
  Url base_url_;
  bool has_base_element_;
  bool has_passed_base_tag_ = false;
  bool has_passed_policy_ = false;  // It cannot tell what a <meta> with a Content Security Policy allows.
  std::vector<std::string> meta_referrers_;
  int open_templates_ = 0;
  int open_pictures_ = 0;
  int open_svgs_ = 0;
};

}  // namespace bulkhead::html
