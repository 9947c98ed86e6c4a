#pragma once

#include "compute/data/dataset.h"

#include <array>
#include <initializer_list>
#include <memory>
#include <vector>

namespace lloyd::test {

/// Data that tries the margins of a path that leaves distances out: ties, near ties, outliers and more.
struct HardCase {
    std::shared_ptr<const Dataset> dataset;
    std::vector<double> start;
    int k;
    int kind;
};

/// A test row for each kind of data in each shape of rows, columns and clusters.
void addHardCases(std::initializer_list<std::array<int, 3>> shapes);

/// That of the row that is running.
HardCase currentHardCase();

} // namespace lloyd::test
