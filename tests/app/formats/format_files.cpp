#include "tests/app/formats/format_files.h"

#include "app/formats/table_reader.h"

#include <archive.h>
#include <archive_entry.h>

namespace lloyd::test {
namespace {

QByteArray pack(const NamedParts& files, const char* format, const char* filter) {
    QByteArray bytes;
    archive* writer = archive_write_new();
    archive_write_set_format_by_name(writer, format);
    if (filter) archive_write_add_filter_by_name(writer, filter);
    archive_write_set_bytes_per_block(writer, 0);
    const auto append = [](archive*, void* to, const void* data, std::size_t size) {
        static_cast<QByteArray*>(to)->append(static_cast<const char*>(data), static_cast<qsizetype>(size));
        return static_cast<la_ssize_t>(size);
    };
    archive_write_open(writer, &bytes, nullptr, append, nullptr);
    for (const auto& [name, content] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.constData());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, content.size());
        archive_write_header(writer, entry);
        archive_write_data(writer, content.constData(), static_cast<std::size_t>(content.size()));
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes;
}

QByteArray relation(const QByteArray& id, const QByteArray& type, const QByteArray& target) {
    return "<Relationship Id='" + id + "' Type='relationships/" + type + "' Target='" + target + "'/>";
}

bool refusalSays(const QByteArray& bytes, std::string_view words) try {
    Pacer pacer;
    parseTable(bytes.toStdString(), {}, pacer);
    return false;
} catch (const Error& error) {
    return std::string_view(error.what()).find(words) != std::string_view::npos;
}

} // namespace

QByteArray zipOf(const NamedParts& files) {
    return pack(files, "zip", nullptr);
}

QByteArray compressed(const QByteArray& bytes, const char* filter) {
    return pack({{"data", bytes}}, "raw", filter);
}

QByteArray xlsxOf(const NamedParts& sheets, const XlsxExtras& extras) {
    NamedParts parts{
        {"[Content_Types].xml", "<Types/>"},
        {"_rels/.rels", "<Relationships>" + relation("1", "officeDocument", "xl/workbook.xml") + "</Relationships>"},
        {"xl/strings.xml", "<sst>" + extras.sharedStrings + "</sst>"},
        {"xl/styles.xml", R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d/m/yy\ h:mm"/>)"
                          R"(<numFmt numFmtId="165" formatCode="[Red]0.00&quot; USD&quot;"/></numFmts><cellXfs><xf/>)"
                          R"(<xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="9"/><xf numFmtId="165"/></cellXfs>)"
                          "</styleSheet>"}};
    QByteArray tabs,
        relations = relation("a", "styles", "styles.xml") + relation("b", "sharedStrings", "/xl/strings.xml");
    for (const auto& [name, content] : sheets) {
        const QByteArray id = QByteArray::number(parts.size());
        tabs += "<sheet name='" + name + "' r:id='" + id + "'/>";
        relations += relation(id, "worksheet", id + ".xml");
        parts.emplace_back("xl/" + id + ".xml", "<worksheet>" + content + "</worksheet>");
    }
    parts.emplace_back("xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>");
    parts.emplace_back("xl/workbook.xml", "<workbook><workbookPr " + extras.workbookProperties + "/><sheets>" + tabs +
                                              "</sheets></workbook>");
    return zipOf(parts);
}

QByteArray sheetData(const QByteArray& lines) {
    QByteArray xml = "<sheetData>";
    for (const QByteArray& line : lines.split('\n')) {
        xml += "<row>";
        for (const QByteArray& cell : line.split('|')) {
            bool isNumber = false;
            cell.toDouble(&isNumber);
            if (cell.startsWith('<'))
                xml += cell;
            else
                xml += isNumber ? "<c><v>" + cell + "</v></c>" : "<c t='inlineStr'><is><t>" + cell + "</t></is></c>";
        }
        xml += "</row>";
    }
    return xml + "</sheetData>";
}

QByteArray odsOf(const QByteArray& tables) {
    return zipOf({{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
                  {"META-INF/manifest.xml", "<manifest/>"},
                  {"content.xml", "<office:spreadsheet>" + tables + "</office:spreadsheet>"}});
}

bool hasWorkbooks() {
    return !refusalSays(odsOf(""), "without orcus");
}

bool hasParquet() {
    return !refusalSays("PAR1\x15", "without Apache Arrow");
}

} // namespace lloyd::test
