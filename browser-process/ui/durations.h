// Moved: include common/durations.h.
#pragma once

#include "common/durations.h"
