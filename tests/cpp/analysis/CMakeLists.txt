add_executable(analysis_tests enumeration.cpp analyzer_test.cpp advice_test.cpp
               simulator_test.cpp)
target_link_libraries(analysis_tests PRIVATE blackjack_catch2 blackjack::analysis)
add_test(NAME analysis_tests COMMAND analysis_tests)
