#include "gui/paint/palettes.h"

namespace lloyd {
namespace {

QPalette makePalette(const QColor& window, const QColor& base, const QColor& button, const QColor& text) {
    QPalette palette(button, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, blend(base, window, 0.5F));
    palette.setColor(QPalette::Highlight, QColor(0x2a7fc1));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::PlaceholderText, blend(base, text, 0.6F));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blend(window, text, 0.4F));
    }
    return palette;
}

} // namespace

QPalette paletteOf(Appearance appearance) {
    if (appearance == Appearance::System) return {};
    return appearance == Appearance::Light ? makePalette(0xf1f2f4, 0xffffff, 0xf4f5f7, 0x1d2126)
                                           : makePalette(0x2a2d32, 0x191b1f, 0x383c43, 0xe4e6ea);
}

} // namespace lloyd
