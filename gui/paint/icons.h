#pragma once

#include <QIcon>

namespace lloyd {

enum class Glyph { First, Back, Play, Pause, Forward, Last, Close, Move, Add, Remove, Brush, Eraser, Undo, Redo };

/// An icon that is sharp at any scale and takes the text colour of the application's palette.
QIcon iconOf(Glyph glyph);

} // namespace lloyd
