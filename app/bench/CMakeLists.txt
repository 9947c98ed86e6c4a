target_sources(lloyd_app PRIVATE bench_rows.cpp inputs.cpp kmeans_measurement.cpp measurement.cpp photo.cpp)
