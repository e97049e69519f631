find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS
  module.cpp
  analysis.cpp
  cards.cpp
  game.cpp
  rules.cpp
)
target_link_libraries(_core PRIVATE blackjack::analysis)
install(TARGETS _core LIBRARY DESTINATION libblackjack COMPONENT python)
