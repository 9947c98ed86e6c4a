#pragma once

#include <string_view>

// Each gives any bytes to a parser, and then uses all that it accepts. A `lloyd::Error` is a proper answer. A result
// that breaks the parser's contract throws a `std::logic_error`.

namespace lloyd::fuzz {

/// Reads with the options guessed, and again with some that the bytes choose.
void table(std::string_view bytes);

/// `bytes` is what follows the magic string of a .npy file.
void npy(std::string_view bytes);

/// `bytes` is the XML of a sheet, which is tried in an .xlsx and in an .ods file. It is also tried as all the parts of
/// an .xlsx file at once: the relationships, the list of sheets, the styles, the shared strings and the sheet.
void workbook(std::string_view bytes);

/// `bytes` is what a user types to search a table's rows.
void search(std::string_view bytes);

void palette(std::string_view bytes);
void scene(std::string_view bytes);

/// `bytes` is an image file, animated or still. The checksums of a PNG are mended first, so that changed chunks get
/// past them.
void animation(std::string_view bytes);

} // namespace lloyd::fuzz
