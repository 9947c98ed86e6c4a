#pragma once

#include "app/formats/table_reader.h"
#include "app/tables/npy_header.h"

#include <QStringList>

#include <algorithm>

namespace lloyd::test {

using Values = std::vector<double>;

inline Table preparedFrom(const QByteArray& bytes, const TableOptions& options = {}) {
    Pacer pacer;
    return parseTable(bytes.toStdString(), options, pacer);
}

/// With the numbers as they stand, for the tests of the readers.
inline Table tableFrom(const QByteArray& bytes, TableOptions options = {}) {
    options.treatment = Treatment::AsIs;
    return preparedFrom(bytes, options);
}

inline Values valuesOf(const Table& table) {
    Values values(table.source.rows * table.source.columns);
    // In two parts, so that one read starts in the middle.
    const std::size_t half = table.source.rows / 2;
    table.source.read(0, half, values.data());
    table.source.read(half, table.source.rows - half, values.data() + half * table.source.columns);
    return values;
}

inline QString joined(const std::vector<std::string>& texts, const QString& separator = "|") {
    QStringList list;
    for (const std::string& text : texts) list << QString::fromStdString(text);
    return list.join(separator);
}

template <typename T>
QByteArray npy(const NpyHeader& header, std::initializer_list<T> values) {
    QByteArray bytes = QByteArray::fromStdString(encodeNpyHeader(header));
    for (const T& value : values) {
        QByteArray one(reinterpret_cast<const char*>(&value), sizeof value);
        if (header.type.starts_with('>')) std::ranges::reverse(one);
        bytes += one;
    }
    return bytes;
}

/// Rows of `index,remark,-index`, enough for many blocks. The usual remark has a second line that looks like a row.
inline QByteArray longTable(int rows, const QByteArray& remark = "\"one\n2,3,4\"") {
    QByteArray text = "a,remark,b\n";
    for (int i = 0; i < rows; ++i) text += QByteArray::number(i) + ',' + remark + ',' + QByteArray::number(-i) + '\n';
    return text;
}

} // namespace lloyd::test
