#pragma once

#include "app/images/indexed_image.h"
#include "compute/core/pacer.h"

#include <QByteArray>

namespace lloyd {

/// Returns an indexed PNG, animated if `image` is, at the least bit depth that holds the palette. The same image gives
/// the same bytes on any number of threads. Throws an `Error` for more than 256 colours.
QByteArray encodeIndexedPng(const IndexedImage& image, Pacer& pacer);

} // namespace lloyd
