#include "app/tables/record_reader.h"

#include "app/tables/column_choice.h"

#include <algorithm>

namespace lloyd {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool isLineEnd(char letter) {
    return letter == '\n' || letter == '\r';
}

} // namespace

RecordReader::RecordReader(std::string_view text, const Dialect& dialect, std::size_t offset)
    : m_text(text),
      m_delimiter(dialect.delimiter),
      m_quoting(dialect.quoting),
      m_loneReturns(dialect.loneReturns),
      m_position(offset) {
    for (const char letter : {m_delimiter, m_delimiter == ' ' ? '\t' : m_delimiter, '\n', '\r'})
        m_endsCell[static_cast<unsigned char>(letter)] = true;
}

inline bool RecordReader::opensQuote(char letter) const {
    return letter == '"' ? m_quoting != Quoting::None : letter == '\'' && m_quoting == Quoting::Single;
}

bool RecordReader::next(Record& record, std::vector<std::string_view>* written) {
    if (m_position >= m_text.size()) return false;
    record.offset = m_position;
    record.startsQuoted = opensQuote(m_text[m_position]);
    record.hasStrayQuote = false;
    record.longestQuoted = {};
    record.cells.clear();
    if (written) written->clear();
    if (written || !readPlainCells(record.cells)) readCells(record, written);
    const bool atLineFeed = m_position < m_text.size() && m_text[m_position] == '\n';
    record.end = m_position = atLineFeed ? m_position + 1 : nextLine(m_text, m_position);
    return true;
}

inline bool RecordReader::endsCellAt(std::size_t position) const {
    return endsCell(m_text[position]) && (m_loneReturns || !isLoneReturn(m_text, position));
}

inline void RecordReader::readCells(Record& record, std::vector<std::string_view>* written) {
    std::vector<std::string_view>& cells = record.cells;
    for (;; ++m_position) {
        const std::size_t begin = m_position;
        const std::string_view cell = readCell(record);
        if (cells.size() <= maxFileColumns) {
            cells.emplace_back(cell.data(), cell.size());
            if (written) written->push_back(m_text.substr(begin, m_position - begin));
        }
        const std::size_t after = m_delimiter == ' ' ? afterPadding(m_position) : m_position;
        if (after == m_text.size() || isLineEnd(m_text[after])) break;
    }
}

inline bool RecordReader::readPlainCells(std::vector<std::string_view>& cells) {
    if (m_delimiter == ' ' || m_quoting == Quoting::Single) return false;
    // The compiler need not reload these local copies after each store.
    const std::string_view text = m_text;
    const char delimiter = m_delimiter;
    const auto isBare = [](char letter) { return static_cast<unsigned char>(letter) > '"'; };
    std::size_t begin = m_position;
    for (std::size_t room = maxFileColumns; room > 0; --room) {
        std::size_t end = begin;
        while (end < text.size() && text[end] != delimiter && isBare(text[end])) ++end;
        if (end == text.size() || (text[end] != delimiter && (!isLineEnd(text[end]) || !endsCellAt(end)))) break;
        cells.emplace_back(text.data() + begin, end - begin);
        if (text[end] != delimiter) {
            m_position = end;
            return true;
        }
        begin = end + 1;
    }
    m_position = begin;
    return false;
}

inline std::size_t RecordReader::afterPadding(std::size_t position) const {
    while (position < m_text.size() && isPadding(m_text[position])) ++position;
    return position;
}

inline std::size_t RecordReader::cellEnd(std::size_t position) const {
    for (;; ++position) {
        while (position < m_text.size() && !endsCell(m_text[position])) ++position;
        if (position == m_text.size() || endsCellAt(position)) return position;
    }
}

bool RecordReader::closesCell(std::size_t quote) const {
    const std::size_t after = m_delimiter == ' ' ? quote + 1 : afterPadding(quote + 1);
    return after == m_text.size() || endsCellAt(after);
}

inline std::string_view RecordReader::trimmed(std::size_t begin, std::size_t end) const {
    while (begin < end && isPadding(m_text[begin])) ++begin;
    while (begin < end && isPadding(m_text[end - 1])) --end;
    return {m_text.data() + begin, end - begin};
}

