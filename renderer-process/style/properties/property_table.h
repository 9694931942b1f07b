// Every longhand property: its name, its type, its initial value, its parser (values/parsing.h) and its
// traits. A row here is all that ComputedStyle, parsing, the cascade, getComputedStyle() and animation need.
// Values are computed in this order, so the font comes before whatever may be sized in `em`.
#pragma once

// clang-format off

// Small or often set. Each is a field of ComputedStyle: `style.display`.
#define BULKHEAD_INLINE_PROPERTIES(P) \
  P(font_family,                List<std::string>,   "'Times New Roman'", font_families, kInherited) \
  P(font_size,                  FontSize,            "medium",       font_size,                    kInherited) \
  P(font_style,                 FontStyle,           "normal",       keyword<FontStyle>,           kInherited) \
  P(font_weight,                float,               "normal",       font_weight,                  kInherited) \
  P(color,                      Color,               "black",        color,                        kInherited | kPaintOnly) \
  P(line_height,                LineHeight,          "normal",       line_height,                  kInherited) \
  P(overflow_wrap,              OverflowWrap,        "normal",       keyword<OverflowWrap>,        kInherited) \
  P(word_break,                 WordBreak,           "normal",       keyword<WordBreak>,           kInherited) \
  P(white_space,                WhiteSpace,          "normal",       keyword<WhiteSpace>,          kInherited) \
  P(direction,                  Direction,           "ltr",          keyword<Direction>,           kInherited) \
  P(tab_size,                   float,               "8",            positive_number,              kInherited) \
  P(text_align,                 TextAlign,           "start",        keyword<TextAlign>,           kInherited) \
  P(text_transform,             TextTransform,       "none",         keyword<TextTransform>,       kInherited) \
  P(text_overflow,              TextOverflow,        "clip",         keyword<TextOverflow>,        0) \
  P(text_decoration_style,      DecorationStyle,     "solid",        keyword<DecorationStyle>,     kPaintOnly) \
  P(list_style_position,        ListPosition,        "outside",      keyword<ListPosition>,        kInherited) \
  P(display,                    Display,             "inline",       display_type,                 0) \
  P(position,                   Position,            "static",       keyword<Position>,            0) \
  P(float_,                     Float,               "none",         keyword<Float>,               0) \
  P(clear,                      Clear,               "none",         keyword<Clear>,               0) \
  P(box_sizing,                 BoxSizing,           "content-box",  keyword<BoxSizing>,           0) \
  P(width,                      Length,              "auto",         kSize,                        0) \
  P(height,                     Length,              "auto",         kSize,                        0) \
  P(overflow_x,                 Overflow,            "visible",      keyword<Overflow>,            0) \
  P(overflow_y,                 Overflow,            "visible",      keyword<Overflow>,            0) \
  P(border_top_style,           BorderStyle,         "none",         keyword<BorderStyle>,         0) \
  P(border_right_style,         BorderStyle,         "none",         keyword<BorderStyle>,         0) \
  P(border_bottom_style,        BorderStyle,         "none",         keyword<BorderStyle>,         0) \
  P(border_left_style,          BorderStyle,         "none",         keyword<BorderStyle>,         0) \
  P(outline_style,              BorderStyle,         "none",         keyword<BorderStyle>,         kPaintOnly) \
  P(background_color,           Color,               "transparent",  color,                        kPaintOnly) \
  P(object_fit,                 ObjectFit,           "fill",         keyword<ObjectFit>,           kPaintOnly) \
  P(appearance,                 Appearance,          "none",         keyword<Appearance>,          0) \
  P(visibility,                 Visibility,          "visible",      keyword<Visibility>,          kInherited | kPaintOnly) \
  P(pointer_events,             PointerEvents,       "auto",         keyword<PointerEvents>,       kInherited | kPaintOnly) \
  P(cursor,                     Cursor,              "auto",         cursor,                       kInherited | kPaintOnly) \
  P(isolation,                  Isolation,           "auto",         keyword<Isolation>,           kPaintOnly) \
  P(z_index,                    std::optional<int>,  "auto",         or_auto<integer>,             kPaintOnly) \
  P(opacity,                    float,               "1",            fraction,                     kComposited) \
  P(transform,                  List<TransformStep>, "none",         kTransform,                   kComposited) \
  P(content,                    List<ContentPart>,   "normal",       content,                      0) \
  P(flex_direction,             FlexDirection,       "row",          keyword<FlexDirection>,       0) \
  P(flex_wrap,                  FlexWrap,            "nowrap",       keyword<FlexWrap>,            0) \
  P(flex_grow,                  float,               "0",            positive_number,              0) \
  P(flex_shrink,                float,               "1",            positive_number,              0) \
  P(order,                      int,                 "0",            integer,                      0) \
  P(align_content,              Alignment,           "normal",       alignment,                    0) \
  P(align_items,                Alignment,           "normal",       alignment,                    0) \
  P(align_self,                 Alignment,           "auto",         alignment,                    0) \
  P(justify_content,            Alignment,           "normal",       alignment,                    0) \
  P(justify_items,              Alignment,           "normal",       alignment,                    0) \
  P(justify_self,               Alignment,           "auto",         alignment,                    0) \
  P(table_layout,               TableLayout,         "auto",         keyword<TableLayout>,         0) \
  P(border_collapse,            BorderCollapse,      "separate",     keyword<BorderCollapse>,      kInherited) \
  P(caption_side,               CaptionSide,         "top",          keyword<CaptionSide>,         kInherited)

