#include "app/formats/arrow/fields.h"

#include "app/formats/arrow/module.h"
#include "app/tables/spelling.h"

#include <arrow/array.h>
#include <arrow/extension_type.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <arrow/util/float16.h>
#include <arrow/util/utf8.h>

#include <algorithm>

namespace lloyd {
namespace {

using ArrayPointer = std::shared_ptr<arrow::Array>;
using Row = std::int64_t;

/// `spell` and `convert` take the array as its own class, and a row that is not null.
template <typename Array>
FieldReader spelt(const ArrayPointer& array, ValueType type, auto spell) {
    return {.type = type, .text = [values = std::static_pointer_cast<Array>(array), spell](Row row, std::size_t) {
                return values->IsNull(row) ? std::string() : std::string(spell(*values, row));
            }};
}

template <typename Array>
FieldReader numeric(const ArrayPointer& array, auto convert) {
    constexpr bool whole = std::integral<std::invoke_result_t<decltype(convert), const Array&, Row>>;
    FieldReader reader =
        spelt<Array>(array, whole ? ValueType::Integer : ValueType::Number, [convert](const Array& values, Row row) {
            const auto value = convert(values, row);
            if constexpr (whole)
                return std::to_string(value);
            else
                return std::isnan(value) ? std::string() : spellNumber(value);
        });
    reader.number = [values = std::static_pointer_cast<Array>(array), convert](Row row, std::size_t) {
        const double value = values->IsNull(row) ? NAN : static_cast<double>(convert(*values, row));
        return std::isfinite(value) ? value : NAN;
    };
    return reader;
}

template <typename Array>
FieldReader numeric(const ArrayPointer& array) {
    return numeric<Array>(array, [](const Array& values, Row row) { return values.Value(row); });
}

/// Reads a decimal column. Its cells keep all their digits, which a double might not.
template <typename Array>
FieldReader decimal(const ArrayPointer& array) {
    FieldReader reader =
        spelt<Array>(array, ValueType::Number, [](const Array& values, Row row) { return values.FormatValue(row); });
    reader.number = [text = reader.text](Row row, std::size_t) {
        const std::string digits = text(row, 0);
        double value = NAN;
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return value;
    };
    return reader;
}

/// Reads strings and binary values, as older programs wrote text. Invalid UTF-8 is shown in hexadecimal.
template <typename Array>
FieldReader bytes(const ArrayPointer& array) {
    return spelt<Array>(array, ValueType::Text, [](const Array& values, Row row) {
        const std::string_view text = values.GetView(row);
        if (arrow::util::ValidateUTF8(text)) return std::string(text);
        constexpr std::string_view digits = "0123456789abcdef";
        std::string hexadecimal;
        for (const unsigned char byte : text) hexadecimal += {digits[byte >> 4], digits[byte & 15]};
        return hexadecimal;
    });
}

template <typename Type>
std::int64_t ticksPerSecond(const arrow::Array& array) {
    constexpr std::array<std::int64_t, 4> ticks{1, 1000, 1'000'000, 1'000'000'000};
    return ticks.at(static_cast<const Type&>(*array.type()).unit());
}

std::chrono::nanoseconds timeOfDay(std::int64_t ticks, std::int64_t perSecond) {
    const std::int64_t perDay = 86'400 * perSecond;
    return std::chrono::nanoseconds((ticks % perDay + perDay) % perDay * (1'000'000'000 / perSecond));
}

template <typename Array>
FieldReader time(const ArrayPointer& array) {
    const std::int64_t perSecond = ticksPerSecond<arrow::TimeType>(*array);
    return spelt<Array>(array, ValueType::Time, [perSecond](const Array& values, Row row) {
        return spellTime(timeOfDay(values.Value(row), perSecond));
    });
}

/// Reads a timestamp column. One with a time zone is shown in UTC.
FieldReader timestamp(const ArrayPointer& array) {
    const std::int64_t perSecond = ticksPerSecond<arrow::TimestampType>(*array), perDay = 86'400 * perSecond;
    const bool zoned = !static_cast<const arrow::TimestampType&>(*array->type()).timezone().empty();
    return spelt<arrow::TimestampArray>(array, ValueType::DateTime, [=](const arrow::TimestampArray& values, Row row) {
        const std::int64_t ticks = values.Value(row);
        const std::chrono::sys_days day{std::chrono::days(ticks / perDay - (ticks % perDay < 0))};
        return spellDate(day) + ' ' + spellTime(timeOfDay(ticks, perSecond)) + (zoned ? "Z" : "");
    });
}

FieldReader asText(const ArrayPointer& array) {
    return spelt<arrow::Array>(array, ValueType::Text, [](const arrow::Array& values, Row row) {
        const auto scalar = values.GetScalar(row);
        const std::string text = scalar.ok() ? (*scalar)->ToString() : "";
        // Arrow puts a list's type before its items.
        const std::string type = values.type()->ToString();
        return text.starts_with(type) ? text.substr(type.size()) : text;
    });
}

FieldReader scalars(const ArrayPointer& array) {
    using namespace arrow;
    switch (array->type_id()) {
    case Type::INT8: return numeric<Int8Array>(array);
    case Type::INT16: return numeric<Int16Array>(array);
    case Type::INT32: return numeric<Int32Array>(array);
    case Type::INT64: return numeric<Int64Array>(array);
    case Type::UINT8: return numeric<UInt8Array>(array);
    case Type::UINT16: return numeric<UInt16Array>(array);
    case Type::UINT32: return numeric<UInt32Array>(array);
    case Type::UINT64: return numeric<UInt64Array>(array);
    case Type::FLOAT: return numeric<FloatArray>(array);
    case Type::DOUBLE: return numeric<DoubleArray>(array);
    case Type::HALF_FLOAT:
        return numeric<HalfFloatArray>(array, [](const HalfFloatArray& values, Row row) {
            return util::Float16::FromBits(values.Value(row)).ToFloat();
        });
    case Type::DURATION:
        return numeric<DurationArray>(array, [](const DurationArray& values, Row row) {
            return static_cast<double>(values.Value(row)) / static_cast<double>(ticksPerSecond<DurationType>(values));
        });
    case Type::DECIMAL32: return decimal<Decimal32Array>(array);
    case Type::DECIMAL64: return decimal<Decimal64Array>(array);
    case Type::DECIMAL128: return decimal<Decimal128Array>(array);
    case Type::DECIMAL256: return decimal<Decimal256Array>(array);
    case Type::BOOL:
        return spelt<BooleanArray>(array, ValueType::Boolean, [](const BooleanArray& values, Row row) {
            return values.Value(row) ? "true" : "false";
        });
    case Type::DATE32:
        return spelt<Date32Array>(array, ValueType::Date, [](const Date32Array& values, Row row) {
            return spellDate(std::chrono::sys_days(std::chrono::days(values.Value(row))));
        });
    case Type::TIMESTAMP: return timestamp(array);
    case Type::TIME32: return time<Time32Array>(array);
    case Type::TIME64: return time<Time64Array>(array);
    case Type::STRING:
    case Type::BINARY: return bytes<BinaryArray>(array);
    case Type::LARGE_STRING:
    case Type::LARGE_BINARY: return bytes<LargeBinaryArray>(array);
    case Type::STRING_VIEW:
    case Type::BINARY_VIEW: return bytes<BinaryViewArray>(array);
    case Type::FIXED_SIZE_BINARY: return bytes<FixedSizeBinaryArray>(array);
    default: return asText(array);
    }
}

/// Maps a row and a place to the row, or -1 for a null, and the place in an inner array.
using Locate = std::function<std::pair<Row, std::size_t>(Row row, std::size_t place)>;

FieldReader through(const FieldReader& inner, const Locate& locate) {
    FieldReader reader = inner;
    reader.text = [text = inner.text, locate](Row row, std::size_t place) {
        const auto [at, within] = locate(row, place);
        return at < 0 ? std::string() : text(at, within);
    };
    if (inner.number)
        reader.number = [number = inner.number, locate](Row row, std::size_t place) {
            const auto [at, within] = locate(row, place);
            return at < 0 ? NAN : number(at, within);
        };
    return reader;
}

/// The readers of one field, whose arrays in the batches are `arrays`.
std::vector<FieldReader> readersOf(const arrow::ArrayVector& arrays);

template <typename Array>
arrow::ArrayVector inner(const arrow::ArrayVector& arrays, auto part) {
    arrow::ArrayVector parts;
    for (const ArrayPointer& array : arrays) parts.push_back(part(static_cast<const Array&>(*array)));
    return parts;
}

/// Reads equally long lists of numbers as columns. Returns no readers for any other lists.
template <typename Array>
std::vector<FieldReader> embeddings(const arrow::ArrayVector& arrays) {
    std::size_t length = 0;
    for (const ArrayPointer& array : arrays) {
        const auto& lists = static_cast<const Array&>(*array);
        for (Row row = 0; row < lists.length(); ++row) {
            const std::size_t own = lists.IsNull(row) ? 0 : static_cast<std::size_t>(lists.value_length(row));
            if (own > 0 && length > 0 && own != length) return {};
            length = std::max(length, own);
        }
    }
    std::vector<FieldReader> readers =
        readersOf(inner<Array>(arrays, [](const Array& lists) { return lists.values(); }));
    if (length == 0 || !readers.front().number) return {};
    for (std::size_t batch = 0; batch < arrays.size(); ++batch) {
        const std::size_t width = readers[batch].width;
        readers[batch] = through(readers[batch], [lists = std::static_pointer_cast<Array>(arrays[batch]),
                                                  width](Row row, std::size_t place) {
            const bool empty = lists->IsNull(row) || lists->value_length(row) == 0;
            return std::pair(empty ? -1 : lists->value_offset(row) + static_cast<Row>(place / width), place % width);
        });
        readers[batch].width = width * length;
        readers[batch].isList = true;
    }
    return readers;
}

std::vector<FieldReader> categories(const arrow::ArrayVector& arrays) {
    using Array = arrow::DictionaryArray;
    std::vector<FieldReader> readers =
        readersOf(inner<Array>(arrays, [](const Array& codes) { return codes.dictionary(); }));
    for (std::size_t batch = 0; batch < arrays.size(); ++batch)
        readers[batch] = through(readers[batch],
                                 [codes = std::static_pointer_cast<Array>(arrays[batch])](Row row, std::size_t place) {
                                     return std::pair(codes->IsNull(row) ? -1 : codes->GetValueIndex(row), place);
                                 });
    return readers;
}

std::vector<FieldReader> readersOf(const arrow::ArrayVector& arrays) {
    using namespace arrow;
    std::vector<FieldReader> readers;
    switch (arrays.front()->type_id()) {
    case Type::EXTENSION:
        return readersOf(inner<ExtensionArray>(arrays, [](const ExtensionArray& array) { return array.storage(); }));
    case Type::DICTIONARY: return categories(arrays);
    case Type::LIST: readers = embeddings<ListArray>(arrays); break;
    case Type::LARGE_LIST: readers = embeddings<LargeListArray>(arrays); break;
    case Type::FIXED_SIZE_LIST: readers = embeddings<FixedSizeListArray>(arrays); break;
    default: break;
    }
    if (readers.empty()) std::ranges::transform(arrays, std::back_inserter(readers), scalars);
    return readers;
}

void addField(const std::string& name, const arrow::ArrayVector& arrays, std::vector<std::vector<FieldReader>>& all) {
    const arrow::DataType& type = *arrays.front()->type();
    if (type.id() == arrow::Type::STRUCT) {
        for (int field = 0; field < type.num_fields(); ++field) {
            const auto member = [field](const arrow::StructArray& array) {
                auto flat = array.GetFlattenedField(field, arrow::system_memory_pool());
                if (!flat.ok()) throw ArrowError(flat.status().message());
                return *flat;
            };
            addField(name + '.' + type.field(field)->name(), inner<arrow::StructArray>(arrays, member), all);
        }
        return;
    }
    std::vector<FieldReader> readers = readersOf(arrays);
    for (std::size_t batch = 0; batch < all.size(); ++batch) {
        readers[batch].name = name;
        all[batch].push_back(std::move(readers[batch]));
    }
}

} // namespace

std::vector<std::vector<FieldReader>> fieldReaders(const arrow::RecordBatchVector& batches) {
    arrow::util::InitializeUTF8();
    std::vector<std::vector<FieldReader>> all(batches.size());
    for (int field = 0; !batches.empty() && field < batches.front()->num_columns(); ++field) {
        arrow::ArrayVector arrays;
        for (const auto& batch : batches) arrays.push_back(batch->column(field));
        addField(batches.front()->column_name(field), arrays, all);
    }
    return all;
}

} // namespace lloyd
