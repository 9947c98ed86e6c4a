#pragma once

#include "app/formats/text/text_blocks.h"

namespace lloyd {

/// Takes the rows that `layout.dialect.sums` lists out of `blocks`. With `search`, that list is made first, with a
/// note in `layout`.
void takeOutSums(TextLayout& layout, const ColumnPlan& plan, std::vector<TextBlock>& blocks, bool search, Pacer& pacer);

} // namespace lloyd
