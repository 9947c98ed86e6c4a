#include "app/formats/arrow/module.h"

#include "app/formats/arrow/fields.h"

#include <arrow/array/array_primitive.h>
#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/compute/api_vector.h>
#include <arrow/datum.h>
#include <arrow/io/memory.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// About 10 ms of work, after which the caller can cancel.
constexpr std::int64_t valuesPerBatch = 1 << 19;

void check(const arrow::Status& status) {
    if (status.IsOutOfMemory()) throw std::bad_alloc();
    if (!status.ok()) throw ArrowError(status.message());
}

template <typename T>
T checked(arrow::Result<T> result) {
    check(result.status());
    return std::move(result).ValueUnsafe();
}

/// Uses the system's allocator, because Arrow's default pool would hold on to freed memory.
arrow::MemoryPool* pool() {
    return arrow::system_memory_pool();
}

double share(std::size_t done, std::size_t all) {
    return static_cast<double>(done) / static_cast<double>(std::max<std::size_t>({all, done, 1}));
}

/// Holds what Arrow writes until the sink takes it, since the sink may throw and Arrow must not see that.
class Pending : public arrow::io::OutputStream {
public:
    arrow::Status Write(const void* data, std::int64_t size) override {
        bytes.append(static_cast<const char*>(data), static_cast<std::size_t>(size));
        m_position += size;
        return arrow::Status::OK();
    }
    arrow::Result<std::int64_t> Tell() const override { return m_position; }
    arrow::Status Close() override { return arrow::Status::OK(); }
    bool closed() const override { return false; }

    std::string bytes;

private:
    std::int64_t m_position = 0;
};

/// `nextBatch(first)` returns the rows to write of a stretch that starts at row `first`, and moves `first` past it.
void writeBatches(const arrow::Schema& schema, std::size_t rows,
                  const std::function<std::shared_ptr<arrow::RecordBatch>(std::size_t& first)>& nextBatch,
                  const ParquetSink& sink) {
    const auto pending = std::make_shared<Pending>();
    const auto writer = checked(parquet::arrow::FileWriter::Open(
        schema, pool(), pending,
        parquet::WriterProperties::Builder().memory_pool(pool())->compression(arrow::Compression::SNAPPY)->build(),
        parquet::ArrowWriterProperties::Builder().store_schema()->build()));
    // A row group is held in memory until it is complete.
    constexpr std::size_t batchesPerGroup = 32;
    for (std::size_t first = 0, batches = 0; first < rows;) {
        if (const std::shared_ptr<arrow::RecordBatch> batch = nextBatch(first); batch->num_rows() > 0) {
            if (batches++ % batchesPerGroup == 0) check(writer->NewBufferedRowGroup());
            check(writer->WriteRecordBatch(*batch));
        }
        sink(std::exchange(pending->bytes, {}), share(first, rows));
    }
    check(writer->Close());
    sink(pending->bytes, 1);
}

std::shared_ptr<arrow::DataType> arrowType(ValueType type) {
    switch (type) {
    case ValueType::Integer: return arrow::int64();
    case ValueType::Number: return arrow::float64();
    case ValueType::Boolean: return arrow::boolean();
    case ValueType::Date: return arrow::date32();
    case ValueType::DateTime: return arrow::timestamp(arrow::TimeUnit::MICRO);
    case ValueType::Time: return arrow::time64(arrow::TimeUnit::MICRO);
    default: return arrow::utf8();
    }
}

arrow::Status append(arrow::ArrayBuilder& builder, ValueType type, const Value& value) {
    using namespace arrow;
    if (type == ValueType::Text && value.type != ValueType::Empty)
        return static_cast<StringBuilder&>(builder).Append(value.text);
    if (type == ValueType::Number && (value.type == type || value.type == ValueType::Integer))
        return static_cast<DoubleBuilder&>(builder).Append(value.number);
    if (type == ValueType::DateTime && (value.type == type || value.type == ValueType::Date))
        return static_cast<TimestampBuilder&>(builder).Append(value.whole);
    switch (value.type == type ? type : ValueType::Empty) {
    case ValueType::Integer: return static_cast<Int64Builder&>(builder).Append(value.whole);
    case ValueType::Boolean: return static_cast<BooleanBuilder&>(builder).Append(value.whole != 0);
    case ValueType::Time: return static_cast<Time64Builder&>(builder).Append(value.whole);
    case ValueType::Date:
        return static_cast<Date32Builder&>(builder).Append(static_cast<int>(value.whole / microsecondsPerDay));
    default: return builder.AppendNull();
    }
}

