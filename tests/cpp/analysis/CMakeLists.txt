add_executable(analysis_tests enumeration.cpp analyzer_test.cpp advice_test.cpp
               chart_csv_test.cpp side_bet_test.cpp simulator_test.cpp)
target_link_libraries(analysis_tests PRIVATE blackjack_catch2 blackjack::analysis)
add_test(NAME analysis_tests COMMAND analysis_tests)

add_executable(same_simulation ../../consumers/same_simulation.cpp)
target_link_libraries(same_simulation PRIVATE blackjack::analysis)
add_test(NAME same_simulation COMMAND same_simulation)
