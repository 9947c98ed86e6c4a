#include "app/images/image_losses.h"

#include "app/io/number_text.h"

namespace lloyd {
namespace {

struct LossWords {
    Loss loss;
    const char* name;
    const char* phrase;
};

constexpr LossWords lossWords[] = {
    {Loss::Frames, "frames", "the other frames"},
    {Loss::Pages, "pages", "the file's other images"},
    {Loss::Channels, "channels", "the extra channels"},
    {Loss::Bits, "bits", "the rounding to 8 bits"},
    {Loss::Gamut, "gamut", "the conversion of its colours"},
    {Loss::Profile, "profile", "the unusable colour profile"},
    {Loss::ToneMapping, "tone_mapping", "the tone mapping"},
    {Loss::Stretching, "stretching", "the stretching"},
    {Loss::Clipping, "clipping", "the samples out of range"},
    {Loss::Alpha, "alpha", "the alphas made clear or opaque"},
    {Loss::Tracing, "tracing", "the tracing"},
    {Loss::Downscaling, "downscaling", "the downscaling"},
    {Loss::Resolution, "resolution", "the print resolution"},
    {Loss::Timing, "timing", "the timing"},
};

QStringList wordsFor(Losses losses, const char* LossWords::* kind) {
    QStringList list;
    for (const LossWords& words : lossWords)
        if (losses.testFlag(words.loss)) list << words.*kind;
    return list;
}

} // namespace

QStringList lossNames(Losses losses) {
    return wordsFor(losses, &LossWords::name);
}

QString exactButFor(Losses losses) {
    return "exact but for " + inWords(wordsFor(losses, &LossWords::phrase), "and");
}

} // namespace lloyd
