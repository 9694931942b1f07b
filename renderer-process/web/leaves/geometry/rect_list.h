// https://drafts.fxtf.org/geometry/#DOMRectList
#pragma once

#include <vector>

#include "renderer-process/web/leaves/geometry/dom_rect.h"

namespace bulkhead::web {

class RectList final : public js::Cell, public js::ExoticBehaviour {
 public:
  BULKHEAD_INTERFACE("DOMRectList", nullptr)

  explicit RectList(std::vector<Rect> rects) : rects_(std::move(rects)) {}

  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  std::size_t length() override { return rects_.size(); }
  js::Value indexed_item(std::size_t index) override {
    return index < rects_.size() ? DomRect::writable(rects_[index]).value() : js::Value();
  }

 private:
  std::vector<Rect> rects_;
};

}  // namespace bulkhead::web
