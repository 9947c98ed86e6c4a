#include "tests/fuzz/targets.h"

#include "app/formats/images/image_reader.h"
#include "app/formats/images/pixel_limit.h"
#include "app/formats/images/png_chunk.h"
#include "app/formats/palettes/palette_file.h"
#include "app/formats/table_reader.h"
#include "app/formats/text/table_export.h"
#include "app/images/animation.h"
#include "app/rows/row_search.h"
#include "app/scenes/predictor.h"
#include "app/tables/npy_header.h"
#include "compute/core/random.h"
#include "tests/app/formats/format_files.h"

#include <QFile>

#include <algorithm>
#include <sys/mman.h>

namespace lloyd::fuzz {
namespace {

void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(promise);
}

/// Nothing if the parser refuses.
template <typename Parse>
auto accepted(Parse parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// A file that has a path but never touches a disk.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes) {
        require(m_file.open(memfd_create("input", 0), QIODevice::WriteOnly, QFile::AutoCloseHandle) &&
                    m_file.write(QByteArrayView(bytes).toByteArray()) == std::ssize(bytes) && m_file.flush(),
                "The input can be written to a file in memory.");
    }

    QString path() const { return QString("/proc/self/fd/%1").arg(m_file.handle()); }

private:
    QFile m_file;
};

TableOptions optionsChosenBy(std::string_view bytes) {
    const Random random(std::hash<std::string_view>()(bytes));
    std::uint64_t counter = 0;
    const auto below = [&](std::size_t limit) { return random.bits(counter++) % limit; };
    TableOptions options;
    if (below(2) == 0) options.standardize = below(2) == 0;
    if (below(4) == 0) options.treatment = Treatment::AsIs;
    if (below(4) == 0) options.columns = {std::to_string(1 + below(3))};
    if (below(4) == 0) options.delimiter = delimiterNames.at(below(delimiterNames.size())).value;
    if (below(4) == 0) options.decimal = decimalNames.at(below(decimalNames.size())).value;
    if (below(8) == 0)
        options.encoding = std::array{"utf-8", "windows-1252", "utf-16le", "utf-32be", "shift_jis"}.at(below(5));
    if (below(8) == 0) options.quoting = quotingNames.at(below(quotingNames.size())).value;
    if (below(8) == 0) options.subheaders = below(4);
    if (below(4) == 0) options.header = below(2) == 0;
    if (below(4) == 0) options.skipRows = below(4);
    return options;
}

/// An input that ends in this is also tried at a length that the reader splits among threads.
constexpr std::string_view repeatMark = "\n...";

/// `bytes`, with its second half over and over.
std::string lengthened(std::string_view bytes) {
    std::string text(bytes);
    while (text.size() < 140'000) text.append("\n").append(bytes.substr(bytes.size() / 2));
    return text;
}

void checkTable(const Table& table, Pacer& pacer) {
    const RowSource& source = table.source;
    require(source.rows > 0 && source.rows == table.rowMap.clusteredRows(), "The row map counts the clustered rows.");
    require(source.columns == table.features.size() && source.columns == source.columnNames.size(),
            "Each used column has a name and a place.");
    std::vector<double> values(source.rows * source.columns);
    source.read(0, source.rows, values.data());
    require(std::ranges::all_of(values, [](double value) { return std::isfinite(value); }), "Values are finite.");

    std::size_t visited = 0;
    table.cells->visit(0, table.rowMap.inputRows(), [&](std::size_t inputRow, const TableRow& row) {
        require(inputRow == visited++, "Rows are visited in order.");
        require(row.cells.size() >= table.columns.size() && row.written.size() == row.cells.size(),
                "A row has a cell for each column.");
        if (visited == table.rowMap.inputRows())
            require(table.cells->row(inputRow).written == row.written, "A row is the same when it is sought.");
    });
    require(visited == table.rowMap.inputRows(), "Every input row is visited.");

    const Partition partition{Labels(source.rows, 1), 1};
    std::fill_n(partition.labels.view().bytes, source.rows, 0);
    OutputFile nowhere("/dev/null", pacer);
    exportRows(nowhere, {table, partition}, pacer);
    accepted([&] { return Dataset(source, pacer); });
}

} // namespace