// The others are in groups, which styles share. Each has an accessor: `style.margin_top()`.

// This group is inherited.
#define BULKHEAD_INHERITED_LAYOUT_PROPERTIES(P) \
  P(font_stretch,               Length,              "normal",       font_stretch,                 kInherited) \
  P(font_kerning,               FontKerning,         "auto",         keyword<FontKerning>,         kInherited) \
  P(font_variant_ligatures,     FontSettings,        "normal",       font_variant_ligatures,       kInherited) \
  P(font_variant_numeric,       FontSettings,        "normal",       font_variant_numeric,         kInherited) \
  P(font_feature_settings,      FontSettings,        "normal",       font_features,                kInherited) \
  P(font_variation_settings,    FontSettings,        "normal",       font_variations,              kInherited) \
  P(image_rendering,            ImageRendering,      "auto",         keyword<ImageRendering>,      kInherited | kPaintOnly) \
  P(letter_spacing,             Length,              "normal",       kSpacing,                     kInherited) \
  P(word_spacing,               Length,              "0",            kSpacing,                     kInherited) \
  P(text_indent,                Length,              "0",            length,                       kInherited) \
  P(text_shadow,                List<Shadow>,        "none",         kTextShadow,                  kInherited | kPaintOnly) \
  P(list_style_type,            ListStyleType,       "disc",         list_style_type,              kInherited) \
  P(list_style_image,           List<Image>,         "none",         one_image,                    kInherited) \
  P(text_wrap,                  TextWrap,            "wrap",         keyword<TextWrap>,            kInherited) \
  P(text_underline_offset,      Length,              "auto",         kOffset,                      kInherited | kPaintOnly) \
  P(accent_color,               std::optional<Color>, "auto",         or_auto<color>,               kInherited | kPaintOnly) \
  P(text_fill_color,            Color,               "currentcolor", color,                        kInherited | kPaintOnly | kPrefixed) \
  P(caret_color,                std::optional<Color>, "auto",         or_auto<color>,               kInherited | kPaintOnly) \
  P(user_select,                UserSelect,          "auto",         keyword<UserSelect>,          kInherited | kPaintOnly) \
  P(border_spacing,             LengthPair,          "0",            border_spacing,               kInherited)

