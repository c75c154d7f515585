//! tmp
#![allow(unsafe_code, static_mut_refs)]
pub static mut K: [f32; 21] = [
    0.03, 0.03, 0.04, 1.0, 1.0, 0.05, 60.0, 1.0, 0.02, 0.04, 0.03, 0.9, 0.15, 0.04, 0.15, 0.05, 0.3, 2.0,
    40., 0.5, 1.0,
];
#[inline]
pub fn k(i: usize) -> f32 {
    unsafe { K[i] }
}
