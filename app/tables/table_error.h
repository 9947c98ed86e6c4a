#pragma once

#include <lloyd/error.h>

#include <string>
#include <string_view>

namespace lloyd {

/// The error of the parsers, which do not know the file's name. Its message is a clause with no full stop, and
/// `readTable` makes a sentence of it.
class TableError : public Error {
public:
    using Error::Error;
};

/// The user's text in quotation marks, cut short and on one line, for a message.
inline std::string excerpt(std::string_view text) {
    std::size_t longest = 40;
    while (longest < text.size() && longest > 36 && (text[longest] & 0xc0) == 0x80) --longest; // Keeps UTF-8 whole.
    std::string shown(text.substr(0, longest));
    for (char& letter : shown)
        if (static_cast<unsigned char>(letter) < ' ') letter = ' ';
    return '"' + shown + (text.size() > longest ? "...\"" : "\"");
}

} // namespace lloyd