class Rows : public ParquetRows {
public:
    explicit Rows(arrow::RecordBatchVector batches) : m_batches(std::move(batches)), m_fields(fieldReaders(m_batches)) {
        for (const auto& batch : m_batches) m_starts.push_back(count() + static_cast<std::size_t>(batch->num_rows()));
        for (std::size_t field = 0; !m_fields.empty() && field < m_fields.front().size(); ++field) {
            const FieldReader& reader = m_fields.front()[field];
            for (std::size_t place = 0; place < reader.width; ++place) {
                m_columns.push_back({reader.name + (reader.isList ? '_' + std::to_string(place) : ""), reader.type});
                m_places.emplace_back(field, place);
            }
        }
    }

    std::size_t count() const final { return m_starts.back(); }
    const std::vector<ParquetColumn>& columns() const override { return m_columns; }

    void read(std::size_t first, std::size_t rows, std::span<const std::size_t> wanted, double* out) const override {
        for (std::size_t row = first; row < first + rows; ++row) {
            const auto [batch, within] = locate(row);
            for (const std::size_t column : wanted) {
                const FieldReader& field = m_fields[batch][m_places[column].first];
                *out++ = field.number ? field.number(within, m_places[column].second) : NAN;
            }
        }
    }

    void spell(std::size_t row, std::span<std::string> cells) const override {
        const auto [batch, within] = locate(row);
        for (std::size_t column = 0; column < cells.size(); ++column)
            cells[column] = m_fields[batch][m_places[column].first].text(within, m_places[column].second);
    }

    void writeWith(std::span<const AddedColumn> added, const std::function<bool(std::size_t row)>& isWanted,
                   const ParquetSink& sink) const override {
        auto schema = m_batches.front()->schema();
        for (const AddedColumn& column : added)
            schema = checked(schema->AddField(schema->num_fields(), arrow::field(column.name, typeOf(column))));
        const auto nextBatch = [&](std::size_t& first) {
            const arrow::RecordBatch& batch = *m_batches[locate(first).first];
            arrow::ArrayVector arrays = batch.columns();
            for (const AddedColumn& column : added) arrays.push_back(arrayOf(column, first, batch.num_rows()));
            arrow::BooleanBuilder wanted(pool());
            for (std::int64_t row = 0; row < batch.num_rows(); ++row) check(wanted.Append(isWanted(first++)));
            const auto mask = std::static_pointer_cast<arrow::BooleanArray>(checked(wanted.Finish()));
            const auto whole = arrow::RecordBatch::Make(schema, batch.num_rows(), arrays);
            return mask->false_count() == 0
                       ? whole
                       : checked(arrow::compute::Filter(arrow::Datum(whole), arrow::Datum(mask))).record_batch();
        };
        writeBatches(*schema, count(), nextBatch, sink);
    }

private:
    static std::shared_ptr<arrow::DataType> typeOf(const AddedColumn& column) {
        return column.type == ValueType::Integer ? arrow::int32() : arrowType(column.type);
    }

    static std::shared_ptr<arrow::Array> arrayOf(const AddedColumn& column, std::size_t first, std::int64_t rows) {
        const auto builder = checked(arrow::MakeBuilder(typeOf(column), pool()));
        for (std::int64_t row = 0; row < rows; ++row) {
            const Value value = column.valueOf(first + row);
            check(column.type == ValueType::Integer
                      ? static_cast<arrow::Int32Builder&>(*builder).Append(static_cast<int>(value.whole))
                      : append(*builder, column.type, value));
        }
        return checked(builder->Finish());
    }

