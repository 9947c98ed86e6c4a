#pragma once

#include "app/subjects/subject.h"

namespace lloyd {

/// A table that was read from a file. Its points are the features of its preparation.
class TableSubject : public Subject {
public:
    TableSubject(DataRecipe source, Content host, const ImageForm& imageForm, std::shared_ptr<Backend> backend,
                 Pacer& pacer);

    QStringList notes() const override;
    QString description() const override;
    QString columnName(std::size_t column) const override;
    std::size_t rowNumber(std::size_t row) const override { return m_table->rowMap.inputRow(row) + 1; }
    QString pointText(std::span<const float> point, bool inFull) const override;
    bool sharesAxesWith(const Subject& other) const override {
        return sameRows(*this, other) && Subject::sharesAxesWith(other);
    }
    const Table* tableFile() const override { return m_table; }

    /// The engine's float32 values have lost digits, so the first call reads a large file again. It throws an `Error`
    /// if the file has changed.
    RowSource exactRows(Pacer& pacer) const override;

private:
    /// `exactRows`, before any scaling to length 1.
    RowSource fileRows(Pacer& pacer) const;

    const Table* m_table; ///< Owned by `content`.
    mutable std::optional<RowSource> m_fileRows;
};

/// Whether both are the same columns of one table's file, whichever of its rows are set aside.
bool sameColumns(const Subject& first, const Subject& second);

/// Writes a value of one of a table's columns in use, in its original units, with the digits that the column's range
/// calls for.
QString formatValue(const Subject& subject, std::size_t column, double value);

} // namespace lloyd
