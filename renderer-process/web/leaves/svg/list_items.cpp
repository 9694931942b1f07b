#include "renderer-process/web/leaves/svg/list_items.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/text.h"
#include "renderer-process/web/leaves/geometry/dom_rect.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

using svg::Transform;

template <typename Base>
class Item : public Base, public ListItem {
 public:
  using Base::Base;

  js::Cell& cell() override { return *this; }
  void trace(js::Tracer& tracer) const override { tracer(list); }
};

// An item whose value is reached only through its methods, and so can follow the attribute.
template <typename Value>
class LiveItem : public Item<js::Cell> {
 public:
  const Value& value() const {
    refresh();
    return value_;
  }
  void set_value(const Value& value) {
    refresh();
    value_ = value;
    save();
  }

 protected:
  Value value_{};
};

std::vector<float> padded_numbers(std::string_view text, std::size_t count) {
  std::vector<float> numbers = svg::parse_numbers(text);
  numbers.resize(count);
  return numbers;
}

struct SvgNumber final : LiveItem<float> {
  BULKHEAD_INTERFACE("SVGNumber", nullptr)

  std::string text() const override { return fmt::format("{:g}", value_); }
  void assign(std::string_view text) override {
    value_ = padded_numbers(text, 1)[0] / (text.ends_with('%') ? 100.0F : 1.0F);
  }
};

struct SvgLength final : LiveItem<svg::Length> {
  BULKHEAD_INTERFACE("SVGLength", nullptr)

  std::string text() const override { return value_.text(); }
  void assign(std::string_view text) override { value_ = svg::Length::parse(text).value_or(svg::Length()); }

  float pixels_in(const svg::Length& length) const {
    const std::string name = list == nullptr ? "r" : to_ascii_lower(list->name());
    const svg::Axis axis = name.ends_with("height") || name.find('y') != std::string::npos ? svg::Axis::y
                           : name.ends_with('r') ? svg::Axis::diagonal
                                                 : svg::Axis::x;
    return pixels_of(length, axis, list == nullptr ? nullptr : &list->element());
  }

  void set_in_pixels(float pixels, svg::Unit unit) {
    const float one = pixels_in({1, unit});
    set_value({one == 0 ? 0 : pixels / one, unit});
  }
};

struct SvgAspectRatio final : LiveItem<svg::AspectRatio> {
  BULKHEAD_INTERFACE("SVGPreserveAspectRatio", nullptr)

  std::string text() const override { return value_.text(); }
  void assign(std::string_view text) override { value_ = svg::AspectRatio::parse(text); }
};

class SvgTransform final : public LiveItem<Transform> {
 public:
  BULKHEAD_INTERFACE("SVGTransform", nullptr)

  void trace(js::Tracer& tracer) const override {
    LiveItem::trace(tracer);
    tracer(matrix_);
  }
  std::string text() const override { return value_.text(); }
  void assign(std::string_view text) override {
    const std::vector<Transform> parsed = Transform::parse_list(text);
    value_ = parsed.empty() ? Transform() : parsed[0];
    update_matrix();
  }

  void set(const Transform& transform) {
    set_value(transform);
    update_matrix();
  }

  DomMatrix& matrix() {
    refresh();
    js::lazily(matrix_, *this);
    update_matrix();
    return *matrix_;
  }

 private:
  // An edit to it changes the transform.
  struct LiveMatrix final : DomMatrix {
    explicit LiveMatrix(SvgTransform& transform)
        : DomMatrix(writable_interface, Matrix::of({})), owner(transform) {}

    void trace(js::Tracer& tracer) const override { tracer(&owner); }
    void changed() override { owner.set(Transform::of(value.to_affine())); }

    SvgTransform& owner;
  };

  void update_matrix() {
    if (matrix_ != nullptr) matrix_->value = Matrix::of(value_.matrix());
  }

  LiveMatrix* matrix_ = nullptr;
};

struct SvgPoint final : Item<DomPoint> {
  SvgPoint() : Item(writable_interface, {0, 0, 0, 1}) {}

  std::string text() const override { return fmt::format("{:g} {:g}", x, y); }
  void assign(std::string_view text) override {
    const std::vector<float> numbers = padded_numbers(text, 2);
    x = numbers[0];
    y = numbers[1];
  }
  void changed() override { save(); }
};

struct SvgRect final : Item<DomRect> {
  SvgRect() : Item(writable_interface, Rect()) {}

  std::string text() const override { return fmt::format("{:g} {:g} {:g} {:g}", x, y, width, height); }
  void assign(std::string_view text) override {
    const Rect rect = svg::parse_view_box(text).value_or(Rect());
    x = rect.x;
    y = rect.y;
    width = rect.width;
    height = rect.height;
  }
  void changed() override { save(); }
};

std::vector<std::string> whole_text(std::string_view attribute) {
  return {std::string(attribute)};
}

