#include "app/tables/record_reader.h"

#include <algorithm>

namespace lloyd {

bool RecordReader::next(Record& record) {
    while (m_position < m_text.size()) {
        record.offset = m_position;
        record.cells.clear();
        record.unclosedQuote = false;
        for (bool more = true; more;) {
            record.cells.push_back(readCell(record));
            if (m_delimiter == ' ') skipPadding();
            more = !atLineEnd();
            if (more && m_delimiter != ' ') ++m_position;
        }
        m_position = std::min(m_position + 1, m_text.size()); // The LF of a CRLF then passes as a blank line.
        if (!std::ranges::all_of(record.cells, &std::string_view::empty)) return true;
        if (record.cells.size() > 1 || m_text[record.offset] == '"')
            m_firstEmptyRow = std::min(m_firstEmptyRow, record.offset);
    }
    return false;
}

bool RecordReader::atLineEnd() const {
    return m_position == m_text.size() || m_text[m_position] == '\n' || m_text[m_position] == '\r';
}

void RecordReader::skipPadding() {
    while (m_position < m_text.size() && isPadding(m_text[m_position])) ++m_position;
}

void RecordReader::skipToCellEnd() {
    const char other = m_delimiter == ' ' ? '\t' : m_delimiter;
    const auto endsCell = [&](char c) { return c == m_delimiter || c == other || c == '\n' || c == '\r'; };
    m_position =
        static_cast<std::size_t>(std::find_if(m_text.begin() + m_position, m_text.end(), endsCell) - m_text.begin());
}

std::string_view RecordReader::trimmed(std::size_t begin, std::size_t end) const {
    while (begin < end && isPadding(m_text[begin])) ++begin;
    while (begin < end && isPadding(m_text[end - 1])) --end;
    return m_text.substr(begin, end - begin);
}

std::string_view RecordReader::readCell(Record& record) {
    skipPadding();
    const std::size_t begin = m_position;
    if (atLineEnd() || m_text[begin] != '"') {
        skipToCellEnd();
        return trimmed(begin, m_position);
    }
    std::size_t closing = m_text.find('"', begin + 1);
    while (closing != std::string_view::npos && m_text.substr(closing).starts_with("\"\""))
        closing = m_text.find('"', closing + 2);
    if (closing == std::string_view::npos) {
        record.unclosedQuote = true;
        m_position = m_text.size();
        return m_text.substr(begin);
    }
    m_position = closing + 1;
    skipToCellEnd();
    // Text after the closing mark shows that the marks are part of the cell.
    return trimmed(closing + 1, m_position).empty() ? trimmed(begin + 1, closing) : trimmed(begin, m_position);
}

std::string lineAt(std::string_view text, std::size_t offset) {
    std::size_t line = 1;
    for (std::size_t i = 0; i < offset; ++i)
        if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n"))) ++line;
    return "line " + std::to_string(line);
}

} // namespace lloyd
