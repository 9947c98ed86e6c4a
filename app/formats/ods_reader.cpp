#include "app/formats/archive.h"
#include "app/formats/workbook.h"
#include "app/formats/xml.h"
#include "app/tables/cell.h"
#include "app/tables/spelling.h"
#include "app/tables/table_error.h"

#include <QRegularExpression>

#include <set>

namespace lloyd {
namespace {

/// The seconds of a duration such as "PT13H05M09S".
double secondsIn(std::string_view duration) {
    static const QRegularExpression parts(R"(^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$)");
    const QRegularExpressionMatch match = parts.match(QString::fromLatin1(QByteArrayView(duration)));
    const auto part = [&](int index) { return match.captured(index).toDouble(); };
    if (!match.hasMatch()) return NAN;
    return (match.capturedLength(1) > 0 ? -1 : 1) * (((part(2) * 24 + part(3)) * 60 + part(4)) * 60 + part(5));
}

bool isCell(std::string_view name) {
    return name == "table-cell" || name == "covered-table-cell";
}

/// All the sheets are in one document, so all are read at once.
class ContentReader : public XmlHandler {
public:
    void open(const XmlElement& element) override {
        const std::string_view name = element.name;
        if (m_skipped > 0 || name == "annotation" || name == "shapes" || name == "dde-links" ||
            (m_inCell && !m_inParagraph && name != "p")) {
            ++m_skipped; // Comments and drawings have paragraphs too.
        } else if (m_inCell) {
            openText(element);
        } else if (name == "table") {
            tabs.push_back({std::string(element["name"]), m_hiddenStyles.contains(element["style-name"])});
            sheets.emplace_back();
            m_row = 0;
        } else if (name == "style") {
            m_styleName = element["name"];
        } else if (name == "table-properties" && element["display"] == "false") {
            m_hiddenStyles.insert(m_styleName);
        } else if (name == "table-row" && !sheets.empty()) {
            m_rowRepeats = repeats(element, "number-rows-repeated");
            m_rowStart = sheets.back().cellCount();
            m_column = 0;
        } else if (isCell(name) && !sheets.empty()) {
            openCell(element);
        }
    }

    void text(std::string_view piece) override {
        if (m_inParagraph && m_skipped == 0) m_text += piece;
    }

    void close(std::string_view name) override {
        if (m_skipped > 0) {
            --m_skipped;
        } else if (name == "p") {
            m_inParagraph = false;
        } else if (m_inCell && isCell(name)) {
            closeCell();
        } else if (name == "table-row" && !sheets.empty()) {
            sheets.back().repeatDown(std::min(m_rowStart, sheets.back().cellCount()), m_rowRepeats - 1);
            m_row += m_rowRepeats;
        }
    }

    std::vector<Workbook::Tab> tabs;
    std::vector<Sheet> sheets;

private:
    static std::size_t repeats(const XmlElement& element, std::string_view attribute) {
        return std::clamp<std::size_t>(element.whole(attribute, 1), 1, 1 << 30);
    }

    void openText(const XmlElement& element) {
        if (element.name == "p") {
            if (std::exchange(m_hasParagraph, true)) m_text += '\n';
            m_inParagraph = true;
        } else if (element.name == "s") {
            m_text.append(std::min<std::size_t>(element.whole("c", 1), 1024), ' ');
        } else if (element.name == "tab" || element.name == "line-break") {
            m_text += element.name == "tab" ? '\t' : '\n';
        }
    }

    void openCell(const XmlElement& element) {
        m_inCell = true;
        m_hasParagraph = false;
        m_text.clear();
        m_columnRepeats = repeats(element, "number-columns-repeated");
        m_type = element["value-type"];
        // LibreOffice gives a failed formula the value 0, and marks it with a second value-type attribute, "error".
        for (const XmlElement::Attribute& attribute : element.attributes)
            if (attribute.name == "value-type" && attribute.value == "error") m_type.clear();
        const bool numeric = m_type == "float" || m_type == "percentage" || m_type == "currency";
        m_value = numeric ? element["value"] : element[m_type + "-value"];
        m_currency = element["currency"];
        m_hasFormula = !element["formula"].empty();
        const Sheet::Range range{m_row, m_column, repeats(element, "number-rows-spanned"),
                                 repeats(element, "number-columns-spanned")};
        if (range.rows * range.columns > 1) sheets.back().merge(range);
    }

    void closeCell() {
        m_inCell = false;
        if (!m_value.empty() || !m_text.empty())
            for (std::size_t repeat = 0; repeat < m_columnRepeats; ++repeat) putCell(sheets.back(), m_column + repeat);
        else if (m_hasFormula && !m_hasParagraph)
            ++sheets.back().formulasWithoutResults;
        m_column += m_columnRepeats;
    }

    void putCell(Sheet& sheet, std::size_t column) const {
        const auto put = [&](std::string_view text, Sheet::Kind kind) {
            sheet.put(m_row, column, sheet.store(text), kind);
        };
        if (m_value.empty()) return put(m_text, Sheet::Kind::Text);
        if (m_type == "boolean") return put(m_value == "true" ? "true" : "false", Sheet::Kind::Other);
        if (m_type == "date") return putIsoDate(sheet, m_row, column, m_value);
        if (const double seconds = m_type == "time" ? secondsIn(m_value) : NAN; std::isfinite(seconds)) {
            constexpr double day = 86'400;
            if (seconds < 0 || seconds >= day) return put(spellNumber(seconds / day), Sheet::Kind::Number);
            return put(spellTime(std::chrono::milliseconds(std::llround(seconds * 1000))), Sheet::Kind::Other);
        }
        const std::optional<double> number = m_type == "string" ? std::nullopt : parseNumber(m_value);
        if (!number) return put(m_text.empty() ? m_value : m_text, Sheet::Kind::Text);
        put(spellNumber(*number), Sheet::Kind::Number);
        if (m_type == "percentage") sheet.noteFormat(column, "0.00%");
        if (m_currency.size() == 3) sheet.noteFormat(column, "#,##0.00 [$" + m_currency + ']');
    }

    std::set<std::string, std::less<>> m_hiddenStyles;
    std::string m_styleName, m_type, m_value, m_currency, m_text;
    std::size_t m_row = 0, m_column = 0, m_rowRepeats = 1, m_columnRepeats = 1, m_rowStart = 0;
    std::size_t m_skipped = 0; ///< How deep the parser is in an element that is passed over.
    bool m_inCell = false, m_inParagraph = false, m_hasParagraph = false, m_hasFormula = false;
};

} // namespace

Workbook openOds(QIODevice& file, Pacer& pacer) {
    if (unpackFile(file, "META-INF/manifest.xml", pacer).find("encryption-data") != std::string::npos)
        throw TableError("it has a password. Save a copy without one");
    const auto content = std::make_shared<ContentReader>();
    parseXml(unpackFile(file, "content.xml", pacer), *content, pacer);
    return {content->tabs, [content](std::size_t tab) { return std::move(content->sheets[tab]); }};
}

} // namespace lloyd
