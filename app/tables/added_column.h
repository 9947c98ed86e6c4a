#pragma once

#include "app/tables/value.h"

#include <functional>
#include <string>

namespace lloyd {

/// A column of results that an export adds to a table's own.
struct AddedColumn {
    std::string name;
    ValueType type;                                ///< `Integer`, `Number` or `Text`.
    std::function<Value(std::size_t row)> valueOf; ///< By input row. An empty cell has the type `Empty`.
};

} // namespace lloyd
