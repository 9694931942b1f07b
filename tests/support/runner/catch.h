// The one place that names Catch2's header, which differs between its versions.
#pragma once

#include <catch2/catch.hpp>
