#pragma once

#include "app/formats/images/image_reader.h"
#include "compute/backend/backend.h"

namespace lloyd {

struct Accent;

/// An image whose colours are on a backend, in some colour space. It owns nothing; use it on the backend's thread.
///
/// The steps from a file to a file are `readImage`, `downscaled`, `Backend::loadImage`, `choosePalette`, `finish` and
/// `encode`. `quantizeFiles` takes them all. Each gives the same bytes on either backend and any number of threads.
struct PlacedImage {
    Backend& backend;
    const LoadedImage& image;
    const Points& colors; ///< What `backend.loadImage` made of `image`.
    /// Where `image` is a pool of scattered pixels, these are the accents of the images that it was drawn from.
    const std::vector<Accent>* accents = nullptr;
};

} // namespace lloyd
