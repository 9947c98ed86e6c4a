target_sources(lloyd_app PRIVATE bench_rows.cpp measurement.cpp photo.cpp)
