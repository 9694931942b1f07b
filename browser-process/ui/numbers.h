// Moved: include common/numbers.h.
#pragma once

#include "common/numbers.h"
