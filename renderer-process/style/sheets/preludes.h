// What follows the keyword of an at-rule. Each parser gives nothing if the prelude is invalid.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer-process/style/syntax/token.h"

namespace bulkhead::style {

// https://drafts.csswg.org/css-cascade/#at-import
struct ImportPrelude {
  static std::optional<ImportPrelude> parse(Tokens prelude);
  std::string text() const;

  std::string url;
  std::optional<std::string> layer;  // Empty for an anonymous layer.
  std::vector<Token> supports;       // In brackets, or empty.
  std::vector<Token> media;
};

// https://drafts.csswg.org/css-namespaces/#syntax
struct NamespacePrelude {
  static std::optional<NamespacePrelude> parse(Tokens prelude);
  std::string text() const;

  std::string prefix;
  std::string uri;
};

// https://drafts.csswg.org/css-conditional-5/#container-rule
struct ContainerPrelude {
  static std::optional<ContainerPrelude> parse(Tokens prelude);
  std::string text() const;

  std::string name;
  std::vector<Token> condition;
};

// A list such as "a, b.c".
std::optional<std::vector<std::string>> parse_layer_names(Tokens prelude);

std::optional<std::string> parse_keyframes_name(Tokens prelude);
std::string keyframes_name_text(const std::string& name);

// Of a keyframe, from 0 to 1.
std::optional<std::vector<double>> parse_offsets(Tokens prelude);
std::string offsets_text(const std::vector<double>& offsets);

// It gives the selector's text: https://drafts.csswg.org/css-page/#page-selectors
std::optional<std::string> parse_page_selector(Tokens prelude);

}  // namespace bulkhead::style
