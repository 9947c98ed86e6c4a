#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lloyd {

inline constexpr const char* utf8Name = "utf-8";

/// How a cell is kept in one piece when it holds the delimiter or a line break.
enum class Quoting {
    Double,    ///< In quotation marks, with any inside doubled, as in RFC 4180.
    Backslash, ///< In quotation marks, with a backslash before any inside.
    Mixed,     ///< Either `Double` or `Backslash`, judged by what follows each mark.
    Single,    ///< In apostrophes or quotation marks, with any inside doubled or after a backslash.
    None,
};

/// How a text table is written. An array has the defaults.
struct Dialect {
    char delimiter = ',';            ///< ' ' stands for any run of spaces and tabs.
    char decimal = '.';              ///< '.' or ','. The other may separate thousands.
    std::string encoding = utf8Name; ///< As `encodingNamed` gives it.
    bool byteOrderMark = false;
    std::string lineEnd = "\n"; ///< "\n", "\r\n" or "\r".
    bool header = false;
    std::size_t skipRows = 0;    ///< Lines above the header, or above the first row if there is none. Blank ones count.
    std::size_t footerLines = 0; ///< Lines of footnotes and the like below the last row. Blank ones count.
    bool shortHeader = false;    ///< The header has no cell for the first column, as R writes it above row names.
    std::size_t subheaders = 0;  ///< Further lines of the header, such as units. Blank ones do not count.
    Quoting quoting = Quoting::Double;
    bool loneReturns = true; ///< Whether a carriage return with no line feed ends a line, or is cell text.
    bool hashRows = false;   ///< A line that starts with "# " is a row, and no comment, if it has a row's cells.
    /// The total and subtotal rows to skip, in ascending order. The indices count both input rows and skipped rows.
    std::vector<std::size_t> sums = {};

    bool operator==(const Dialect&) const = default;
};

/// A choice, with the word for it in options and scenes, and its label in the window.
template <typename T>
struct Named {
    T value;
    std::string_view name, label;
};

inline constexpr std::array<Named<char>, 5> delimiterNames{{{',', "comma", "Comma"},
                                                            {';', "semicolon", "Semicolon"},
                                                            {'\t', "tab", "Tab"},
                                                            {'|', "pipe", "Pipe"},
                                                            {' ', "space", "Spaces"}}};

inline constexpr std::array<Named<char>, 2> decimalNames{{{'.', "point", "Point"}, {',', "comma", "Comma"}}};

inline constexpr std::array<Named<Quoting>, 5> quotingNames{{{Quoting::Double, "double", R"("a ""b""")"},
                                                             {Quoting::Backslash, "backslash", R"("a \"b\"")"},
                                                             {Quoting::Mixed, "mixed", "Either of those"},
                                                             {Quoting::Single, "single", "'a'"},
                                                             {Quoting::None, "none", "None"}}};

// Each of these parses a name from the lists above, in any case. A mark may also be given as itself, a tab as "\t", and
// any other punctuation as a delimiter.
std::optional<char> delimiterNamed(std::string_view text);
std::optional<char> decimalNamed(std::string_view text);
std::optional<Quoting> quotingNamed(std::string_view text);

std::string_view nameOf(Quoting quoting);

} // namespace lloyd
