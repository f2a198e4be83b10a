// The collected heap. docs/heap.md gives its rules.

#ifndef TENURE_GC_HPP_
#define TENURE_GC_HPP_

#include "tenure/fault.hpp"
#include "tenure/gc/aligned.hpp"
#include "tenure/gc/array.hpp"
#include "tenure/gc/control.hpp"
#include "tenure/gc/heap.hpp"
#include "tenure/gc/make.hpp"
#include "tenure/gc/mobility.hpp"
#include "tenure/gc/new.hpp"
#include "tenure/gc/pin.hpp"
#include "tenure/gc/pointer.hpp"
#include "tenure/gc/ram_range.hpp"
#include "tenure/gc/run_with_heap.hpp"
#include "tenure/gc/token.hpp"
#include "tenure/gc/weak_pointer.hpp"

#endif  // TENURE_GC_HPP_
