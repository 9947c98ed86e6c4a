#pragma once

#include "app/formats/text/text_blocks.h"

namespace lloyd {

/// Sentences on the rows that were left out, and on others that may not be what they seem.
std::vector<std::string> notesOnRows(const TextLayout& layout, const ColumnPlan& plan,
                                     std::span<const TextBlock> blocks, Pacer& pacer);

} // namespace lloyd
