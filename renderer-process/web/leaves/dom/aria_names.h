// The properties of elements and of ElementInternals that mirror ARIA's attributes, without their "aria".
#pragma once

#include <string_view>

namespace bulkhead::web {

// https://w3c.github.io/aria/#ARIAMixin
inline constexpr std::string_view kAriaNames =
    "Atomic AutoComplete BrailleLabel BrailleRoleDescription Busy Checked ColCount ColIndex ColIndexText "
    "ColSpan Current Description Disabled Expanded HasPopup Hidden Invalid KeyShortcuts Label Level Live "
    "Modal "
    "MultiLine MultiSelectable Orientation Placeholder PosInSet Pressed ReadOnly Relevant Required "
    "RoleDescription RowCount RowIndex RowIndexText RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow "
    "ValueText";

// Those that hold a list of elements, without their "Elements" too.
inline constexpr std::string_view kAriaElementListNames =
    "Controls DescribedBy Details ErrorMessage FlowTo LabelledBy Owns";

}  // namespace bulkhead::web
