#pragma once

#include "app/formats/text/text_blocks.h"

namespace lloyd {

/// Removes the rows that `layout.dialect.sums` lists from `blocks`. With `search`, it first finds those rows, and adds
/// a note to `layout`.
void takeOutSums(TextLayout& layout, const ColumnPlan& plan, std::vector<TextBlock>& blocks, bool search, Pacer& pacer);

} // namespace lloyd
