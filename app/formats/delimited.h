#pragma once

#include "app/formats/format.h"
#include "app/formats/text/file_bytes.h"

namespace lloyd {

/// Makes a preview's cells own the bytes that they refer to.
inline void keepAlive(TablePreview& preview, std::shared_ptr<const FileBytes> bytes) {
    if (!preview.cells) return;
    const auto both =
        std::make_shared<std::pair<decltype(bytes), decltype(preview.cells)>>(std::move(bytes), preview.cells);
    preview.cells = {both, both->second.get()};
}

} // namespace lloyd
