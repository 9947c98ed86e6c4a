#pragma once

#include "app/render/points_picture.h"

namespace lloyd {

/// Draws the selected rows of a table alone, for a `Renderer`. A view lays this picture over a faded one of all rows.
/// It keeps the places and labels of the selected rows, so moving the camera costs nothing for the others.
class SelectionArtist {
public:
    struct Request {
        PointsArtist::Request points; ///< The request for all rows, whose colours the selected ones keep.
        RowSet selection;
        Argb ring = 0; ///< The colour of the ring that each of a few selected rows gets.

        bool overtakes(const Request& older) const { return points.overtakes(older.points); }
        bool operator==(const Request&) const = default;
    };

    explicit SelectionArtist(std::shared_ptr<const Subject> subject) : m_subject(std::move(subject)) {}

    Drawing draw(const Request& request, Pacer& pacer);

private:
    void gather(const Request& request, Pacer& pacer);
    Vec3 placeOf(std::size_t index) const;
    Argb colorOf(const Request& request, std::size_t index) const;
    Drawing drawMarkers(const Request& request, Pacer& pacer) const;
    QImage drawDensity(const Request& request, Pacer& pacer) const;

    std::shared_ptr<const Subject> m_subject;
    RowSet m_selection;
    std::vector<std::uint32_t> m_rows; ///< The selected rows that are clustered, as clustered rows.
    std::shared_ptr<const PlotSpace> m_space;
    Vec3 m_origin{};
    Buffer<std::array<float, 3>> m_offsets; ///< Each row's place less `m_origin`, which keeps the digits that matter.
    std::optional<Labelling> m_labelling;
    std::vector<std::uint16_t> m_labels;
};

} // namespace lloyd
