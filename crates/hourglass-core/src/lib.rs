//! Measure any time with any hourglasses, by Bézout's identity and by state search.
