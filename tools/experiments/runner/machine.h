// Where and with what the figures were measured, for whoever reads them later. Any thread.
#pragma once

#include <boost/json/object.hpp>

namespace bulkhead::experiments {

boost::json::object describe_machine();
boost::json::object describe_versions(int method);

}  // namespace bulkhead::experiments
