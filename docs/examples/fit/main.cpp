// Clusters six points, labels a seventh, and finds its nearest neighbour. Takes k as an argument, or uses 2.

#include <lloyd/distances.h>
#include <lloyd/kmeans.h>

#include <iostream>
#include <string>

int main(int argc, char** argv) try {
    const std::vector<double> rows{0, 0, 3, 0, 0, 3, 10, 10, 13, 10, 10, 13};
    const lloyd::DataView points{rows, 2};
    const lloyd::Device device; // The GPU if there is one. All three calls share it.
    const lloyd::Execution execution{.device = device};
    const lloyd::Result result = lloyd::fit(points, {.k = argc > 1 ? std::stoi(argv[1]) : 2, .execution = execution});
    std::cout << "inertia " << result.inertia << " on the " << device.backend() << " backend\n";

    const std::vector<double> row{12, 9};
    const lloyd::DataView newcomer{row, 2};
    const std::size_t cluster = lloyd::predict(newcomer, result.model, execution).front();
    const double* centroid = &result.model.centroids[2 * cluster];
    std::cout << "(12, 9) joins the cluster at (" << centroid[0] << ", " << centroid[1] << ")\n";
    const auto neighbors = lloyd::nearestNeighbors(newcomer, 1, {.other = points, .execution = execution});
    std::cout << "its nearest row is " << neighbors.front().row << '\n';
} catch (const lloyd::Error& error) {
    std::cerr << "Lloyd says: " << error.what() << '\n';
    return 1;
} catch (const std::exception&) {
    std::cerr << "Usage: fit [K]\n";
    return 2;
}
