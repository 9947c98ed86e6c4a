#include "app/formats/text/text_cells.h"

#include <algorithm>

namespace lloyd {
namespace {

void resize(TableRow& row, std::size_t cells) {
    row.cells.resize(cells);
    row.written.resize(cells);
}

class TextCells : public TableCells {
public:
    TextCells(std::shared_ptr<const FileBytes> file, TextLayout layout, std::span<const TextBlock> blocks)
        : m_file(std::move(file)), m_layout(std::move(layout)) {
        m_layout.sample = {};
        std::size_t firstRow = 0;
        for (const TextBlock& block : blocks)
            m_starts.push_back({std::exchange(firstRow, firstRow + block.inputRows), block.begin});
        above = rowsBetween(0, m_layout.headerOffset);
        // A spreadsheet may end a file with a million empty rows.
        const std::size_t last = m_layout.text.find_last_not_of(std::string(" \t\r\n") + m_layout.dialect.delimiter);
        below = rowsBetween(m_layout.dataEnd, nextLine(m_layout.text, last));
        std::vector<TableRow> lines = rowsBetween(m_layout.headerOffset, m_layout.dataOffset);
        if (m_layout.dialect.header) {
            fitHeader(header.emplace(lines.front()));
            leading.assign(lines.begin() + 1, lines.end());
        } else if (!m_layout.names.front().empty()) {
            // ARFF's declarations would be wrong for a table with another column, so a header takes their place.
            above.clear();
            header = TableRow{m_layout.names, m_layout.names};
        }
        RecordReader reader = m_layout.reader(m_layout.dataOffset);
        Record record;
        std::vector<std::string_view> written;
        readUpToRow(reader, record, written, leading);
    }

    void visit(std::size_t first, std::size_t count, const Visitor& visitor) const override {
        const Start& start = *(std::ranges::upper_bound(m_starts, first, {}, &Start::row) - 1);
        RecordReader reader = m_layout.reader(start.offset);
        Record record;
        std::vector<std::string_view> written;
        TableRow row;
        for (std::size_t index = start.row; index < first && reader.next(record);) index += m_layout.isRow(record);
        bool more = readUpToRow(reader, record, written, row.following);
        for (std::size_t index = first; index < first + count && more; ++index) {
            decodeRow(record, written, m_layout.dialect, row);
            resize(row, std::max(m_layout.names.size(), record.reach()));
            row.following.clear();
            more = readUpToRow(reader, record, written, row.following);
            visitor(index, row);
        }
    }

private:
    struct Start {
        std::size_t row, offset;
    };

    /// Reads the next row, if there is one, and adds to `others` the lines before it that are not blank.
    bool readUpToRow(RecordReader& reader, Record& record, std::vector<std::string_view>& written,
                     std::vector<TableRow>& others) const {
        while (reader.next(record, &written)) {
            if (m_layout.isRow(record)) return true;
            if (record.reach() > 0 || record.cells.size() > 1)
                decodeRow(record, written, m_layout.dialect, others.emplace_back());
        }
        return false;
    }

    std::vector<TableRow> rowsBetween(std::size_t begin, std::size_t end) const {
        RecordReader reader(m_layout.text.substr(0, end), m_layout.dialect, begin);
        std::vector<TableRow> rows;
        std::vector<std::string_view> written;
        for (Record record; reader.next(record, &written);)
            decodeRow(record, written, m_layout.dialect, rows.emplace_back());
        return rows;
    }

    /// Fits the header to the number of columns. With spaces as the delimiter it may have extra cells, such as a
    /// comment's "#", which are merged into the first.
    void fitHeader(TableRow& row) const {
        const std::size_t width = m_layout.names.size() - (m_layout.dialect.shortHeader ? 1 : 0);
        if (m_layout.dialect.delimiter == ' ' && row.cells.size() > width) {
            const auto extra = static_cast<std::ptrdiff_t>(row.cells.size() - width);
            for (std::vector<std::string>* texts : {&row.cells, &row.written}) {
                for (std::ptrdiff_t i = 1; i <= extra; ++i) texts->front() += ' ' + texts->begin()[i];
                texts->erase(texts->begin() + 1, texts->begin() + 1 + extra);
            }
        }
        resize(row, width);
    }

    std::shared_ptr<const FileBytes> m_file;
    TextLayout m_layout;
    std::vector<Start> m_starts;
};

} // namespace

std::shared_ptr<const TableCells> textCells(std::shared_ptr<const FileBytes> file, TextLayout layout,
                                            std::span<const TextBlock> blocks) {
    return std::make_shared<const TextCells>(std::move(file), std::move(layout), blocks);
}

} // namespace lloyd