    /// A row's batch, and its index in that.
    std::pair<std::size_t, std::int64_t> locate(std::size_t row) const {
        const auto start = std::ranges::upper_bound(m_starts, row) - 1;
        return {start - m_starts.begin(), row - *start};
    }

    arrow::RecordBatchVector m_batches;
    std::vector<std::vector<FieldReader>> m_fields; ///< The field readers of each batch.
    std::vector<std::size_t> m_starts{0};           ///< Each batch's first row, and then the count of all.
    std::vector<ParquetColumn> m_columns;
    std::vector<std::pair<std::size_t, std::size_t>> m_places; ///< Each column's field, and its place in that.
};

class Module : public ParquetModule {
public:
    std::shared_ptr<const ParquetRows> read(std::string_view bytes, const Reading& reading) const override try {
        parquet::ReaderProperties fileProperties(pool());
        fileProperties.set_page_checksum_verification(true);
        parquet::arrow::FileReaderBuilder builder;
        check(builder.Open(std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(bytes)),
                           fileProperties));

        const std::shared_ptr<parquet::FileMetaData> metadata = builder.raw_reader()->metadata();
        double values = 0, size = 0;
        for (int index = 0; index < metadata->num_row_groups(); ++index) {
            const auto group = metadata->RowGroup(index);
            size += static_cast<double>(group->total_byte_size());
            for (int column = 0; column < group->num_columns(); ++column)
                values += static_cast<double>(group->ColumnChunk(column)->num_values());
        }
        const auto inFile = static_cast<std::size_t>(metadata->num_rows());
        const std::size_t rows = std::min(reading.mostRows, inFile);
        reading.requireMemory((std::max(size, values * sizeof(double)) + values * sizeof(float)) * share(rows, inFile));

        parquet::ArrowReaderProperties properties(false);
        properties.set_pre_buffer(false);
        const double batchRows =
            std::min(valuesPerBatch * static_cast<double>(inFile) / std::max(values, 1.0), static_cast<double>(rows));
        properties.set_batch_size(static_cast<std::int64_t>(std::clamp<double>(batchRows, 1, valuesPerBatch)));
        const auto file = checked(builder.memory_pool(pool())->properties(properties)->Build());
        const auto stream = checked(file->GetRecordBatchReader());
        arrow::RecordBatchVector batches;
        for (std::size_t done = 0; done < rows; reading.report(share(done, rows))) {
            std::shared_ptr<arrow::RecordBatch> batch = checked(stream->Next());
            if (!batch || batch->num_rows() == 0) throw ArrowError("it has fewer rows than it says");
            done += static_cast<std::size_t>(batch->num_rows());
            batches.push_back(std::move(batch));
        }
        return std::make_shared<const Rows>(std::move(batches));
    } catch (const parquet::ParquetException& error) {
        throw ArrowError(error.what());
    }

    void write(std::span<const ParquetColumn> columns, std::size_t rows, const RowVisit& visit,
               const ParquetSink& sink) const override {
        arrow::FieldVector fields;
        std::vector<std::unique_ptr<arrow::ArrayBuilder>> builders;
        for (const ParquetColumn& column : columns) {
            fields.push_back(arrow::field(column.name, arrowType(column.type)));
            builders.push_back(checked(arrow::MakeBuilder(fields.back()->type(), pool())));
        }
        const auto schema = arrow::schema(fields);
        const auto nextBatch = [&](std::size_t& first) {
            const std::size_t count = std::min(rows - first, valuesPerBatch / 4 / columns.size() + 1);
            visit(first, count, [&](std::span<const Value> row) {
                for (std::size_t column = 0; column < columns.size(); ++column)
                    check(append(*builders[column], columns[column].type, row[column]));
            });
            arrow::ArrayVector arrays;
            for (const auto& builder : builders) arrays.push_back(checked(builder->Finish()));
            first += count;
            return arrow::RecordBatch::Make(schema, arrays.front()->length(), arrays);
        };
        writeBatches(*schema, rows, nextBatch, sink);
    }
};

} // namespace
} // namespace lloyd

const lloyd::ParquetModule* lloydParquetModule() {
    static const lloyd::Module module;
    return &module;
}