#define BULKHEAD_INLINE_CONTENT_PROPERTIES(P) \
  P(text_decoration_line,       List<DecorationLine>, "none",        kDecorationLines,             kPaintOnly) \
  P(text_decoration_color,      Color,               "currentcolor", color,                        kPaintOnly) \
  P(vertical_align,             VerticalAlign,       "baseline",     vertical_align,               0) \
  P(counter_reset,              List<CounterChange>, "none",         or_none<counter_changes>,     0) \
  P(counter_increment,          List<CounterChange>, "none",         or_none<counter_changes>,     0)

#define BULKHEAD_SIZING_PROPERTIES(P) \
  P(min_width,                  Length,              "auto",         kSize,                        0) \
  P(min_height,                 Length,              "auto",         kSize,                        0) \
  P(max_width,                  Length,              "none",         kLargestSize,                 0) \
  P(max_height,                 Length,              "none",         kLargestSize,                 0) \
  P(aspect_ratio,               AspectRatio,         "auto",         aspect_ratio,                 0) \
  P(flex_basis,                 Length,              "auto",         kFlexBasis,                   0) \
  P(row_gap,                    Length,              "normal",       kGap,                         0) \
  P(column_gap,                 Length,              "normal",       kGap,                         0)

#define BULKHEAD_INSET_PROPERTIES(P) \
  P(top,                        Length,              "auto",         kOffset,                      0) \
  P(right,                      Length,              "auto",         kOffset,                      0) \
  P(bottom,                     Length,              "auto",         kOffset,                      0) \
  P(left,                       Length,              "auto",         kOffset,                      0)

#define BULKHEAD_SPACING_PROPERTIES(P) \
  P(margin_top,                 Length,              "0",            kOffset,                      0) \
  P(margin_right,               Length,              "0",            kOffset,                      0) \
  P(margin_bottom,              Length,              "0",            kOffset,                      0) \
  P(margin_left,                Length,              "0",            kOffset,                      0) \
  P(padding_top,                Length,              "0",            positive_length,              0) \
  P(padding_right,              Length,              "0",            positive_length,              0) \
  P(padding_bottom,             Length,              "0",            positive_length,              0) \
  P(padding_left,               Length,              "0",            positive_length,              0)

#define BULKHEAD_BORDER_PROPERTIES(P) \
  P(border_top_width,           Length,              "medium",       border_width,                 0) \
  P(border_right_width,         Length,              "medium",       border_width,                 0) \
  P(border_bottom_width,        Length,              "medium",       border_width,                 0) \
  P(border_left_width,          Length,              "medium",       border_width,                 0) \
  P(border_top_color,           Color,               "currentcolor", color,                        kPaintOnly) \
  P(border_right_color,         Color,               "currentcolor", color,                        kPaintOnly) \
  P(border_bottom_color,        Color,               "currentcolor", color,                        kPaintOnly) \
  P(border_left_color,          Color,               "currentcolor", color,                        kPaintOnly)

#define BULKHEAD_CORNER_PROPERTIES(P) \
  P(border_top_left_radius,     LengthPair,          "0",            radius,                       kPaintOnly) \
  P(border_top_right_radius,    LengthPair,          "0",            radius,                       kPaintOnly) \
  P(border_bottom_right_radius, LengthPair,          "0",            radius,                       kPaintOnly) \
  P(border_bottom_left_radius,  LengthPair,          "0",            radius,                       kPaintOnly)

#define BULKHEAD_EFFECT_PROPERTIES(P) \
  P(outline_width,              Length,              "medium",       border_width,                 kPaintOnly) \
  P(outline_color,              Color,               "currentcolor", color,                        kPaintOnly) \
  P(outline_offset,             Length,              "0",            pixels,                       kPaintOnly) \
  P(box_shadow,                 List<Shadow>,        "none",         or_none<comma_list<shadow>>,  kPaintOnly) \
  P(clip,                       List<Length>,        "auto",         clip_rectangle,               kPaintOnly) \
  P(object_position,            LengthPair,          "50% 50%",      position,                     kPaintOnly)

