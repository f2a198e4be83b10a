cmake_minimum_required(VERSION 3.21)
project(consumer C CXX)

include(FetchContent)
FetchContent_Declare(tenure GIT_REPOSITORY "${TENURE_URL}" GIT_TAG main)
FetchContent_MakeAvailable(tenure)

include(../firmware/firmware.cmake)
