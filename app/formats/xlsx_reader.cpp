#include "app/formats/archive.h"
#include "app/formats/workbook.h"
#include "app/formats/xlsx_sheet.h"
#include "app/formats/xml.h"
#include "app/tables/table_error.h"

#include <QDir>

#include <map>

namespace lloyd {
namespace {

/// Hands each opening tag of a small part to a function.
class Tags : public XmlHandler {
public:
    explicit Tags(std::function<void(const XmlElement&)> visit) : m_visit(std::move(visit)) {}
    void open(const XmlElement& element) override { m_visit(element); }

private:
    std::function<void(const XmlElement&)> m_visit;
};

/// The parts of the package that one part refers to. A type is the last word of its URI, such as "worksheet".
struct Relations {
    std::map<std::string, std::string, std::less<>> firstOfType, worksheetsById;
};

Relations relationsOf(QIODevice& file, const std::string& part, Pacer& pacer) {
    const std::string folder = part.substr(0, part.rfind('/') + 1);
    Relations relations;
    Tags tags([&](const XmlElement& element) {
        if (element.name != "Relationship") return;
        const std::string target(element["Target"]);
        const std::string path =
            QDir::cleanPath(QString::fromStdString(target.starts_with('/') ? target.substr(1) : folder + target))
                .toStdString();
        const std::string_view type = element["Type"].substr(element["Type"].rfind('/') + 1);
        relations.firstOfType.emplace(type, path);
        if (type == "worksheet") relations.worksheetsById.emplace(element["Id"], path);
    });
    parseXml(unpackFile(file, folder + "_rels/" + part.substr(folder.size()) + ".rels", pacer), tags, pacer);
    return relations;
}

} // namespace

Workbook openXlsx(QIODevice& file, Pacer& pacer) {
    const std::string main = relationsOf(file, "", pacer).firstOfType["officeDocument"];
    if (main.ends_with(".bin")) throw TableError("it is a binary workbook. Save it as .xlsx");
    const Relations relations = relationsOf(file, main, pacer);
    if (relations.worksheetsById.empty()) throw TableError("it is an office document that has no sheet of cells");

    Workbook workbook;
    std::vector<std::string> parts;
    const auto common = std::make_shared<XlsxCommon>();
    Tags tags([&](const XmlElement& element) {
        if (element.name == "workbookPr")
            common->from1904 |= element["date1904"] == "1" || element["date1904"] == "true";
        // A chart may have a tab of its own, and is no worksheet.
        const auto part = relations.worksheetsById.find(element["id"]);
        if (element.name != "sheet" || part == relations.worksheetsById.end()) return;
        workbook.tabs.push_back({std::string(element["name"]), element["state"].ends_with("idden")});
        parts.push_back(part->second);
    });
    parseXml(unpackFile(file, main, pacer), tags, pacer);
    if (const auto part = relations.firstOfType.find("styles"); part != relations.firstOfType.end())
        common->styles = readCellStyles(unpackFile(file, part->second, pacer), pacer);
    if (const auto part = relations.firstOfType.find("sharedStrings"); part != relations.firstOfType.end())
        readSharedStrings(unpackFile(file, part->second, pacer), *common, pacer);

    workbook.read = [&file, &pacer, common, parts](std::size_t tab) {
        return readXlsxSheet(file, parts[tab], *common, pacer);
    };
    return workbook;
}

} // namespace lloyd
