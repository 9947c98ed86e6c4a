#pragma once

#include "compute/backend/backend.h"
#include "tests/support/backends.h"

#include <QObject>
#include <lloyd/kmeans.h>

namespace lloyd::test {

using Values = std::vector<double>;

/// The base of a suite whose every test runs on each backend.
class BackendSuite : public QObject {
    Q_OBJECT

protected:
    /// `fit` on the backend of the row that is running.
    static Result fitHere(const Values& values, std::size_t columns, Options options, const Values& weights = {});

    std::unique_ptr<Points> load(const RowSource& source);

    std::unique_ptr<Backend> backend;
    Pacer pacer;

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init();
};

/// Rows scattered about `groups` centres. They are made with integer arithmetic alone, so they are the same everywhere,
/// and are multiples of 2^-10, so that they lose nothing as float32.
Values clumps(std::size_t rows, std::size_t columns, int groups, std::uint64_t seed);

/// Smooth ramps with noise on top, and so many distinct colours. With `alpha`, it has clear and translucent bands.
std::vector<Argb> noisyImage(int width, int height, bool alpha);

/// The numbers in a file of the public point sets.
Values pointFile(const QString& name);

/// A test row for each of those sets, with the `sse` and the `passes` of a run from its own centroids.
void addPointSets();

} // namespace lloyd::test
