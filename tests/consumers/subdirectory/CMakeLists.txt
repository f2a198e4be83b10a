# As old as vendors' project files often are: Tenure must not depend on the consumer's policies.
cmake_minimum_required(VERSION 3.5)
project(consumer C CXX)

add_subdirectory("${TENURE_SOURCE}" tenure)

include(../firmware/firmware.cmake)
