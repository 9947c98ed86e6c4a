#include "app/formats/xlsx_styles.h"

#include "app/formats/xml.h"
#include "app/tables/spelling.h"

#include <QRegularExpression>

#include <map>

namespace lloyd {
namespace {

/// Whether a number format shows a date or time. Elapsed time, as in [h]:mm, counts as an amount.
bool showsDate(std::string_view code) {
    static const QRegularExpression elapsed(R"(\[(h+|m+|s+)\])"), literals(R"("[^"]*"|\[[^\]]*\]|[\\_*].|standard)"),
        dateLetters("[dmyhs]");
    QString text = QString::fromUtf8(QByteArrayView(code)).toLower();
    return !text.contains(elapsed) && text.remove(literals).contains(dateLetters);
}

/// The formats that a workbook names by number alone (ECMA-376, part 1, 18.8.30).
CellStyle builtIn(std::size_t id) {
    static const std::map<std::size_t, std::string> codes{{1, "0"},         {2, "0.00"},      {3, "#,##0"},
                                                          {4, "#,##0.00"},  {9, "0%"},        {10, "0.00%"},
                                                          {11, "0.00E+00"}, {46, "[h]:mm:ss"}};
    if (const auto found = codes.find(id); found != codes.end()) return {found->second};
    const auto within = [id](std::size_t first, std::size_t last) { return id >= first && id <= last; };
    return {"", within(14, 22) || within(27, 36) || within(45, 47) || within(50, 58) || within(71, 81)};
}

class StyleReader : public XmlHandler {
public:
    void open(const XmlElement& element) override {
        const std::size_t id = element.whole("numFmtId", 0);
        if (element.name == "cellXfs") {
            m_inCellStyles = true;
        } else if (element.name == "numFmt") {
            const std::string_view code = element["formatCode"];
            m_custom[id] = {code == "General" ? "" : std::string(code.substr(0, 255)), showsDate(code)};
        } else if (element.name == "xf" && m_inCellStyles) {
            styles.push_back(m_custom.contains(id) ? m_custom[id] : builtIn(id));
        }
    }

    void close(std::string_view name) override {
        if (name == "cellXfs") m_inCellStyles = false;
    }

    std::vector<CellStyle> styles;

private:
    std::map<std::size_t, CellStyle> m_custom;
    bool m_inCellStyles = false;
};

} // namespace

std::vector<CellStyle> readCellStyles(std::string xml, Pacer& pacer) {
    StyleReader reader;
    parseXml(std::move(xml), reader, pacer);
    return std::move(reader.styles);
}

std::string spellSerial(double days, bool from1904) {
    using namespace std::chrono;
    constexpr double afterYear9999 = 2'958'466;
    if (days < 0 || days >= afterYear9999) return {};
    const milliseconds all(std::llround(days * 86'400'000));
    const auto whole = floor<std::chrono::days>(all);
    if (whole.count() == 0) return spellTime(all);
    // Excel counts a 29 February 1900 that never was.
    const sys_days origin = from1904 ? 1904y / 1 / 1 : (whole.count() < 60 ? 1899y / 12 / 31 : 1899y / 12 / 30);
    return spellDate(origin + whole) + (all == whole ? "" : ' ' + spellTime(all - whole));
}

} // namespace lloyd
