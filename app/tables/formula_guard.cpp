#include "app/tables/formula_guard.h"

#include "app/tables/cell.h"
#include "compute/core/text.h"

namespace lloyd {
namespace {

constexpr std::string_view blanks = " \t\r\n";

bool isFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return false;
    const char lead = text[first];
    if (lead == '=' || lead == '@') return true;
    if (lead != '+' && lead != '-' && text[0] != '\t' && text[0] != '\r') return false;
    text = text.substr(first, text.find_last_not_of(blanks) + 1 - first);
    return !parseNumber(text) && isWord(text); // The first test is only a fast path.
}

} // namespace

bool guardFormula(std::string& written) {
    std::size_t begin = written.find_first_not_of(" \t"), end = written.find_last_not_of(" \t") + 1;
    if (begin == std::string::npos) return false;
    if (written[begin] == '"') {
        ++begin;
        if (end > begin && written[end - 1] == '"') --end;
        // A spreadsheet reads on after a closing quotation mark, so it takes ""=1 for a formula.
        if (written[begin] == '"' && written[begin + 1] != '"' && begin < end) ++begin;
    }
    if (!isFormula(std::string_view(written).substr(begin, end - begin))) return false;
    written.insert(begin, 1, '\'');
    return true;
}

std::vector<std::string> formulaNotes(std::size_t guarded) {
    if (guarded == 0) return {};
    return {"An apostrophe was put before " + counted(guarded, "cell") +
            " that a spreadsheet would have taken for a formula."};
}

std::string quotedCell(std::string_view text, char delimiter) {
    if (text.find_first_of(std::string(",;|\t \"\r\n#") + delimiter) == std::string_view::npos)
        return std::string(text);
    std::string cell = "\"";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

} // namespace lloyd
