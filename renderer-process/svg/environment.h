// What drawing SVG needs from the document that it is in: a page, or an image file, which can load nothing.
#pragma once

#include <string_view>

#include "common/url/url.h"
#include "renderer-process/layout/tree/resources.h"
#include "renderer-process/style/style_engine.h"

namespace bulkhead::svg {

class Environment : public layout::Resources {
 public:
  // For the document that is drawn, or one that document_at() has given.
  virtual style::StyleEngine& styles_of(const dom::Document& document) = 0;

  // The file that a <use> names. Null until it has loaded. Asking starts that.
  virtual dom::Document* document_at(const Url& url) = 0;

  // Whether the contents of a <foreignObject> are shown.
  virtual bool has_css_layout() const = 0;

  virtual void warn(std::string_view message) = 0;

 protected:
  ~Environment() = default;
};

}  // namespace bulkhead::svg
