#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace lloyd {

/// A NumPy array seen as rows and columns, as `reshape(len(a), -1)` gives them. It refers to the file's bytes.
class NpyArray {
public:
    /// `bytes` may be only the start of a file of `fileSize` bytes, if no values are then read. Throws a `TableError`.
    NpyArray(std::string_view bytes, std::size_t fileSize);

    std::size_t rows() const { return m_rows; }
    std::size_t columns() const { return m_columns; }
    bool holdsFloats() const;

    /// Whether the file goes on after the array.
    bool isFollowed() const { return m_followed; }

    /// Converts these columns of `count` rows from `first` on, row-major.
    void read(std::size_t first, std::size_t count, std::span<const std::size_t> columns, double* out) const;

    /// A value in the fewest digits that read back as the same value of the array's type.
    std::string text(std::size_t row, std::size_t column) const;

    struct Type;
    /// Where the values are. Steps are in values.
    struct Storage {
        std::string_view values;
        bool swapped = false;
        std::size_t rowStep = 0;
        std::shared_ptr<const std::size_t[]> columnOffsets = {}; ///< Each column's offset in the first row.
    };

private:
    const Type* m_type;
    Storage m_storage;
    std::size_t m_rows, m_columns;
    bool m_followed;
};

} // namespace lloyd
