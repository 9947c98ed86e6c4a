#include "app/formats/xlsx_sheet.h"

#include "app/formats/archive.h"
#include "app/formats/workbook.h"
#include "app/formats/xml.h"
#include "app/tables/cell.h"
#include "app/tables/spelling.h"
#include "app/tables/table_error.h"
#include "compute/core/parallel.h"

#include <QRegularExpression>

namespace lloyd {
namespace {

/// Collects a string's text, which may come in several rich-text runs. Phonetic guides are skipped.
class StringText {
public:
    void open(std::string_view name) {
        if (name == "rPh") m_phonetic = true;
        m_inside = (name == "t" && !m_phonetic) || name == "v";
    }

    void close(std::string_view name) {
        m_inside = false;
        if (name == "rPh") m_phonetic = false;
    }

    void add(std::string_view piece) {
        if (m_inside) m_text += piece;
    }

    void clear() { m_text.clear(); }
    const std::string& raw() const { return m_text; }

    /// A letter that XML cannot hold is written as _x000D_.
    const std::string& decoded() {
        if (m_text.find("_x") == std::string::npos) return m_text;
        static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
        const QString text = QString::fromStdString(m_text);
        QString plain;
        qsizetype done = 0;
        for (const QRegularExpressionMatch& match : escape.globalMatch(text)) {
            plain += text.mid(done, match.capturedStart() - done) + QChar(match.captured(1).toUShort(nullptr, 16));
            done = match.capturedEnd();
        }
        return m_text = (plain + text.mid(done)).toStdString();
    }

private:
    std::string m_text;
    bool m_inside = false, m_phonetic = false;
};

class SharedStringReader : public XmlHandler {
public:
    explicit SharedStringReader(XlsxCommon& common) : m_common(&common) {}

    void open(const XmlElement& element) override { m_string.open(element.name); }
    void text(std::string_view piece) override { m_string.add(piece); }
    void close(std::string_view name) override {
        m_string.close(name);
        if (name != "si") return;
        m_common->shared.push_back(m_common->strings.store(m_string.decoded()));
        m_string.clear();
    }

private:
    XlsxCommon* m_common;
    StringText m_string;
};

/// Parses a cell reference such as "AB12". If it lacks the row or the column, that argument is left unchanged.
void readReference(std::string_view text, std::size_t& row, std::size_t& column) {
    std::size_t letters = 0, number = 0;
    for (; !text.empty() && text.front() >= 'A' && text.front() <= 'Z'; text.remove_prefix(1))
        letters = letters * 26 + static_cast<std::size_t>(text.front() - 'A' + 1);
    std::from_chars(text.data(), text.data() + text.size(), number);
    if (letters > 0) column = letters - 1;
    if (number > 0) row = number - 1;
}

class SheetReader : public XmlHandler {
public:
    explicit SheetReader(const XlsxCommon& common) : sheet(common.strings.emptyPart()), m_common(&common) {}

    void open(const XmlElement& element) override {
        if (element.name == "c") return openCell(element);
        m_value.open(element.name);
        if (element.name == "f") {
            m_hasFormula = true;
        } else if (element.name == "row") {
            m_row = element.whole("r", m_nextRow + 1) - 1;
            m_nextRow = m_row + 1;
            m_column = 0;
        } else if (element.name == "mergeCell") {
            merge(element["ref"]);
        }
    }

    void text(std::string_view piece) override { m_value.add(piece); }

    void close(std::string_view name) override {
        m_value.close(name);
        if (name != "c") return;
        if (!m_value.raw().empty())
            putCell();
        else if (m_hasFormula && m_type != Type::Text)
            ++sheet.formulasWithoutResults;
        ++m_column;
    }

    Sheet sheet;

private:
    enum class Type { Number, Shared, Boolean, Date, Text };

    void openCell(const XmlElement& element) {
        readReference(element["r"], m_row, m_column);
        const std::string_view type = element["t"];
        m_type = type.empty() || type == "n" ? Type::Number
                 : type == "s"               ? Type::Shared
                 : type == "b"               ? Type::Boolean
                 : type == "d"               ? Type::Date
                                             : Type::Text;
        m_style = element.whole("s", 0);
        m_hasFormula = false;
        m_value.clear();
    }

    void merge(std::string_view reference) {
        Sheet::Range range;
        readReference(reference, range.row, range.column);
        std::size_t lastRow = 0, lastColumn = 0;
        readReference(reference.substr(reference.find(':') + 1), lastRow, lastColumn);
        if (lastRow < range.row || lastColumn < range.column) return;
        range.rows = lastRow - range.row + 1;
        range.columns = lastColumn - range.column + 1;
        sheet.merge(range);
    }

