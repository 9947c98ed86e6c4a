#pragma once

#include "compute/core/pacer.h"

#include <QBuffer>

#include <string_view>

namespace lloyd {

/// The bytes that a format reads: a file, a pipe, or what an archive unpacks to.
class Input {
public:
    /// `device` is open and at its start. `depth` counts the archives around it.
    Input(QIODevice& device, Pacer& pacer, int depth = 0);

    /// The first bytes, enough to tell the format by.
    std::string_view start() const { return {m_start.constData(), static_cast<std::size_t>(m_start.size())}; }
    int depth() const { return m_depth; }

    /// Returns the device for reading once, from start to end.
    QIODevice& stream();

    /// Returns a device that can seek. A sequential one is first copied into memory.
    QIODevice& seekable();

    /// Returns all the bytes, copied into memory that lives as long as this object.
    std::string_view copied();

    /// Like `copied`, but maps a file into memory, for a reader that looks at only a small part of it.
    std::string_view mapped();

private:
    QIODevice* m_device;
    Pacer* m_pacer;
    int m_depth;
    QByteArray m_start;
    QBuffer m_copy;
};

} // namespace lloyd
