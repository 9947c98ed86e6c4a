#pragma once

#include <QImage>

namespace lloyd {

class Backend;
class Pacer;

/// Runs a scene to its end, and draws the result at `size` device pixels: the image, the distance matrix or the points.
/// Call it on the worker's thread. Throws an `Error` if the scene cannot be run.
QImage lessonPicture(const QString& path, QSize size, const std::shared_ptr<Backend>& backend, Pacer& pacer);

} // namespace lloyd
