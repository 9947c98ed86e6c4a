#pragma once

#include "app/io/json_field.h"
#include "app/runs/run.h"

#include <QJsonObject>

// A scene's "image" section, with the settings that only an image has, and the "reading" of its data.

namespace lloyd {

QJsonObject imageSectionOf(const Setup& setup);
void readImageSection(const JsonField& json, Setup& setup);

/// `reading` must leave no decision open.
QJsonObject imageReadingToJson(const ImageReading& reading);
ImageReading imageReadingFrom(const JsonField& json);

} // namespace lloyd
