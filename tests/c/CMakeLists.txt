function(add_c_program name source)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_link_libraries(${name} PRIVATE blackjack::c)
endfunction()

file(STRINGS ${PROJECT_SOURCE_DIR}/tests/data/fingerprint.txt fingerprint)
add_c_program(c_fingerprint fingerprint.c)
add_test(NAME c_fingerprint COMMAND c_fingerprint ${fingerprint})

add_c_program(c_example ${PROJECT_SOURCE_DIR}/examples/c/play.c)
