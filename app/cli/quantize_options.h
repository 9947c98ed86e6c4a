#pragma once

#include "app/cli/option.h"
#include "app/formats/images/traced_formats.h"
#include "app/quantize/settings.h"

namespace lloyd::cli {

/// What `quantize` takes beside the options of every command that clusters.
struct QuantizeOptions {
    std::vector<std::string> images;
    std::string output, paletteIn, paletteOut, masks, scene;
    std::optional<ImageFormat> format;
    std::optional<Paper> paper;
    bool paintByNumbers = false;
    bool sharedPalette = false;
    bool force = false;
    bool firstFrame = false;
    bool strengthGiven = false;
    QuantizeSettings settings;

    /// Returns the options, whose setters fill in this object.
    std::vector<Option> options();

    /// Throws a `UsageError` for options that contradict each other.
    void check() const;

    /// Returns the format to write, given the one that the output's name or `--format` asks for. Throws a `UsageError`
    /// if the options of a paint-by-numbers sheet do not suit it.
    ImageFormat withSheetOptions(const ImageFormat& named) const;
};

} // namespace lloyd::cli
