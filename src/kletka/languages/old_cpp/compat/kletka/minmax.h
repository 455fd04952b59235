// Macros in Windows and for Borland; as templates they leave std::min and std::max usable.
#pragma once
template <class A, class B>
__decltype(A() + B()) min(const A &a, const B &b) { return a < b ? a : b; }
template <class A, class B>
__decltype(A() + B()) max(const A &a, const B &b) { return a > b ? a : b; }