    void put(std::string_view text, Sheet::Kind kind) { sheet.put(m_row, m_column, sheet.store(text), kind); }

    void putCell() {
        const std::string& text = m_value.raw();
        switch (m_type) {
        case Type::Number: return putNumber(text);
        case Type::Boolean: return put(text == "0" || text == "false" ? "false" : "true", Sheet::Kind::Other);
        case Type::Date: return putIsoDate(sheet, m_row, m_column, text);
        case Type::Text: return put(m_value.decoded(), Sheet::Kind::Text);
        case Type::Shared: break;
        }
        std::size_t index = m_common->shared.size();
        std::from_chars(text.data(), text.data() + text.size(), index);
        if (index >= m_common->shared.size()) throw TableError("it is a damaged workbook, which lacks a cell's text");
        sheet.put(m_row, m_column, m_common->shared[index], Sheet::Kind::Text);
    }

    void putNumber(std::string_view text) {
        const double value = numberIn(text, '.');
        if (!std::isfinite(value)) return put(text, Sheet::Kind::Text);
        const CellStyle* style = m_style < m_common->styles.size() ? &m_common->styles[m_style] : nullptr;
        if (style && style->isDate)
            if (const std::string date = spellSerial(value, m_common->from1904); !date.empty())
                return put(date, Sheet::Kind::Other);
        // Excel writes 0.1 as 0.10000000000000001, so long numbers are shortened. Short ones are kept as typed.
        if (text.size() <= 15 && text.find('E') == std::string_view::npos)
            put(text, Sheet::Kind::Number);
        else
            put(spellNumber(value), Sheet::Kind::Number);
        if (style && !style->isDate && !style->code.empty()) sheet.noteFormat(m_column, style->code);
    }

    const XlsxCommon* m_common;
    std::size_t m_row = 0, m_nextRow = 0, m_column = 0, m_style = 0;
    Type m_type = Type::Number;
    bool m_hasFormula = false;
    StringText m_value;
};

/// Cuts a sheet's XML, as it is unpacked, into documents of some rows each. A cut comes only before a row that states
/// its number, as those of all the usual programs do.
class SheetPieces {
public:
    SheetPieces(QIODevice& file, const std::string& part) : m_reader(file) { m_reader.require(part); }

    /// Unpacks `stretches` more blocks of 64 KB, and returns the documents that are complete by then.
    std::vector<std::string> next(int stretches) {
        std::vector<std::string> pieces;
        for (; stretches > 0 && !ended; --stretches) {
            const std::string_view more(m_stretch.data(), m_reader.read(m_stretch.data(), m_stretch.size()));
            ended = more.empty();
            const std::size_t cut = more.rfind("<row r=");
            rest += more.substr(0, cut);
            if (cut == std::string_view::npos) continue;
            pieces.push_back(std::move(rest += "</sheetData></worksheet>"));
            rest = std::string("<worksheet><sheetData>").append(more.substr(cut));
        }
        return pieces;
    }

    bool ended = false;
    std::string rest; ///< The incomplete document, which is the last one once `ended` is set.

private:
    ArchiveReader m_reader;
    Buffer<char> m_stretch{1 << 16};
};

} // namespace

void readSharedStrings(std::string xml, XlsxCommon& common, Pacer& pacer) {
    SharedStringReader reader(common);
    parseXml(std::move(xml), reader, pacer);
}

/// One thread unpacks the next pieces while the others parse those at hand.
Sheet readXlsxSheet(QIODevice& file, const std::string& part, const XlsxCommon& common, Pacer& pacer) {
    Sheet sheet = common.strings;
    SheetPieces source(file, part);
    const int stretches = 8 * std::min(threadCount(), 4);
    for (std::vector<std::string> pieces, next; !source.ended || !pieces.empty(); pieces = std::exchange(next, {})) {
        std::vector<Sheet> parts(pieces.size());
        parallelFor(pieces.size() + 1, 1, [&](std::size_t task, std::size_t) {
            if (task == 0) {
                next = source.next(stretches);
                return;
            }
            Pacer unwatched;
            SheetReader reader(common);
            parseXml(std::move(pieces[task - 1]), reader, unwatched);
            parts[task - 1] = std::move(reader.sheet);
        });
        for (const Sheet& done : parts) sheet.append(done);
        pacer.poll();
    }
    SheetReader reader(common);
    parseXml(std::move(source.rest), reader, pacer);
    sheet.append(reader.sheet);
    return sheet;
}

} // namespace lloyd
