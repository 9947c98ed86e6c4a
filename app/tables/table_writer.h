#pragma once

#include "app/io/output_file.h"
#include "compute/core/labels.h"
#include "compute/data/dataset.h"

namespace lloyd {

enum class TableFormat { Csv, Tsv, Npy };

/// By the name's ending: .npy, .tsv, and CSV for any other.
TableFormat tableFormatOf(const QString& path);

/// What a .npy file stores, which must hold every value exactly. In text, floats always have a point or an exponent.
enum class NumberType { Int32, Float32, Float64 };

/// Writes rows so that `readTable` gives back the same bits, and leaves `file` for the caller to commit. Text gets a
/// header if the source has column names that would be read back as one.
void writeTable(OutputFile& file, TableFormat format, const RowSource& source, NumberType type, Pacer& pacer);

/// One label a line, or a one-dimensional .npy array.
void writeLabels(OutputFile& file, TableFormat format, const Labels& labels, Pacer& pacer);

} // namespace lloyd
