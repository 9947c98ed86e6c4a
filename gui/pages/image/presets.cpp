#include "gui/pages/image/presets.h"

namespace lloyd {

void Preset::applyTo(RunSettings& settings, FinishSettings& finishing) const {
    finishing.dither = dither;
    if (dither != Dither::None) finishing.ditherStrength = 1;
    finishing.despeckle = despeckle;
    settings.setK(std::max(k, static_cast<int>(settings.image.locked.size())));
    settings.image.form.space = space;
    settings.image.ownColors = ownColors;
    settings.image.ditherFit = ditherFitFor(finishing);
}

bool Preset::isInUse(const RunSettings& settings, const FinishSettings& finishing) const {
    RunSettings wanted = settings;
    FinishSettings wantedFinishing = finishing;
    applyTo(wanted, wantedFinishing);
    return wanted == settings && wantedFinishing == finishing;
}

std::span<const Preset> presets() {
    static constexpr Preset all[] = {
        {.name = "Web",
         .purpose = "A small PNG that still looks like the photo.",
         .suffix = "png",
         .k = 256,
         .dither = Dither::Auto},
        {.name = "Poster",
         .purpose = "Flat shapes in eight colours, which scale to any size.",
         .suffix = "svg",
         .k = 8,
         .space = ColorSpace::Lab,
         .despeckle = 16},
        {.name = "Screen print",
         .purpose = "Four inks without specks, each with its own layer and mask.",
         .suffix = "svg",
         .k = 4,
         .space = ColorSpace::Lab,
         .despeckle = 32,
         .masks = true},
        {.name = "Pixel art",
         .purpose = "Sixteen of the image's own colours, with no blends or dithering.",
         .suffix = "png",
         .k = 16,
         .ownColors = true},
        {.name = "Paint by numbers",
         .purpose = "A sheet to print, with outlines, numbers and a key.",
         .suffix = "pdf",
         .k = 16,
         .space = ColorSpace::Lab,
         .despeckle = 32},
    };
    return all;
}

} // namespace lloyd
