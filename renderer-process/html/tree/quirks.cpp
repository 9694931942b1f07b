#include "renderer-process/html/tree/quirks.h"

#include <algorithm>

#include "common/text.h"

namespace bulkhead::html {
namespace {

// One to a line.
constexpr std::string_view kQuirkyPublicIdPrefixes =
    "+//silmaril//dtd html pro v0r11 19970101//\n"
    "-//as//dtd html 3.0 aswedit + extensions//\n"
    "-//advasoft ltd//dtd html 3.0 aswedit + extensions//\n"
    "-//ietf//dtd html 2.0 level 1//\n"
    "-//ietf//dtd html 2.0 level 2//\n"
    "-//ietf//dtd html 2.0 strict level 1//\n"
    "-//ietf//dtd html 2.0 strict level 2//\n"
    "-//ietf//dtd html 2.0 strict//\n"
    "-//ietf//dtd html 2.0//\n"
    "-//ietf//dtd html 2.1e//\n"
    "-//ietf//dtd html 3.0//\n"
    "-//ietf//dtd html 3.2 final//\n"
    "-//ietf//dtd html 3.2//\n"
    "-//ietf//dtd html 3//\n"
    "-//ietf//dtd html level 0//\n"
    "-//ietf//dtd html level 1//\n"
    "-//ietf//dtd html level 2//\n"
    "-//ietf//dtd html level 3//\n"
    "-//ietf//dtd html strict level 0//\n"
    "-//ietf//dtd html strict level 1//\n"
    "-//ietf//dtd html strict level 2//\n"
    "-//ietf//dtd html strict level 3//\n"
    "-//ietf//dtd html strict//\n"
    "-//ietf//dtd html//\n"
    "-//metrius//dtd metrius presentational//\n"
    "-//microsoft//dtd internet explorer 2.0 html strict//\n"
    "-//microsoft//dtd internet explorer 2.0 html//\n"
    "-//microsoft//dtd internet explorer 2.0 tables//\n"
    "-//microsoft//dtd internet explorer 3.0 html strict//\n"
    "-//microsoft//dtd internet explorer 3.0 html//\n"
    "-//microsoft//dtd internet explorer 3.0 tables//\n"
    "-//netscape comm. corp.//dtd html//\n"
    "-//netscape comm. corp.//dtd strict html//\n"
    "-//o'reilly and associates//dtd html 2.0//\n"
    "-//o'reilly and associates//dtd html extended 1.0//\n"
    "-//o'reilly and associates//dtd html extended relaxed 1.0//\n"
    "-//sq//dtd html 2.0 hotmetal + extensions//\n"
    "-//softquad software//dtd hotmetal pro 6.0::19990601::extensions to html 4.0//\n"
    "-//softquad//dtd hotmetal pro 4.0::19971010::extensions to html 4.0//\n"
    "-//spyglass//dtd html 2.0 extended//\n"
    "-//sun microsystems corp.//dtd hotjava html//\n"
    "-//sun microsystems corp.//dtd hotjava strict html//\n"
    "-//w3c//dtd html 3 1995-03-24//\n"
    "-//w3c//dtd html 3.2 draft//\n"
    "-//w3c//dtd html 3.2 final//\n"
    "-//w3c//dtd html 3.2//\n"
    "-//w3c//dtd html 3.2s draft//\n"
    "-//w3c//dtd html 4.0 frameset//\n"
    "-//w3c//dtd html 4.0 transitional//\n"
    "-//w3c//dtd html experimental 19960712//\n"
    "-//w3c//dtd html experimental 970421//\n"
    "-//w3c//dtd w3 html//\n"
    "-//w3o//dtd w3 html 3.0//\n"
    "-//webtechs//dtd mozilla html 2.0//\n"
    "-//webtechs//dtd mozilla html//\n";

bool forces_quirks_by_id(std::string_view public_id, std::string_view system_id) {
  if (public_id == "-//w3o//dtd w3 html strict 3.0//en//" ||
      public_id == "-/w3c/dtd html 4.0 transitional/en" || public_id == "html" ||
      system_id == "http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd") {
    return true;
  }
  return !public_id.empty() &&
         std::ranges::any_of(split(kQuirkyPublicIdPrefixes, "\n"),
                             [&](std::string_view prefix) { return public_id.starts_with(prefix); });
}

}  // namespace

DocumentMode mode_for_doctype(const Doctype& doctype) {
  using enum DocumentMode;
  const std::string public_id = to_ascii_lower(doctype.public_id.value_or(""));
  const std::string system_id = to_ascii_lower(doctype.system_id.value_or(""));
  if (doctype.forces_quirks || doctype.name != "html" || forces_quirks_by_id(public_id, system_id))
    return quirks;
  if (public_id.starts_with("-//w3c//dtd html 4.01 frameset//") ||
      public_id.starts_with("-//w3c//dtd html 4.01 transitional//")) {
    return system_id.empty() ? quirks : limited_quirks;
  }
  const bool is_loose_xhtml = public_id.starts_with("-//w3c//dtd xhtml 1.0 frameset//") ||
                              public_id.starts_with("-//w3c//dtd xhtml 1.0 transitional//");
  return is_loose_xhtml ? limited_quirks : no_quirks;
}

}  // namespace bulkhead::html
