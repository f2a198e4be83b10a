extern "C" {

// An installed library forces this object into the link by asking for this name.
[[gnu::used]] void tenure_no_unwind_anchor() {}

// Brings in catch.cpp also where only the C++ library, which is searched later, has a `catch`.
// Nothing calls this.
void __cxa_end_catch();
[[gnu::used]] void tenure_no_unwind_wants_catch() { __cxa_end_catch(); }

}  // extern "C"