#define BULKHEAD_BACKGROUND_PROPERTIES(P) \
  P(background_image,           List<Image>,         "none",         images,                       kPaintOnly) \
  P(background_position,        List<LengthPair>,    "0% 0%",        comma_list<position>,         kPaintOnly) \
  P(background_size,            List<LengthPair>,    "auto",         comma_list<background_size>,  kPaintOnly) \
  P(background_repeat,          List<Repeat>,        "repeat",       comma_list<background_repeat>, kPaintOnly) \
  P(background_attachment,      List<Attachment>,    "scroll",       kKeywords<Attachment>,        kPaintOnly) \
  P(background_origin,          List<BoxEdge>,       "padding-box",  kKeywords<BoxEdge>,           kPaintOnly) \
  P(background_clip,            List<BoxEdge>,       "border-box",   kKeywords<BoxEdge>,           kPaintOnly)

#define BULKHEAD_TRANSFORM_PROPERTIES(P) \
  P(transform_origin,           LengthPair,          "50% 50%",      position,                     kPaintOnly) \
  P(translate,                  List<TransformStep>, "none",         or_none<translation>,         kComposited) \
  P(rotate,                     List<TransformStep>, "none",         or_none<rotation>,            kComposited) \
  P(scale,                      List<TransformStep>, "none",         or_none<scaling>,             kComposited)

#define BULKHEAD_RARE_BOX_PROPERTIES(P) \
  P(line_clamp,                 std::optional<int>,  "none",         line_count,                   kPrefixed) \
  P(box_orient,                 BoxOrient,           "horizontal",   keyword<BoxOrient>,           kPrefixed) \
  P(container_type,             ContainerType,       "normal",       keyword<ContainerType>,       0) \
  P(container_name,             List<std::string>,   "none",         kContainerNames,              0) \
  P(text_decoration_thickness,  Length,              "auto",         kOffset,                      kPaintOnly) \
  P(scroll_behavior,            ScrollBehavior,      "auto",         keyword<ScrollBehavior>,      kPaintOnly) \
  P(scroll_margin_top,          Length,              "0",            pixels,                       kPaintOnly) \
  P(scroll_margin_right,        Length,              "0",            pixels,                       kPaintOnly) \
  P(scroll_margin_bottom,       Length,              "0",            pixels,                       kPaintOnly) \
  P(scroll_margin_left,         Length,              "0",            pixels,                       kPaintOnly) \
  P(scroll_padding_top,         Length,              "auto",         kScrollPadding,               kPaintOnly) \
  P(scroll_padding_right,       Length,              "auto",         kScrollPadding,               kPaintOnly) \
  P(scroll_padding_bottom,      Length,              "auto",         kScrollPadding,               kPaintOnly) \
  P(scroll_padding_left,        Length,              "auto",         kScrollPadding,               kPaintOnly)

