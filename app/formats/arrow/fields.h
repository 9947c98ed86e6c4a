#pragma once

#include "app/tables/value.h"

#include <arrow/type_fwd.h>

#include <functional>
#include <string>
#include <vector>

namespace lloyd {

/// Reads one field of a batch of rows as `width` columns.
struct FieldReader {
    std::string name = {};
    ValueType type = ValueType::Text;
    std::size_t width = 1;
    bool isList = false;
    std::function<double(std::int64_t row, std::size_t place)> number = {}; ///< Only for numbers and integers.
    std::function<std::string(std::int64_t row, std::size_t place)> text = {};
};

/// For each batch, the readers of its fields, and of the fields within those. A list is read as columns if it holds
/// numbers and has one length in all the rows where it is not empty, and otherwise as text.
std::vector<std::vector<FieldReader>> fieldReaders(const arrow::RecordBatchVector& batches);

} // namespace lloyd
