#include "app/formats/text/text_blocks.h"

#include "app/tables/cell.h"
#include "app/tables/currency.h"
#include "app/tables/sample.h"
#include "compute/core/parallel.h"

#include <algorithm>

namespace lloyd {
namespace {

constexpr std::size_t blockBytes = std::size_t{1} << 16;

bool hasOddQuotes(std::string_view text) {
    unsigned char quotes = 0;
    for (const char letter : text) quotes += letter == '"';
    return quotes % 2 != 0;
}

/// Ends blocks at line breaks that follow an even number of quotation marks. Those are the ends of records in a
/// well-formed file, and `parseBlocks` repairs any wrong split.
std::vector<TextBlock> splitIntoBlocks(const TextLayout& layout, Pacer& pacer) {
    const std::string_view text = layout.text.substr(0, layout.dataEnd);
    std::vector<TextBlock> blocks;
    for (std::size_t begin = layout.dataOffset; begin < text.size(); begin = blocks.back().end) {
        const std::size_t nearest = nextLine(text, begin + blockBytes);
        std::size_t end = nearest;
        bool inQuotes = hasOddQuotes(text.substr(begin, end - begin));
        while (inQuotes && end < std::min(text.size(), nearest + blockBytes / 8)) {
            const std::size_t line = std::exchange(end, nextLine(text, end));
            inQuotes = !hasOddQuotes(text.substr(line, end - line));
        }
        blocks.push_back({begin, inQuotes ? nearest : end});
        if (blocks.size() % 256 == 0) pacer.poll();
    }
    return blocks;
}

/// Returns whether all the used cells held numbers. This is the hot loop of parsing, and it is not inlined so that it
/// gets all the registers.
[[gnu::noinline]] bool appendNumbers(std::span<const std::string_view> cells, std::span<const std::size_t> used,
                                     std::span<const char> decimals, std::vector<double>& values) {
    bool gaps = false;
    for (const std::size_t column : used) {
        const double value = numberIn(cells[column], decimals[column]);
        gaps |= std::isnan(value);
        values.push_back(double{value});
    }
    return !gaps;
}

class BlockParser {
public:
    BlockParser(const TextLayout& layout, const ColumnPlan& plan) : m_layout(layout), m_plan(plan) {}

    TextBlock parse(std::size_t begin, std::size_t limit) && {
        RecordReader reader = m_layout.reader(begin);
        const std::string_view text = m_layout.text.substr(begin, std::max(begin, limit) - begin);
        chooseWatched(text);
        m_block.values.reserve(std::min(text.size() / 2 + 1, blockBytes)); // A value takes two bytes at least.
        while (reader.position() < limit && reader.next(m_record)) {
            if (m_layout.isRow(m_record))
                addRow();
            else if (isComment(m_record, m_layout.names.size(), m_layout.dialect.hashRows))
                m_block.comments.add(place());
            else if (m_record.reach() == 0 && (m_record.cells.size() > 1 || m_layout.names.size() == 1))
                m_block.emptyRows.add(place());
        }
        m_block.begin = begin;
        m_block.end = reader.position();
        m_block.values.shrink_to_fit();
        m_block.digest = digestOf(m_block.values, m_plan.used.size());
        return std::move(m_block);
    }

private:
    Faults::Place place(std::size_t column = 0) const { return {m_record.offset, m_block.inputRows, column}; }

    /// Chooses the columns to watch. One search of the block for decimal marks saves checking each whole number.
    void chooseWatched(std::string_view text) {
        using enum ColumnPlan::Watch;
        const auto has = [text](char letter) { return text.find(letter) != std::string_view::npos; };
        const bool mayHaveMarks = has('.') || has('"') || (m_layout.dialect.delimiter != ',' && has(','));
        for (std::size_t column = 0; column < m_plan.watches.size(); ++column)
            if (m_plan.watches[column] == Marks ? mayHaveMarks : m_plan.watches[column] != Nothing)
                m_watched.push_back(column);
    }