// SVG's painting, which is inherited.
#define BULKHEAD_SVG_PAINTING_PROPERTIES(P) \
  P(fill,                       Paint,               "black",        svg_paint,                    kInherited | kPaintOnly) \
  P(fill_opacity,               float,               "1",            fraction,                     kInherited | kPaintOnly) \
  P(fill_rule,                  path::FillRule,      "nonzero",      keyword<path::FillRule>,      kInherited | kPaintOnly) \
  P(clip_rule,                  path::FillRule,      "nonzero",      keyword<path::FillRule>,      kInherited | kPaintOnly) \
  P(stroke,                     Paint,               "none",         svg_paint,                    kInherited | kPaintOnly) \
  P(stroke_opacity,             float,               "1",            fraction,                     kInherited | kPaintOnly) \
  P(stroke_width,               Length,              "1px",          positive_svg_length,          kInherited | kPaintOnly) \
  P(stroke_linecap,             path::LineCap,       "butt",         keyword<path::LineCap>,       kInherited | kPaintOnly) \
  P(stroke_linejoin,            path::LineJoin,      "miter",        keyword<path::LineJoin>,      kInherited | kPaintOnly) \
  P(stroke_miterlimit,          float,               "4",            positive_number,              kInherited | kPaintOnly) \
  P(stroke_dasharray,           List<Dash>,          "none",         or_none<dash_array>,          kInherited | kPaintOnly) \
  P(stroke_dashoffset,          Length,              "0",            svg_length,                   kInherited | kPaintOnly) \
  P(marker_start,               Reference,           "none",         or_none<element_reference>,   kInherited | kPaintOnly) \
  P(marker_mid,                 Reference,           "none",         or_none<element_reference>,   kInherited | kPaintOnly) \
  P(marker_end,                 Reference,           "none",         or_none<element_reference>,   kInherited | kPaintOnly) \
  P(paint_order,                List<PaintPhase>,    "normal",       paint_order,                  kInherited | kPaintOnly) \
  P(shape_rendering,            ShapeRendering,      "auto",         keyword<ShapeRendering>,      kInherited | kPaintOnly) \
  P(text_anchor,                TextAnchor,          "start",        keyword<TextAnchor>,          kInherited | kPaintOnly) \
  P(dominant_baseline,          Baseline,            "auto",         keyword<Baseline>,            kInherited | kPaintOnly)

// Filters, clips and masks, and the rest of SVG's.
#define BULKHEAD_GRAPHICS_PROPERTIES(P) \
  P(filter,                     List<FilterFunction>, "none",         kFilter,                      kPaintOnly) \
  P(clip_path,                  List<ClipShape>,     "none",         or_none<clip_shape>,          kPaintOnly) \
  P(mask_image,                 List<Image>,         "none",         images,                       kPaintOnly) \
  P(mask_position,              List<LengthPair>,    "0% 0%",        comma_list<position>,         kPaintOnly) \
  P(mask_size,                  List<LengthPair>,    "auto",         comma_list<background_size>,  kPaintOnly) \
  P(mask_repeat,                List<Repeat>,        "repeat",       comma_list<background_repeat>, kPaintOnly) \
  P(mask_origin,                List<BoxEdge>,       "border-box",   kKeywords<BoxEdge>,           kPaintOnly) \
  P(mask_clip,                  List<BoxEdge>,       "border-box",   kKeywords<BoxEdge>,           kPaintOnly) \
  P(mask_mode,                  List<MaskMode>,      "match-source", kKeywords<MaskMode>,          kPaintOnly) \
  P(mask_composite,             List<MaskComposite>, "add",          kKeywords<MaskComposite>,     kPaintOnly) \
  P(mask_type,                  MaskMode,            "luminance",    keyword<MaskMode>,            kPaintOnly) \
  P(stop_color,                 Color,               "black",        color,                        kPaintOnly) \
  P(stop_opacity,               float,               "1",            fraction,                     kPaintOnly) \
  P(flood_color,                Color,               "black",        color,                        kPaintOnly) \
  P(flood_opacity,              float,               "1",            fraction,                     kPaintOnly) \
  P(alignment_baseline,         Baseline,            "auto",         keyword<Baseline>,            kPaintOnly) \
  P(baseline_shift,             Length,              "0",            baseline_shift,               kPaintOnly) \
  P(vector_effect,              VectorEffect,        "none",         keyword<VectorEffect>,        kPaintOnly) \
  P(transform_box,              GeometryBox,         "view-box",     keyword<GeometryBox>,         kPaintOnly) \
  P(r,                          Length,              "0",            positive_svg_length,          kPaintOnly) \
  P(rx,                         Length,              "auto",         kSvgRadius,                   kPaintOnly) \
  P(ry,                         Length,              "auto",         kSvgRadius,                   kPaintOnly)

