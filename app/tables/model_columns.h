#pragma once

#include "app/tables/table.h"

namespace lloyd {

/// The columns that a model was fitted to: what it takes to find them in another file, and to scale them alike.
struct ModelColumns {
    std::vector<std::string> names = {};     ///< Each used column's name; empty for one that had none.
    std::vector<std::size_t> positions = {}; ///< Each used column's index in the file.
    std::size_t inFile = 0;                  ///< How many columns the file had in all.
    Scaling scaling = {};

    static ModelColumns of(const Table& table);

    /// These columns as `TableOptions::columns` takes them.
    std::vector<std::string> choice() const;

    bool empty() const { return names.empty(); }
    bool operator==(const ModelColumns&) const = default;
};

/// Returns the first index of each of `wanted` in `names`, or nothing if it is missing. A name also matches with the
/// apostrophe that an export puts before a formula.
std::vector<std::optional<std::size_t>> placesOf(const std::vector<std::string>& wanted,
                                                 const std::vector<std::string>& names);

} // namespace lloyd
