#pragma once

#include "app/io/output_file.h"
#include "app/tables/row_map.h"
#include "compute/cluster/partition.h"
#include "compute/data/dataset.h"

namespace lloyd {

enum class TableFormat { Csv, Tsv, Npy };

/// Chooses the format by suffix: .npy, .tsv or .tab, and CSV for any other that `suffixRefusal` accepts.
TableFormat tableFormatOf(const QString& path);

char delimiterOf(TableFormat format);

/// The element type of a .npy file, which must hold every value exactly. In text, floats get a point or an exponent.
enum class NumberType { Int32, Float32, Float64 };

/// Writes rows so that `readTable` gives back the same bits, and leaves `file` for the caller to commit. Text gets a
/// header if the source has column names. Returns how many of those `guardFormula` changed.
std::size_t writeTable(OutputFile& file, TableFormat format, const RowSource& source, NumberType type, Pacer& pacer);

/// Writes a label for each input row, one per line or as a 1-D .npy array. `partition` covers only the clustered rows.
void writeLabels(OutputFile& file, TableFormat format, const Partition& partition, const RowMap& rows, Pacer& pacer);

/// An input row's cluster, or -1 if it is noise or was left out.
int labelOf(std::size_t inputRow, const Partition& partition, const RowMap& rows);

/// An input row's strength to six decimals, or 0 if it was left out. The partition must have strengths.
double strengthOf(std::size_t inputRow, const Partition& partition, const RowMap& rows);

/// Writes the bytes that `encode` gives for each stretch of rows, in order. Many threads call `encode` at once.
void writeInParts(OutputFile& file, std::size_t rows, std::size_t columns,
                  const std::function<std::string(std::size_t first, std::size_t count)>& encode, Pacer& pacer);

} // namespace lloyd
