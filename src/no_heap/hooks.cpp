// For a build from bare sources, in which this folder must be the whole component. CMake links
// the object that it shares with tenure::no_unwind instead.

#include "../no_unwind/hooks.cpp"  // NOLINT(bugprone-suspicious-include)
