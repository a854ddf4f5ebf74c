//! Reflected, modular and nested Gray codes in any radix, ranked and iterated at any size.
