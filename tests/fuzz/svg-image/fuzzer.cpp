// The input is an SVG file, which is read as an image, and drawn at two small sizes.
#include <utility>

#include "common/check.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/svg/vector_image.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/support/realm/test_realm.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  static const js::TestRealm* const realm = new js::TestRealm;
  BULKHEAD_CHECK(realm->reported_exceptions().empty());
  js::Runtime::current().collect_garbage_if_due();  // No event loop does it here.

  const Result<std::shared_ptr<const display::Image>> image = svg::read_vector_image(input);
  if (!image) return BULKHEAD_CHECK(!image.error().message.empty());
  BULKHEAD_CHECK((*image)->natural_size().width >= 0 && (*image)->natural_size().height >= 0);
  for (const Size size : {Size{40, 40}, Size{7, 3}}) {
    const std::shared_ptr<const display::Image> laid_out = (*image)->laid_out_in(size);
    const std::shared_ptr<const display::Bitmap> bitmap = (laid_out ? laid_out : *image)->pixels_for(size);
    BULKHEAD_CHECK(bitmap &&
                   std::cmp_equal(bitmap->pixels.size(), static_cast<int>(size.width * size.height)));
  }
}

}  // namespace bulkhead
