#include "app/formats/text/text_notes.h"

#include "app/tables/cell.h"
#include "app/tables/column_choice.h"
#include "app/tables/table_error.h"
#include "compute/core/text.h"

#include <algorithm>

namespace lloyd {
namespace {

/// One kind of fault over the whole file, with rows counted from its first.
Faults gather(std::span<const TextBlock> blocks, Faults TextBlock::* kind) {
    Faults all;
    std::size_t firstRow = 0;
    for (const TextBlock& block : blocks) {
        all.count += (block.*kind).count;
        for (const Faults::Place& place : (block.*kind).places)
            if (all.places.size() < Faults::mostPlaces)
                all.places.push_back({place.offset, firstRow + place.row, place.column});
        firstRow += block.inputRows;
    }
    return all;
}

std::string rowsWere(std::size_t count) {
    return counted(count, "row") + (count == 1 ? " was" : " were");
}

/// Formats a row's position as "3 (line 4)".
std::string rowAt(const TextLayout& layout, const Faults::Place& place, Pacer& pacer) {
    return grouped(place.row + 1) + " (" + lineAt(layout.text, place.offset, pacer) + ")";
}

Record recordAt(const TextLayout& layout, const Faults::Place& place) {
    Record record;
    layout.reader(place.offset).next(record);
    return record;
}

void noteStrayWords(const TextLayout& layout, const ColumnPlan& plan, const Faults& strays,
                    std::vector<std::string>& notes, Pacer& pacer) {
    for (const Faults::Place& place : strays.places) {
        const std::string_view cell = recordAt(layout, place).cell(place.column);
        const std::string mark = plan.decimals[place.column] == '.' ? "point" : "comma";
        notes.push_back("Row " + rowAt(layout, place, pacer) + ", " + describeColumn(layout.names, place.column) +
                        ": " + excerpt(cell) + " is not a number" +
                        (isNumeric(cell) ? " with a decimal " + mark + " (see --decimal)" : "") + ", so it is a gap.");
    }
    if (strays.count > strays.places.size())
        notes.push_back("In all, " + counted(strays.count, "cell") + " have a word in place of a number.");
}

} // namespace

std::vector<std::string> notesOnRows(const TextLayout& layout, const ColumnPlan& plan,
                                     std::span<const TextBlock> blocks, Pacer& pacer) {
    std::vector<std::string> notes;
    noteStrayWords(layout, plan, gather(blocks, &TextBlock::strayWords), notes, pacer);
    const auto firstOf = [&](const Faults& faults) {
        const Faults::Place& place = faults.places.front();
        return "Row " + rowAt(layout, place, pacer) + " has " + counted(recordAt(layout, place).cells.size(), "cell") +
               " for " + counted(layout.names.size(), "column") + ". " + rowsWere(faults.count);
    };
    if (const Faults faults = gather(blocks, &TextBlock::misshapen); faults.count > 0)
        notes.push_back(
            firstOf(faults) +
            " left out for having the wrong number of cells. If cells are quoted in another way, give --quotes.");
    if (const Faults faults = gather(blocks, &TextBlock::shortRows); faults.count > 0)
        notes.push_back(firstOf(faults) + " short, and read as if the last cells were empty.");
    if (const Faults faults = gather(blocks, &TextBlock::emptyRows); faults.count > 0)
        notes.push_back("Rows whose cells are all empty are left out, and get no label. The first is on " +
                        lineAt(layout.text, faults.places.front().offset, pacer) + ".");
    if (const Faults faults = gather(blocks, &TextBlock::comments); faults.count > 0)
        notes.push_back("Lines that start with # are left out, as comments. The first among the rows is " +
                        lineAt(layout.text, faults.places.front().offset, pacer) + ".");
    if (const Faults faults = gather(blocks, &TextBlock::lateNumbers); faults.count > 0)
        notes.push_back("There is a number in row " + rowAt(layout, faults.places.front(), pacer) + " of " +
                        describeColumn(layout.names, faults.places.front().column) +
                        ", which was left out as text. To use it, name it in --columns.");
    if (const Faults faults = gather(blocks, &TextBlock::swallowing); faults.count > 0)
        notes.push_back("A quoted cell in row " + rowAt(layout, faults.places.front(), pacer) +
                        " holds lines that look like rows. If its quotation marks are stray ones, give --quotes none.");
    return notes;
}

} // namespace lloyd
