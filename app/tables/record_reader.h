#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lloyd {

/// One row of delimited text. It is a line, unless a quoted cell holds line breaks.
struct Record {
    std::size_t offset = 0;              ///< Of its first byte in the text.
    std::vector<std::string_view> cells; ///< Without their quotation marks and the spaces around them.
    bool unclosedQuote = false;          ///< The last cell opens a quotation that never ends.
};

/// Splits text into records. Lines may end in LF, CRLF or CR. The delimiter ' ' stands for any run of spaces and tabs.
class RecordReader {
public:
    /// Reads the records of `text` from `offset`, which must be the start of one.
    RecordReader(std::string_view text, char delimiter, std::size_t offset = 0)
        : m_text(text), m_delimiter(delimiter), m_position(offset) {}

    /// Reads the next record that has anything in it, or returns false at the end.
    bool next(Record& record);

    std::size_t position() const { return m_position; }

    /// The offset of the first row passed over that had cells, all empty, as in ",," or `""`; or `npos`.
    std::size_t firstEmptyRow() const { return m_firstEmptyRow; }

private:
    bool isPadding(char letter) const { return letter == ' ' || (letter == '\t' && m_delimiter != '\t'); }
    bool atLineEnd() const;
    void skipPadding();
    void skipToCellEnd();
    std::string_view trimmed(std::size_t begin, std::size_t end) const;
    std::string_view readCell(Record& record);

    std::string_view m_text;
    char m_delimiter;
    std::size_t m_position;
    std::size_t m_firstEmptyRow = std::string_view::npos;
};

/// "line 12", for the line that `offset` is on. It counts from the start, so keep it for messages.
std::string lineAt(std::string_view text, std::size_t offset);

} // namespace lloyd
