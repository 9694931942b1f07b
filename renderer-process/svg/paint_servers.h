// Gradients and patterns: https://svgwg.org/svg2-draft/pservers.html
#pragma once

#include <optional>

#include "renderer-process/display/drawing.h"
#include "renderer-process/svg/scene.h"

namespace bulkhead::svg {

bool is_paint_server(const dom::Element& element);

// For painting a node. Nothing if the server paints nothing there.
std::optional<display::Paint> paint_from(dom::Element& server, const Node& painted, SceneBuilder& builder);

}  // namespace bulkhead::svg