std::vector<std::string> number_texts(std::string_view attribute) {
  const std::vector<std::string_view> parts = split(attribute, ", \t\n\f\r");
  return {parts.begin(), parts.end()};
}

// With every digit, so that a script reads back what it wrote.
std::vector<std::string> transform_texts(std::string_view attribute) {
  std::vector<std::string> texts;
  for (std::string_view part :
       Transform::parse_list(attribute).empty() ? std::vector<std::string_view>() : split(attribute, ")")) {
    part.remove_prefix(std::min(part.find_first_not_of(", \t\n\f\r"), part.size()));
    if (!part.empty()) texts.push_back(std::string(part) + ')');
  }
  return texts;
}

std::vector<std::string> length_texts(std::string_view attribute) {
  return svg::Length::parse_list(attribute).empty() ? std::vector<std::string>() : number_texts(attribute);
}

std::vector<std::string> point_texts(std::string_view attribute) {
  const std::vector<float> numbers = svg::parse_numbers(attribute);
  std::vector<std::string> texts;
  for (std::size_t index = 0; index + 1 < numbers.size(); index += 2) {
    texts.push_back(fmt::format("{} {}", numbers[index], numbers[index + 1]));
  }
  return texts;
}

template <typename T>
js::Root<js::Cell> make_item() {
  return js::make<T>();
}

js::Interface length_list_interface{"SVGLengthList", nullptr};
js::Interface number_list_interface{"SVGNumberList", nullptr};
js::Interface point_list_interface{"SVGPointList", nullptr};
js::Interface transform_list_interface{"SVGTransformList", nullptr};
js::Interface unseen_list_interface{"SVGSingleValue", nullptr};

const ItemKind kLengthItems{length_list_interface, length_texts, make_item<SvgLength>};
const ItemKind kNumberItems{number_list_interface, number_texts, make_item<SvgNumber>};
const ItemKind kPointItems{point_list_interface, point_texts, make_item<SvgPoint>};
const ItemKind kTransformItems{transform_list_interface, transform_texts, make_item<SvgTransform>};
const ItemKind kRectItems{unseen_list_interface, whole_text, make_item<SvgRect>};
const ItemKind kAspectRatioItems{unseen_list_interface, whole_text, make_item<SvgAspectRatio>};

float as_float(js::Finite number) {
  constexpr double kLargest = 3e38;
  return static_cast<float>(std::clamp<double>(number, -kLargest, kLargest));
}

// Numbers the names from zero.
template <typename T>
void bind_constants(js::Binder<T>& binder, std::string_view prefix, std::string_view names) {
  int number = 0;
  for (const std::string_view name : split(names)) {
    binder.constant(fmt::format("SVG_{}_{}", prefix, name), number++);
  }
}

svg::Unit checked_unit(std::uint16_t number) {
  if (number == 0 || number > static_cast<std::uint16_t>(svg::Unit::pc))
    throw js::dom_exception("NotSupportedError", fmt::format("{} is not the number of a unit", number));
  return static_cast<svg::Unit>(number);
}

void bind_svg_length() {
  js::Binder<SvgLength> binder(kWindow);
  bind_constants(binder, "LENGTHTYPE", "UNKNOWN NUMBER PERCENTAGE EMS EXS PX CM MM IN PT PC");
  binder
      .getter("unitType",
              [](SvgLength& length) {
                return length.value().unit > svg::Unit::pc ? 0 : static_cast<int>(length.value().unit);
              })
      .attribute(
          "value", [](SvgLength& length) { return double{length.pixels_in(length.value())}; },
          [](SvgLength& length, js::Finite pixels) { length.set_value({as_float(pixels)}); })
      .attribute(
          "valueInSpecifiedUnits", [](SvgLength& length) { return double{length.value().number}; },
          [](SvgLength& length, js::Finite number) {
            length.set_value({as_float(number), length.value().unit});
          })
      .attribute(
          "valueAsString", [](SvgLength& length) { return length.value().text(); },
          [](SvgLength& length, const std::string& text) {
            const std::optional<svg::Length> parsed = svg::Length::parse(text);
            if (!parsed) throw js::dom_exception("SyntaxError", "the text is not a length");
            length.set_value(*parsed);
          })
      .method("newValueSpecifiedUnits",
              [](SvgLength& length, std::uint16_t unit, js::Finite number) {
                length.set_value({as_float(number), checked_unit(unit)});
              })
      .method("convertToSpecifiedUnits", [](SvgLength& length, std::uint16_t unit) {
        length.set_in_pixels(length.pixels_in(length.value()), checked_unit(unit));
      });
}

