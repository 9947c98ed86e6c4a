#pragma once

#include "app/formats/text/text_blocks.h"

namespace lloyd {

/// The cells of a text table, parsed again on demand from the nearest block's start. `layout` refers to `file`.
std::shared_ptr<const TableCells> textCells(std::shared_ptr<const FileBytes> file, TextLayout layout,
                                            std::span<const TextBlock> blocks);

} // namespace lloyd
