add_executable(core_tests random_play_test.cpp)
target_link_libraries(core_tests PRIVATE blackjack::core blackjack_catch2)
target_compile_definitions(core_tests PRIVATE TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
# Compiling the core once, and not optimising it, saves far more than the run then takes.
set_target_properties(core_tests PROPERTIES UNITY_BUILD ON)
if(NOT MSVC)
  target_compile_options(core_tests PRIVATE -O0)
endif()
add_test(NAME core COMMAND core_tests)

if(BLACKJACK_ANALYSIS)
  add_subdirectory(analysis)
endif()
