#pragma once

#include "app/images/resolution.h"
#include "compute/core/labels.h"
#include "compute/core/pacer.h"
#include "compute/core/pixels.h"

#include <QByteArray>
#include <QSize>

namespace lloyd {

/// An indexed PNG of `palette[labels]` at the least bit depth that holds the palette. The same input gives the same
/// bytes on any number of threads. Throws an `Error` for more than 256 colours.
QByteArray encodeIndexedPng(QSize size, const Labels& labels, std::span<const Argb> palette, Pacer& pacer,
                            std::optional<Resolution> resolution = {});

} // namespace lloyd
