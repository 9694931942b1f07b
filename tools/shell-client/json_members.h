// Members of the shell's replies and events. One that is absent or of another type reads as empty. Any
// thread.
#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead {

std::string text_of(const boost::json::object& object, std::string_view member);
double number_of(const boost::json::object& object, std::string_view member);
int integer_of(const boost::json::object& object, std::string_view member);
bool flag_of(const boost::json::object& object, std::string_view member);
const boost::json::object& object_of(const boost::json::object& object, std::string_view member);

// The objects in an array.
std::vector<std::reference_wrapper<const boost::json::object>> objects_of(const boost::json::object& object,
                                                                          std::string_view member);

}  // namespace bulkhead
