target_sources(lloyd_app PRIVATE chrome_trace.cpp outcome_json.cpp)