inline std::string_view RecordReader::readCell(Record& record) {
    const std::size_t begin = afterPadding(m_position);
    if (begin < m_text.size() && opensQuote(m_text[begin])) return readQuotedCell(begin, record);
    m_position = cellEnd(begin);
    return trimmed(begin, m_position);
}

std::size_t RecordReader::closingQuote(std::size_t opening) const {
    const char mark = m_text[opening];
    std::size_t quote = m_text.find(mark, opening + 1);
    while (quote != npos) {
        const bool doubled = quote + 1 < m_text.size() && m_text[quote + 1] == mark;
        bool escaped = m_quoting != Quoting::Double && m_text[quote - 1] == '\\';
        if (escaped && m_quoting == Quoting::Mixed)
            escaped = doubled ? closesCell(quote + 1) : m_delimiter == ' ' || !closesCell(quote);
        else if (escaped) // Backslashes escape each other too.
            escaped = (quote - m_text.find_last_not_of('\\', quote - 1)) % 2 == 0;
        if (!doubled && !escaped) break;
        quote = m_text.find(mark, quote + (escaped ? 1 : 2));
    }
    return quote;
}

std::string_view RecordReader::readQuotedCell(std::size_t begin, Record& record) {
    const std::size_t quote = closingQuote(begin);
    if (quote != npos && closesCell(quote)) {
        m_position = cellEnd(quote + 1);
        const std::string_view cell = trimmed(begin + 1, quote);
        if (cell.size() > record.longestQuoted.size()) record.longestQuoted = cell;
        return cell;
    }
    record.hasStrayQuote = true;
    // Text follows the second quotation mark, so both are part of the cell, unless the second opens another cell.
    const bool paired = quote != npos && !endsCell(m_text[quote - 1]) &&
                        std::ranges::none_of(m_text.substr(begin, quote - begin), isLineEnd);
    m_position = cellEnd(paired ? quote : begin);
    return trimmed(begin, m_position);
}

std::string unescaped(std::string_view cell, std::string_view written, Quoting quoting) {
    const std::size_t opening = written.find_first_not_of(" \t");
    if (opening >= static_cast<std::size_t>(cell.data() - written.data())) return std::string(cell);
    const char mark = written[opening];
    const bool backslashes = quoting == Quoting::Mixed ? cell.find("\"\"") == npos : quoting != Quoting::Double;
    std::string text;
    text.reserve(cell.size());
    for (std::size_t i = 0; i < cell.size(); ++i) {
        const char next = i + 1 < cell.size() ? cell[i + 1] : '\0';
        const bool escapes = next == mark || (next == '\\' && quoting != Quoting::Mixed);
        if ((cell[i] == mark && next == mark) || (backslashes && cell[i] == '\\' && escapes)) ++i;
        text += cell[i];
    }
    return text;
}

std::size_t nextLine(std::string_view text, std::size_t offset) {
    while (offset < text.size() && !isLineEnd(text[offset])) ++offset;
    if (offset >= text.size()) return text.size();
    return offset + (text.substr(offset).starts_with("\r\n") ? 2 : 1);
}

std::size_t previousLine(std::string_view text, std::size_t end) {
    text = text.substr(0, end);
    if (text.ends_with('\n')) text.remove_suffix(1);
    if (text.ends_with('\r')) text.remove_suffix(1);
    return text.find_last_of("\r\n") + 1;
}

std::size_t linesBefore(std::string_view text, std::size_t offset) {
    std::size_t lines = text.substr(0, offset).ends_with('\r') ? 1 : 0;
    lines += static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n'));
    for (std::size_t i = 1; i < offset; ++i)
        lines += static_cast<std::size_t>(text[i - 1] == '\r') & static_cast<std::size_t>(text[i] != '\n');
    return lines;
}

std::string lineAt(std::string_view text, std::size_t offset, Pacer& pacer) {
    constexpr std::size_t bytesPerPoll = 8 << 20;
    std::size_t lines = 0;
    for (text = text.substr(0, offset); !text.empty(); pacer.poll()) {
        const std::size_t end = nextLine(text, bytesPerPoll);
        lines += linesBefore(text, end);
        text.remove_prefix(end);
    }
    return "line " + std::to_string(lines + 1);
}

} // namespace lloyd
