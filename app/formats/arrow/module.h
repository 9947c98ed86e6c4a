#pragma once

#include "app/tables/added_column.h"

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

// The interface of the module that reads and writes Parquet. Arrow's libraries take 50 MB, so they are not linked to
// the programs, but loaded with this module when the first such file comes.

namespace lloyd {

/// Arrow's own words for a failure.
class ArrowError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct ParquetColumn {
    std::string name;
    ValueType type = ValueType::Text;
};

/// Takes each part of a file as it is made, with the share of the rows that are done.
using ParquetSink = std::function<void(std::string_view bytes, double done)>;

/// A file's rows, in memory. Each field of a struct is a column, and so is each position in lists that all have one
/// length. Any thread may read them.
class ParquetRows {
public:
    virtual ~ParquetRows() = default;
    virtual std::size_t count() const = 0;
    virtual const std::vector<ParquetColumn>& columns() const = 0;

    /// These numeric columns of `rows` rows from `first` on, row-major, with NaN for a null.
    virtual void read(std::size_t first, std::size_t rows, std::span<const std::size_t> wanted, double* out) const = 0;

    /// Spells a row's cells. A null is empty.
    virtual void spell(std::size_t row, std::span<std::string> cells) const = 0;

    /// Writes the file's own fields, with their own types, and then the `added` ones, whose integers get 32 bits.
    virtual void writeWith(std::span<const AddedColumn> added, const std::function<bool(std::size_t row)>& isWanted,
                           const ParquetSink& sink) const = 0;
};

class ParquetModule {
public:
    struct Reading {
        std::size_t mostRows;
        /// Called with an estimate, before that much memory is taken.
        std::function<void(double bytes)> requireMemory;
        std::function<void(double done)> report;
    };

    /// Calls its last argument with each of `count` rows from `first` on that is to be written.
    using RowVisit =
        std::function<void(std::size_t first, std::size_t count, const std::function<void(std::span<const Value>)>&)>;

    virtual ~ParquetModule() = default;
    virtual std::shared_ptr<const ParquetRows> read(std::string_view bytes, const Reading& reading) const = 0;

    /// Writes a file. A text column takes the text of any value; in other columns a value of another type is null.
    virtual void write(std::span<const ParquetColumn> columns, std::size_t rows, const RowVisit& visit,
                       const ParquetSink& sink) const = 0;
};

} // namespace lloyd

/// The module's one symbol.
extern "C" __attribute__((visibility("default"))) const lloyd::ParquetModule* lloydParquetModule();
