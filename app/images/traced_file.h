#pragma once

#include <QStringList>

namespace lloyd {

/// A quantized image as a file of shapes.
struct TracedFile {
    QByteArray bytes;
    bool keepsPixels = false; ///< Whether the shapes are exactly the pixels' squares.
    QStringList notes = {};   ///< Sentences that the user should see.
};

} // namespace lloyd
