// The text of SVG's `d` attribute, and the numbers that all of SVG's attributes are made of.
#pragma once

#include <optional>
#include <string_view>

#include "renderer-process/path/path.h"

namespace bulkhead::path {

// Reads numbers that white space or a comma separates, where anything has to: "1-2.5.5" is three.
class NumberScanner {
 public:
  explicit NumberScanner(std::string_view text) : rest_(text) { skip_spaces(); }

  std::string_view rest() const { return rest_; }
  bool at_end() const { return rest_.empty(); }

  // Each takes the separator that follows too. Nothing is taken if the text does not go on that way.
  std::optional<float> number();  // Always finite.
  std::optional<bool> flag();

  // Takes the white space that follows too.
  bool take(std::string_view expected);

 private:
  void skip_spaces();
  void skip_separator();

  std::string_view rest_;
};

struct ParsedPath {
  Path path;  // Up to the first error, or to kMostSegments.
  bool is_valid = true;
};

// https://svgwg.org/svg2-draft/paths.html#PathDataBNF
ParsedPath parse_path_data(std::string_view text);

}  // namespace bulkhead::path
