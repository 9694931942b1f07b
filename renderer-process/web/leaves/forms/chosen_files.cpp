#include "renderer-process/web/leaves/forms/chosen_files.h"

#include "renderer-process/dom/rare_data.h"

namespace bulkhead::web {
namespace {

void forget_files(dom::InputElement& input) {
  std::erase_if(input.rare_data().views, [](const auto& view) { return view.first == dom::View::files; });
}

}  // namespace

// A reset, an empty value and a change of type all empty the value, and with it the list.
FileList* files_of(dom::InputElement& input) {
  if (input.input_type() != dom::InputType::file) return nullptr;
  if (input.value().empty() && !dom::view_of<FileList>(input, dom::View::files).files.empty())
    forget_files(input);
  return &dom::view_of<FileList>(input, dom::View::files);
}

void set_files(dom::InputElement& input, FileList* files) {
  if (files == nullptr || input.input_type() != dom::InputType::file) return;
  forget_files(input);
  input.rare_data().views.emplace_back(dom::View::files, files);
  input.set_file_name(files->files.empty() ? std::nullopt
                                           : std::optional<std::string_view>(files->files[0]->name()));
}

}  // namespace bulkhead::web
