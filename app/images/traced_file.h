#pragma once

#include <lloyd/error.h>

#include <QStringList>

namespace lloyd {

/// A quantized image as a file of shapes.
struct TracedFile {
    QByteArray bytes;
    bool keepsPixels = false; ///< Whether the shapes are exactly the pixels' squares.
    QStringList notes = {};   ///< Sentences that the user should see.
};

/// An image is beyond the limits of tracing. With fewer colours it may be within them.
class TooDetailed : public Error {
public:
    using Error::Error;
};

} // namespace lloyd
