#pragma once

#include "app/tables/scaling.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The decisions that take a file's columns to the numbers that are clustered. They are guessed once, when a file is
// opened. The user sees them, a scene stores them, and `predict` applies them to other files.
//
// A value passes three stages: the user's units; a *feature*, which is that value after any logarithm or encoding; and
// the feature after `Scaling`, which is what the engine gets.

namespace lloyd {

/// What a column is for. Only measures are clustered unasked.
enum class Role { Measure, Category, Date, Identifier, Label, Ignored };

inline constexpr std::array<std::string_view, 6> roleNames{"measure",    "category", "date",
                                                           "identifier", "label",    "ignored"};

struct ColumnRole {
    Role role = Role::Measure;
    std::string reason = {}; ///< A few words, such as "row numbers".

    bool operator==(const ColumnRole&) const = default;
};

/// How the cells of one clustered column become features.
struct Coding {
    enum class Form {
        Number,
        Boolean,  ///< True is 1, and false is 0.
        Time,     ///< A date or a time of day in text, as seconds since 1970.
        Levels,   ///< A category: a feature for each of `levels`, which is 1 in the rows that have it and otherwise 0.
        Latitude, ///< With a longitude, a place on Earth: see `MapOrigin`.
        Longitude,
    };

    std::size_t column = 0; ///< An index into `Table::columns`.
    Form form = Form::Number;
    /// If above 0, the feature is sign(x) log(1 + |x| / logScale): a logarithm that also takes 0 and negative values.
    double logScale = 0;
    std::vector<double> fillValues = {}; ///< Numbers such as -9999 that stand for a gap.
    double low = 0, high = 0;            ///< The range of the values that are not gaps.
    double gapValue = 0;                 ///< Replaces a gap: the median, or the index of the commonest level.
    std::vector<std::string> levels = {};
    bool dayFirst = false; ///< Whether 01/02/2024 is in February.

    bool isPlace() const { return form == Form::Latitude || form == Form::Longitude; }
    bool operator==(const Coding&) const = default;
};

/// The centre of a table's places, in degrees.
struct MapOrigin {
    double latitude = 0, longitude = 0;
    /// If true, the features are metres north, east and up from the origin, and distances are chords through the globe.
    /// If false, the region is small enough for them to be degrees, which `Scaling` converts to metres.
    bool globe = false;

    bool operator==(const MapOrigin&) const = default;
};

/// One column of the table that the engine clusters.
struct Feature {
    std::size_t coding = 0; ///< An index into `Preparation::codings`.
    std::size_t level = 0;  ///< For a category.

    bool operator==(const Feature&) const = default;
};

struct Preparation {
    enum class Unit { Own, ZScores, Metres };

    std::vector<ColumnRole> roles = {}; ///< One for each column of the file. Empty if made for another file.
    std::vector<Coding> codings = {};
    bool findsFillValues = false; ///< Whether to look for fill values in other files too.
    /// Whether a row with at least half of its cells is clustered. If false, a row needs all of its cells.
    bool fillsGaps = false;
    std::optional<MapOrigin> origin = {};
    Unit unit = Unit::Own;
    Scaling scaling = {}; ///< Has an entry for each feature, or is empty.

    bool onGlobe() const { return origin && origin->globe; }

    /// Lists the features in the codings' order. On a globe the height comes last, as a second feature of the latitude.
    std::vector<Feature> features() const;

    /// Returns a preparation that clusters these columns unchanged.
    static Preparation plain(const std::vector<std::size_t>& columns);

    bool operator==(const Preparation&) const = default;
};

} // namespace lloyd
