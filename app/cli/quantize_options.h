#pragma once

#include "app/cli/option.h"
#include "app/formats/images/image_format.h"
#include "app/quantize/settings.h"

namespace lloyd::cli {

/// What `quantize` takes beside the options of every command that clusters.
struct QuantizeOptions {
    std::vector<std::string> images;
    std::string output, paletteIn, paletteOut, masks, scene;
    std::optional<ImageFormat> format;
    bool sharedPalette = false;
    bool force = false;
    bool strengthGiven = false;
    QuantizeSettings settings;

    /// Returns the options, whose setters fill in this object.
    std::vector<Option> options();

    /// Throws a `UsageError` for options that contradict each other.
    void check() const;
};

} // namespace lloyd::cli
