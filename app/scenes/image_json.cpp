#include "app/scenes/image_json.h"

#include "app/io/color_text.h"
#include "app/quantize/setting_names.h"

namespace lloyd {
namespace {

constexpr qint64 mostPixels = 1'000'000'000;

Argb colorFrom(const JsonField& json) {
    const std::optional<Argb> color = parseHexColor(json.text());
    json.require(color.has_value(), "a colour such as #rrggbb");
    return color.value_or(0);
}

QJsonArray pairsToJson(const std::map<Argb, Argb>& pairs) {
    QJsonArray list;
    for (const auto& [from, to] : pairs) list.append(QJsonObject{{"from", hexOf(from)}, {"to", hexOf(to)}});
    return list;
}

std::map<Argb, Argb> pairsFrom(const JsonField& json) {
    std::map<Argb, Argb> pairs;
    for (const JsonField& pair : json.items()) pairs[colorFrom(pair["from"])] = colorFrom(pair["to"]);
    return pairs;
}

} // namespace

QJsonObject imageSectionOf(const Setup& setup) {
    const ImageSettings& image = setup.settings.image;
    const FinishSettings finishing = setup.finishing.value_or(FinishSettings());
    QJsonArray locked;
    for (const Argb color : image.locked) locked.append(hexOf(color));
    QJsonObject json{{"space", spaceNames()[static_cast<int>(image.form.space)]},
                     {"search", image.automaticEffort},
                     {"nudge", image.nudges},
                     {"lock", locked},
                     {"dither", ditherNames()[static_cast<int>(finishing.dither)]},
                     {"dither_strength", finishing.ditherStrength},
                     {"despeckle", finishing.despeckle},
                     {"recolor", pairsToJson(finishing.recolored)}};
    if (image.keepsAccents) json["accents"] = true;
    if (image.ownColors) json["own_colors"] = true;
    if (image.form.srgb) json["srgb"] = true;
    if (image.form.matte) json["matte"] = hexOf(*image.form.matte);
    if (!finishing.merged.empty()) json["merge"] = pairsToJson(finishing.merged);
    if (const QSize box = image.form.fitWithin; !box.isEmpty())
        json["resize"] = QJsonObject{{"width", box.width()}, {"height", box.height()}};
    return json;
}

void readImageSection(const JsonField& json, Setup& setup) {
    const auto pixels = [](const JsonField& field, qint64 least) {
        return static_cast<int>(field.whole(least, mostPixels));
    };
    ImageSettings& image = setup.settings.image;
    image.form.space = static_cast<ColorSpace>(json["space"].choice(spaceNames()));
    if (const JsonField box = json["resize"]; box.present())
        image.form.fitWithin = {pixels(box["width"], 1), pixels(box["height"], 1)};
    image.form.srgb = json["srgb"].present() && json["srgb"].flag();
    image.automaticEffort = json["search"].flag();
    image.nudges = json["nudge"].flag();
    image.keepsAccents = json["accents"].present() && json["accents"].flag();
    image.ownColors = json["own_colors"].present() && json["own_colors"].flag();
    if (const JsonField matte = json["matte"]; matte.present()) {
        image.form.matte = colorFrom(matte);
        matte.require(image.form.matte >= 0xff000000, "an opaque colour");
    }
    for (const JsonField& color : json["lock"].items()) image.locked.push_back(colorFrom(color));

    FinishSettings& finishing = setup.finishing.emplace();
    finishing.dither = static_cast<Dither>(json["dither"].choice(ditherNames()));
    finishing.ditherStrength = json["dither_strength"].number(0, 1);
    image.ditherFit = ditherFitFor(finishing);
    finishing.despeckle = pixels(json["despeckle"], 0);
    finishing.recolored = pairsFrom(json["recolor"]);
    finishing.merged = pairsFrom(json["merge"]);
}

QJsonObject imageReadingToJson(const ImageReading& reading) {
    if (!reading.range || !reading.peak || !reading.alpha)
        throw std::logic_error("A scene needs every decision about its image.");
    return {{"color_tags", reading.colorTags},     {"skip_preview", reading.skipsPreview},
            {"black", reading.range->black},       {"white", reading.range->white},
            {"full_alpha", reading.range->opaque}, {"peak", *reading.peak},
            {"clear_to", reading.alpha->clear},    {"opaque_from", reading.alpha->opaque},
            {"cut_out", reading.alpha->cutOut},    {"keep_gamut", reading.keepsGamut == true},
            {"all_frames", reading.allFrames}};
}

ImageReading imageReadingFrom(const JsonField& json) {
    const SampleRange range{json["black"].number(), json["white"].number(), json["full_alpha"].number(0)};
    json["white"].require(range.white > range.black, "greater than black");
    json["full_alpha"].require(range.opaque > 0, "greater than 0");
    return {json["color_tags"].flag(),
            json["skip_preview"].flag(),
            range,
            json["peak"].number(1, 50),
            AlphaReading{static_cast<int>(json["clear_to"].whole(0, 127)),
                         static_cast<int>(json["opaque_from"].whole(128, 255)), json["cut_out"].flag()},
            json["keep_gamut"].present() && json["keep_gamut"].flag(),
            json["all_frames"].present() && json["all_frames"].flag()};
}

} // namespace lloyd
