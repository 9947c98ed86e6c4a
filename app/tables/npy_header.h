#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lloyd {

constexpr std::string_view npyMagic = "\x93NUMPY";

/// What the start of a .npy file says of its array.
struct NpyHeader {
    std::string type; ///< NumPy's code: byte order, kind and size, as in "<f8".
    std::vector<std::size_t> shape;
    bool fortranOrder = false;
};

/// Takes the header off the front of `bytes`, which start with `npyMagic`. Throws a `TableError` if it is damaged.
NpyHeader takeNpyHeader(std::string_view& bytes);

/// All that comes before the values in a file.
std::string encodeNpyHeader(const NpyHeader& header);

} // namespace lloyd