void table(std::string_view bytes) {
    Pacer pacer;
    const auto check = [&](std::string_view content, const TableOptions& options) {
        if (const auto read = accepted([&] { return parseTable(content, options, pacer); })) checkTable(*read, pacer);
    };
    if (bytes.ends_with(repeatMark)) check(lengthened(bytes.substr(0, bytes.size() - repeatMark.size())), {});
    const MemoryFile file(bytes);
    for (const TableOptions& options : {TableOptions(), optionsChosenBy(bytes)}) {
        check(bytes, options);
        if (const auto preview = accepted([&] { return previewTable(file.path(), options, pacer); }))
            for (const std::size_t column : preview->used)
                require(column < preview->columns.size(), "A preview's used columns are among its columns.");
    }
}

void npy(std::string_view bytes) {
    table(std::string(npyMagic).append(bytes));
}

void workbook(std::string_view bytes) {
    const QByteArray xml = QByteArrayView(bytes).toByteArray();
    const QByteArray everyPart =
        test::zipOf({{"[Content_Types].xml", "<Types/>"},
                     {"_rels/.rels", "<Relationship Id='1' Type='r/officeDocument' Target='part.xml'/>"},
                     {"_rels/part.xml.rels", xml},
                     {"part.xml", xml}});
    Pacer pacer;
    for (const QByteArray& file :
         {test::xlsxOf({{"Data", xml}}, {.sharedStrings = "<si><t>a</t></si>"}), test::odsOf(xml), everyPart})
        if (const auto read = accepted([&] { return parseTable(file.toStdString(), {}, pacer); }))
            checkTable(*read, pacer);
}

void search(std::string_view bytes) {
    Pacer pacer;
    const Table searched = parseTable("name;net spend;a = b;joined;plan and term\n"
                                      "Müller;1,5;1;2024-01-31;basic\n"
                                      "York;200;2;2024-02-01 12:00;\n"
                                      "Roth;NA;7;;pro\n"
                                      "Lee;-3;4;2023-12-31;basic\n",
                                      {}, pacer);
    const QString query = QString::fromUtf8(QByteArrayView(bytes));
    const SearchResult found = searchRows(searched, query, pacer);
    std::size_t among = 0;
    for (std::size_t row = 0; row < searched.rowMap.inputRows(); ++row) among += found.rows.contains(row) ? 1 : 0;
    require(among == found.rows.count(), "Only rows of the table are found.");
    require(found.remark.isEmpty() || found.rows.empty(), "A remark comes only when nothing is found.");
}

void palette(std::string_view bytes) {
    const auto colors = accepted([&] { return readPalette(MemoryFile(bytes).path()); });
    if (!colors) return;
    for (const PaletteFormat& format : {paletteFormatOf("a.gpl"), paletteFormatOf("a.ase"), paletteFormatOf("a.hex")})
        require(readPalette(MemoryFile(encodePalette(*colors, format, "Name").toStdString()).path()) == *colors,
                "A palette that is written reads back the same.");
}

void scene(std::string_view bytes) {
    const MemoryFile file(bytes);
    const auto saved = accepted([&] { return readScene(file.path()); });
    if (!saved || !saved->model) return;
    const auto predictor = accepted([&] { return Predictor::of(*saved, file.path()); });
    if (!predictor) return;
    const ModelColumns& columns = predictor->table.columns;
    const std::optional<Preparation>& preparation = predictor->table.options.preparation;
    const std::size_t used = preparation ? preparation->codings.size() : predictor->table.features;
    require(columns.empty() || columns.names.size() == used, "Each column has a name.");
    if (preparation) FeatureMap(*preparation).toUser(saved->model->centroids);
    for (const std::size_t position : columns.positions) require(position < columns.inFile, "Columns are in the file.");
    columns.scaling.original(saved->model->centroids);
}

void animation(std::string_view bytes) {
    QByteArray file = QByteArrayView(bytes).toByteArray();
    for (qsizetype at = 8, length = 0; file.startsWith("\x89PNG") && at + 12 <= file.size(); at += length + 12) {
        length = qFromBigEndian<quint32>(file.constData() + at);
        if (at + length + 12 > file.size()) break;
        QByteArray chunk;
        appendChunk(chunk, file.mid(at + 4, 4).replace('\0', ' ').constData(), file.mid(at + 8, length));
        file.replace(at, chunk.size(), chunk);
    }
    const PixelLimit limit(100'000);
    Pacer pacer;
    const auto image = accepted([&] { return readImage(MemoryFile(file.toStdString()).path(), pacer); });
    if (!image || !image->animation) return;
    const Animation& frames = *image->animation;
    require(frames.frameCount() > 1 && frames.timing().delays.size() == frames.frameCount(), "Each frame has a delay.");
    require(image->image.width() == frames.size().width(), "The sample is made of whole rows.");
}

} // namespace lloyd::fuzz
