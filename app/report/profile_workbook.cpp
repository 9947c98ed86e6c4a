#include "app/report/profile_workbook.h"

#include "app/formats/xlsx_writer.h"
#include "app/portrait/figures.h"
#include "app/portrait/traits.h"
#include "app/report/findings.h"
#include "compute/core/inner_pacers.h"

namespace lloyd {
namespace {

using Form = SheetCell::Form;

SheetCell text(const QString& words) {
    return {Form::Text, 0, words.toStdString()};
}

/// A group's label as an export has it, and its name. The index after the last group stands for all rows.
SheetRow startOf(const Findings& findings, std::size_t group) {
    if (group == findings.headings.size()) return {text(""), text("All")};
    const GroupHeading& heading = findings.headings[group];
    return {{Form::Plain, heading.number.isEmpty() ? -1 : static_cast<double>(group)}, text(heading.name)};
}

SheetOfCells clusterSheet(const Findings& findings) {
    return {
        "Clusters", {"cluster", "name", "rows", "share", "name is"}, findings.headings.size(), [&](std::size_t group) {
            const GroupHeading& heading = findings.headings[group];
            SheetRow row = startOf(findings, group);
            row.insert(row.end(), {{Form::Plain, heading.rows},
                                   {Form::Share, heading.rows / static_cast<double>(findings.portrait.sizes.back())},
                                   text(heading.suggested ? "suggested" : "")});
            return row;
        }};
}

SheetOfCells traitSheet(const Findings& findings, Pacer& pacer) {
    constexpr std::size_t mostTraits = 10;
    std::vector<std::pair<std::size_t, Trait>> all;
    for (std::size_t group = 0; group < findings.headings.size(); ++group, pacer.poll()) {
        const std::vector<Trait> traits = traitsOf(findings.portrait, group);
        for (const Trait& trait : std::span(traits).first(std::min(traits.size(), mostTraits)))
            all.emplace_back(group, trait);
    }
    return {"Sets apart",
            {"cluster", "name", "column", "strength", "how", "figures"},
            all.size(),
            [&findings, all](std::size_t index) {
                const auto& [group, trait] = all[index];
                SheetRow row = startOf(findings, group);
                row.insert(row.end(), {text(trait.column->title),
                                       {Form::Plain, std::round(1000 * trait.contrast.strength) / 1000},
                                       text(leanText(trait, group)),
                                       text(evidenceText(findings.portrait, trait, group))});
                return row;
            }};
}

SheetOfCells figureSheet(const Findings& findings, const char* name, Statistic statistic) {
    const Portrait& portrait = findings.portrait;
    std::vector<ProfileLine> lines = linesOf(portrait);
    std::erase_if(lines, [&](const ProfileLine& line) {
        return std::isnan(figureOf(portrait, line, portrait.groups(), statistic)) ||
               (line.column->isCategory() && statistic == Statistic::Median);
    });
    SheetOfCells sheet{
        name, {"cluster", "name"}, portrait.groups() + 1, [&findings, lines, statistic](std::size_t group) {
            SheetRow row = startOf(findings, group);
            for (const ProfileLine& line : lines) {
                const double figure = figureOf(findings.portrait, line, group, statistic);
                if (line.column->about.kind != ValueKind::Date)
                    row.push_back({line.givesShare(statistic) ? Form::Share : Form::Plain,
                                   statistic == Statistic::Deviation ? figure : line.column->usual(figure)});
                else
                    row.push_back(statistic == Statistic::Deviation ? SheetCell{Form::Plain, figure / 86'400}
                                                                    : SheetCell{Form::Time, figure});
            }
            return row;
        }};
    for (const ProfileLine& line : lines) {
        const bool days = statistic == Statistic::Deviation && line.column->about.kind == ValueKind::Date;
        sheet.headings.push_back(line.title().toStdString() + (days ? " (days)" : ""));
    }
    return sheet;
}

} // namespace

void writeProfileWorkbook(OutputFile& file, const TableResult& result, Pacer& pacer) {
    using enum Statistic;
    Pacer profiling = partOf(pacer, 0, 0.7), writing = partOf(pacer, 0.7, 1);
    const Findings findings = findingsOf(result, 0, profiling);
    std::vector<SheetOfCells> sheets{clusterSheet(findings), traitSheet(findings, writing)};
    for (const auto& [name, statistic] : {std::pair{"Mean", Mean},
                                          {"Median", Median},
                                          {"Sum", Sum},
                                          {"Share", Share},
                                          {"Deviation", Deviation},
                                          {"Least", Least},
                                          {"Greatest", Greatest}})
        sheets.push_back(figureSheet(findings, name, statistic));
    writeSheets(file, sheets, writing);
}

} // namespace lloyd
