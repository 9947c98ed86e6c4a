#include "app/scenes/released_table.h"

#include "app/formats/format.h"
#include "app/formats/text/footer_guess.h"
#include "app/formats/text/text_reader.h"
#include "app/io/input_file.h"
#include "app/tables/table_error.h"

#include <algorithm>

namespace lloyd {
namespace {

/// Whether the start of a file is mostly ASCII in units of `size` bytes, with the letter at `place` in each.
bool isSpacedAscii(QByteArrayView start, qsizetype size, qsizetype place) {
    const qsizetype units = std::min<qsizetype>(start.size() / size, 1024);
    qsizetype letters = 0;
    for (qsizetype i = 0; i < units; ++i) {
        const QByteArrayView unit = start.sliced(i * size, size);
        letters += unit[place] != '\0' && std::ranges::count(unit, '\0') == size - 1;
    }
    return letters * 2 > units;
}

/// Returns the encoding that release 0.1.0 guessed for a file with no byte order mark.
std::string releasedEncoding(QFile& file, Pacer& pacer) {
    const QByteArray start = file.peek(4096);
    if (isSpacedAscii(start, 4, 0)) return "utf-32le";
    if (isSpacedAscii(start, 4, 3)) return "utf-32be";
    if (isSpacedAscii(start, 2, 0)) return "utf-16le";
    if (isSpacedAscii(start, 2, 1)) return "utf-16be";
    bool valid = true;
    for (; valid && !file.atEnd(); pacer.poll()) valid = file.read(1 << 20).append(file.readLine()).isValidUtf8();
    file.reset();
    return valid ? utf8Name : "windows-1252";
}

} // namespace

Table releasedTable(const QString& path, const TableOptions& options, Pacer& pacer) try {
    QFile device(path);
    openInput(device);
    if (Input input(device, pacer); arrayFormat().recognises(input, pacer))
        return arrayFormat().read(input, options, pacer);
    const auto file =
        std::make_shared<FileBytes>(device, options.encoding ? *options.encoding : releasedEncoding(device, pacer));
    file->readRest(pacer);

    // Every carriage return ended a line, every "# " started a comment, and a header had one line. A total was known by
    // its label, and only below the last row.
    TextLayout layout;
    const std::size_t offset = startLayout(*file, options, Quoting::Mixed, layout, pacer);
    const std::vector<Record> sample = firstRecords(layout, offset);
    const TableTop top = guessTop(sample, !options.skipRows, options.header);
    const Records rows = placeHeader(layout, sample, top, pacer);
    placeRows(layout, rows, guessFooter(layout.text, layout.dialect, layout.names.size(), rows, FooterTakes::Totals),
              pacer);
    TableOptions keeping = options;
    keeping.keepsTotals = true;
    return readText(file, std::move(layout), keeping, pacer);
} catch (const TableError& error) {
    throw readError(path, QString::fromUtf8(error.what()));
}

} // namespace lloyd
