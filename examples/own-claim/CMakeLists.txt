cmake_minimum_required(VERSION 3.22)
project(own_claim CXX)
find_package(tdlemma REQUIRED)

add_library(claims OBJECT claim.cpp)
target_link_libraries(claims PUBLIC tdlemma::check)

add_executable(own-claim) # verify, falsify, explain and the rest
target_link_libraries(own-claim PRIVATE claims tdlemma::cli)

add_executable(own-claim-tests) # a GoogleTest case for each claim
target_link_libraries(own-claim-tests PRIVATE claims tdlemma::gtest)

enable_testing()
add_test(NAME claims COMMAND own-claim-tests)