#define BULKHEAD_GRID_PROPERTIES(P) \
  P(grid_template_rows,         List<GridTrack>,     "none",         or_none<grid_tracks>,         0) \
  P(grid_template_columns,      List<GridTrack>,     "none",         or_none<grid_tracks>,         0) \
  P(grid_template_areas,        GridAreas,           "none",         kGridAreas,                   0) \
  P(grid_auto_rows,             List<GridTrack>,     "auto",         grid_tracks,                  0) \
  P(grid_auto_columns,          List<GridTrack>,     "auto",         grid_tracks,                  0) \
  P(grid_auto_flow,             List<GridFlow>,      "row",          space_list<keyword<GridFlow>>, 0) \
  P(grid_row_start,             GridLine,            "auto",         grid_line,                    0) \
  P(grid_column_start,          GridLine,            "auto",         grid_line,                    0) \
  P(grid_row_end,               GridLine,            "auto",         grid_line,                    0) \
  P(grid_column_end,            GridLine,            "auto",         grid_line,                    0)

// These come last, as they alone cannot be animated.
#define BULKHEAD_MOTION_PROPERTIES(P) \
  P(transition_property,        List<std::string>,   "all",          comma_list<custom_name>,      kPaintOnly) \
  P(transition_duration,        List<Seconds>,       "0s",           comma_list<positive_seconds>, kPaintOnly) \
  P(transition_timing_function, List<Easing>,        "ease",         easings,                      kPaintOnly) \
  P(transition_delay,           List<Seconds>,       "0s",           comma_list<seconds>,          kPaintOnly) \
  P(animation_name,             List<std::string>,   "none",         or_none<comma_list<custom_name>>, kPaintOnly) \
  P(animation_duration,         List<Seconds>,       "0s",           comma_list<positive_seconds>, kPaintOnly) \
  P(animation_timing_function,  List<Easing>,        "ease",         easings,                      kPaintOnly) \
  P(animation_delay,            List<Seconds>,       "0s",           comma_list<seconds>,          kPaintOnly) \
  P(animation_iteration_count,  List<float>,         "1",            comma_list<iteration_count>,  kPaintOnly) \
  P(animation_direction,        List<PlayDirection>, "normal",       kKeywords<PlayDirection>,     kPaintOnly) \
  P(animation_fill_mode,        List<FillMode>,      "none",         kKeywords<FillMode>,          kPaintOnly) \
  P(animation_play_state,       List<PlayState>,     "running",      kKeywords<PlayState>,         kPaintOnly)

#define BULKHEAD_PROPERTY_GROUPS(G, P) \
  G(InheritedLayout, BULKHEAD_INHERITED_LAYOUT_PROPERTIES, P) \
  G(InlineContent,   BULKHEAD_INLINE_CONTENT_PROPERTIES, P) \
  G(Sizing,          BULKHEAD_SIZING_PROPERTIES, P) \
  G(Inset,           BULKHEAD_INSET_PROPERTIES, P) \
  G(Spacing,         BULKHEAD_SPACING_PROPERTIES, P) \
  G(Border,          BULKHEAD_BORDER_PROPERTIES, P) \
  G(Corner,          BULKHEAD_CORNER_PROPERTIES, P) \
  G(Effect,          BULKHEAD_EFFECT_PROPERTIES, P) \
  G(Background,      BULKHEAD_BACKGROUND_PROPERTIES, P) \
  G(Transform,       BULKHEAD_TRANSFORM_PROPERTIES, P) \
  G(RareBox,         BULKHEAD_RARE_BOX_PROPERTIES, P) \
  G(SvgPainting,     BULKHEAD_SVG_PAINTING_PROPERTIES, P) \
  G(Graphics,        BULKHEAD_GRAPHICS_PROPERTIES, P) \
  G(Grid,            BULKHEAD_GRID_PROPERTIES, P) \
  G(Motion,          BULKHEAD_MOTION_PROPERTIES, P)

#define BULKHEAD_ROWS_OF_GROUP(Group, ROWS, P) ROWS(P)
#define BULKHEAD_CSS_PROPERTIES(P) BULKHEAD_INLINE_PROPERTIES(P) BULKHEAD_PROPERTY_GROUPS(BULKHEAD_ROWS_OF_GROUP, P)
// clang-format on