void bind_svg_aspect_ratio() {
  constexpr std::uint16_t kLastAlignment = 10;
  js::Binder<SvgAspectRatio> binder(kWindow);
  bind_constants(
      binder, "PRESERVEASPECTRATIO",
      "UNKNOWN NONE XMINYMIN XMIDYMIN XMAXYMIN XMINYMID XMIDYMID XMAXYMID XMINYMAX XMIDYMAX XMAXYMAX");
  bind_constants(binder, "MEETORSLICE", "UNKNOWN MEET SLICE");
  binder
      .attribute(
          "align", [](SvgAspectRatio& ratio) { return int{ratio.value().alignment}; },
          [](SvgAspectRatio& ratio, std::uint16_t alignment) {
            if (alignment == 0 || alignment > kLastAlignment)
              throw js::type_error("that is not the number of an alignment");
            ratio.set_value({static_cast<std::uint8_t>(alignment), ratio.value().slices});
          })
      .attribute(
          "meetOrSlice", [](SvgAspectRatio& ratio) { return ratio.value().slices ? 2 : 1; },
          [](SvgAspectRatio& ratio, std::uint16_t choice) {
            if (choice != 1 && choice != 2)
              throw js::type_error("that is the number of neither meet nor slice");
            ratio.set_value({ratio.value().alignment, choice == 2});
          });
}

js::Value consolidate(ValueList& list) {
  if (list.length() == 0) return js::Value::null();
  Affine matrix;
  for (ListItem* item : list.items()) {
    matrix = matrix * static_cast<SvgTransform*>(item)->value().matrix();
  }
  return list.splice(0, list.length(), make_svg_transform(matrix));
}

void bind_svg_transform() {
  using Kind = Transform::Kind;
  using js::Finite;
  js::Binder<SvgTransform> binder(kWindow);
  bind_constants(binder, "TRANSFORM", "UNKNOWN MATRIX TRANSLATE SCALE ROTATE SKEWX SKEWY");
  binder.getter("type", [](SvgTransform& self) { return static_cast<int>(self.value().kind); })
      .getter("matrix", &SvgTransform::matrix)
      .getter("angle",
              [](SvgTransform& self) {
                return self.value().kind >= Kind::rotate ? double{self.value().arguments[0]} : 0;
              })
      .method("setMatrix", [](SvgTransform& self,
                              const DomMatrix2dInit& matrix) { self.set(Transform::of(matrix.to_affine())); })
      .method("setTranslate", [](SvgTransform& self, Finite x,
                                 Finite y) { self.set({Kind::translate, {as_float(x), as_float(y)}}); })
      .method("setScale", [](SvgTransform& self, Finite x,
                             Finite y) { self.set({Kind::scale, {as_float(x), as_float(y)}}); })
      .method("setRotate",
              [](SvgTransform& self, Finite angle, Finite x, Finite y) {
                self.set({Kind::rotate, {as_float(angle), as_float(x), as_float(y)}});
              })
      .method("setSkewX",
              [](SvgTransform& self, Finite angle) { self.set({Kind::skew_x, {as_float(angle)}}); })
      .method("setSkewY",
              [](SvgTransform& self, Finite angle) { self.set({Kind::skew_y, {as_float(angle)}}); });
  ValueList::bind(kTransformItems)
      .method("consolidate", consolidate)
      .method("createSVGTransformFromMatrix", [](ValueList& /*list*/, const DomMatrix2dInit& matrix) {
        return make_svg_transform(matrix.to_affine());
      });
}

}  // namespace

const ItemKind& item_kind_of(Reflected kind) {
  switch (kind) {
    case Reflected::length:
    case Reflected::lengths:
      return kLengthItems;
    case Reflected::transforms:
      return kTransformItems;
    case Reflected::points:
      return kPointItems;
    case Reflected::rect:
      return kRectItems;
    case Reflected::aspect_ratio:
      return kAspectRatioItems;
    default:
      return kNumberItems;
  }
}

js::Value make_svg_length() {
  return js::make<SvgLength>().value();
}

js::Value make_svg_number() {
  return js::make<SvgNumber>().value();
}

js::Value make_svg_point(Point point) {
  const js::Root<SvgPoint> made = js::make<SvgPoint>();
  made->x = point.x;
  made->y = point.y;
  return made.value();
}

js::Value make_svg_transform(const Affine& matrix) {
  const js::Root<SvgTransform> made = js::make<SvgTransform>();
  made->set(Transform::of(matrix));
  return made.value();
}

void bind_svg_list_items() {
  js::Binder<SvgNumber>(kWindow).attribute(
      "value", [](SvgNumber& number) { return double{number.value()}; },
      [](SvgNumber& number, js::Finite value) { number.set_value(as_float(value)); });
  bind_svg_length();
  bind_svg_aspect_ratio();
  bind_svg_transform();
  for (const ItemKind* kind : {&kLengthItems, &kNumberItems, &kPointItems}) {
    ValueList::bind(*kind);
  }
}

}  // namespace bulkhead::web
