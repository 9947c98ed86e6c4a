#pragma once

#include "app/tables/dialect.h"
#include "compute/core/pacer.h"

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lloyd {

/// One row of delimited text. It is a line, unless a quoted cell holds line breaks.
struct Record {
    std::size_t offset = 0, end = 0;     ///< The offsets of its first byte and of the byte after its line end.
    std::vector<std::string_view> cells; ///< Without their quotation marks and the spaces around them. Never empty.
    bool startsQuoted = false;
    bool hasStrayQuote = false;          ///< A cell starts with a quotation mark that is not properly closed.
    std::string_view longestQuoted = {}; ///< The longest of the cells that were in quotation marks.

    /// Returns a cell, or an empty one if the record is shorter.
    std::string_view cell(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }

    /// The number of cells up to the last that is not empty. A blank row has 0.
    std::size_t reach() const {
        std::size_t count = cells.size();
        while (count > 0 && cells[count - 1].empty()) --count;
        return count;
    }
};

using Records = std::span<const Record>;

/// Splits text into records. Lines may end in LF, in CRLF and, if the dialect says so, in CR.
/// A quotation mark that is not properly closed is an ordinary letter, so that it cannot swallow the rows below it.
class RecordReader {
public:
    /// Reads the records of `text` from `offset`, which must be the start of one.
    RecordReader(std::string_view text, const Dialect& dialect, std::size_t offset = 0);

    /// Reads the next record, blank or not, or returns false at the end. Cells are dropped after one more than
    /// `maxFileColumns`. `written` receives them as they stand in the text.
    bool next(Record& record, std::vector<std::string_view>* written = nullptr);

    std::size_t position() const { return m_position; }

private:
    bool isPadding(char letter) const { return letter == ' ' || (letter == '\t' && m_delimiter != '\t'); }
    bool endsCell(char letter) const { return m_endsCell[static_cast<unsigned char>(letter)]; }
    bool endsCellAt(std::size_t position) const;
    bool opensQuote(char letter) const;
    std::size_t closingQuote(std::size_t opening) const;
    std::size_t afterPadding(std::size_t position) const;
    std::size_t cellEnd(std::size_t position) const;
    bool closesCell(std::size_t quote) const;
    std::string_view trimmed(std::size_t begin, std::size_t end) const;
    void readCells(Record& record, std::vector<std::string_view>* written);

    /// A fast path for cells with no quotes or spaces. Returns whether it read the whole record.
    bool readPlainCells(std::vector<std::string_view>& cells);
    std::string_view readCell(Record& record);
    std::string_view readQuotedCell(std::size_t begin, Record& record);

    std::string_view m_text;
    char m_delimiter;
    Quoting m_quoting;
    bool m_loneReturns;
    std::size_t m_position;
    std::array<bool, 256> m_endsCell{};
};

/// Whether the letter at `offset` is a carriage return that is no part of CRLF, CRCRLF or the text's end.
inline bool isLoneReturn(std::string_view text, std::size_t offset) {
    return text[offset] == '\r' && offset + 1 < text.size() && text[offset + 1] != '\n' && text[offset + 1] != '\r';
}

/// The text of a cell, given as `RecordReader` gives it and as it was written, with its quotation marks unescaped.
std::string unescaped(std::string_view cell, std::string_view written, Quoting quoting);

/// The offset just after the end of the line that `offset` is on.
std::size_t nextLine(std::string_view text, std::size_t offset);

/// The start of the line that ends at `end`.
std::size_t previousLine(std::string_view text, std::size_t end);

/// The number of lines that end before `offset`.
std::size_t linesBefore(std::string_view text, std::size_t offset);

/// "line 12", for the line that `offset` is on. It counts from the start, so keep it for messages.
std::string lineAt(std::string_view text, std::size_t offset, Pacer& pacer);

} // namespace lloyd
