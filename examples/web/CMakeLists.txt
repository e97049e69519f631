# From the top of the repository:
#   emcmake cmake -S examples/web -B build/web && cmake --build build/web
# Then open build/web/index.html. It needs no server.

cmake_minimum_required(VERSION 3.21)
project(blackjack_web C CXX)

set(CMAKE_BUILD_TYPE MinSizeRel)
set(BLACKJACK_ANALYSIS OFF CACHE BOOL "")
add_subdirectory(../.. blackjack)

# The module is only the library, and a target needs a source.
file(CONFIGURE OUTPUT module.cpp CONTENT "")
add_executable(blackjack ${CMAKE_CURRENT_BINARY_DIR}/module.cpp)
target_link_libraries(blackjack PRIVATE blackjack::c)

set(exports malloc free bj_last_error bj_action_parse bj_game_create_from_text bj_game_free
    bj_game_deal bj_game_act bj_game_default_bet bj_game_view_json)
list(JOIN exports ",_" exports)
target_link_options(blackjack PRIVATE --no-entry -sSINGLE_FILE -sMODULARIZE -sENVIRONMENT=web
  -sEXPORT_NAME=loadBlackjack -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576
  -sEXPORTED_FUNCTIONS=_${exports} -sEXPORTED_RUNTIME_METHODS=ccall,getValue,UTF8ToString)
configure_file(index.html index.html COPYONLY)
