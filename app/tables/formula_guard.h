#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lloyd {

/// Keeps a spreadsheet from running the user's text as a formula, by putting an apostrophe before it. That is text
/// which begins with = + - @, a tab or a carriage return. Numbers, a lone sign and marks such as -inf stay as they are.
///
/// `written` is a cell as it will stand in the file, with any quotation marks. Returns whether it was changed.
bool guardFormula(std::string& written);

/// The sentence that says how many cells were changed, or none for 0.
std::vector<std::string> formulaNotes(std::size_t guarded);

/// `text` as a cell of a file: in quotation marks if any delimiter could split it.
std::string quotedCell(std::string_view text, char delimiter);

} // namespace lloyd