    void addRow() {
        checkShape() ? addValues() : m_block.values.resize(m_block.values.size() + m_plan.used.size(), NAN);
        if (!m_watched.empty()) watch();
        if (!m_record.longestQuoted.empty() && swallowsRows()) m_block.swallowing.add(place());
        ++m_block.inputRows;
    }

    /// Notes a row of the wrong width, and returns false if its cells cannot be matched to columns: it has too many, or
    /// too few with spaces as the delimiter.
    bool checkShape() {
        const std::size_t width = m_layout.names.size();
        if (m_record.cells.size() == width) return true;
        const bool tooFew = m_record.cells.size() < width;
        const bool hopeless = tooFew ? m_layout.dialect.delimiter == ' ' : m_record.reach() > width;
        if (hopeless || tooFew) (hopeless ? m_block.misshapen : m_block.shortRows).add(place());
        return !hopeless;
    }

    /// Whether a quoted cell seems to hold whole rows, as happens between two stray quotation marks.
    bool swallowsRows() const {
        const std::string_view cell = m_record.longestQuoted;
        const std::size_t width = m_layout.names.size();
        const auto marks = static_cast<std::size_t>(std::ranges::count(cell, m_layout.dialect.delimiter));
        return marks > 0 && marks >= width - 1 && marks == linesBefore(cell, cell.size()) * (width - 1);
    }

    void addValues() {
        const std::size_t first = m_block.values.size();
        if (m_record.cells.size() < m_layout.names.size()) m_record.cells.resize(m_layout.names.size());
        if (appendNumbers(m_record.cells, m_plan.used, m_plan.decimals, m_block.values)) return;
        for (std::size_t i = 0; i < m_plan.used.size(); ++i) {
            double& value = m_block.values[first + i];
            const std::size_t column = m_plan.used[i];
            if (!std::isnan(value) || isMissing(m_record.cells[column])) continue;
            value = amountIn(m_record.cells[column], m_plan.decimals[column], m_layout.currencies[column]);
            if (std::isnan(value)) m_block.strayWords.add(place(column));
        }
    }

    /// Each column is watched until it has given one clue in this block.
    void watch() {
        using enum ColumnPlan::Watch;
        const auto givesClue = [&](std::size_t column) {
            const std::string_view cell = m_record.cell(column);
            if (m_plan.watches[column] == Marks)
                return std::ranges::any_of(cell, [](char letter) { return letter == '.' || letter == ','; });
            if (m_plan.watches[column] == Anything ? isMissing(cell)
                                                   : cell.empty() || (!isDigit(cell[0]) && cell[0] != '-'))
                return false;
            const bool number = !std::isnan(numberIn(cell, m_plan.decimal));
            if (number) m_block.lateNumbers.add(place(column));
            return number || m_plan.watches[column] == Anything;
        };
        if (std::erase_if(m_watched, givesClue) > 0) m_block.clues.push_back(m_record.offset);
    }

    const TextLayout& m_layout;
    const ColumnPlan& m_plan;
    std::vector<std::size_t> m_watched;
    Record m_record;
    TextBlock m_block;
};

} // namespace

TextBlock parseBlock(const TextLayout& layout, const ColumnPlan& plan, std::size_t begin, std::size_t limit) {
    return BlockParser(layout, plan).parse(begin, limit);
}

std::vector<TextBlock> parseBlocks(const TextLayout& layout, const ColumnPlan& plan, Pacer& pacer) {
    std::vector<TextBlock> blocks = splitIntoBlocks(layout, pacer);
    parallelFor(blocks.size(), 1, pacer, Phase::Preparation, [&](std::size_t index, std::size_t) {
        blocks[index] = parseBlock(layout, plan, blocks[index].begin, blocks[index].end);
    });
    // A block that does not start where the one before it ended was started inside a cell.
    for (std::size_t i = 1; i < blocks.size(); ++i)
        if (blocks[i].begin != blocks[i - 1].end) {
            const std::size_t limit = i + 1 < blocks.size() ? blocks[i + 1].begin : layout.dataEnd;
            blocks[i] = parseBlock(layout, plan, blocks[i - 1].end, limit);
            pacer.poll();
        }
    return blocks;
}

} // namespace lloyd
