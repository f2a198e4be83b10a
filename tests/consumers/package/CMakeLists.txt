cmake_minimum_required(VERSION 3.5)
project(consumer C CXX)

find_package(tenure 0.2 REQUIRED)

include(../firmware/firmware.cmake)
