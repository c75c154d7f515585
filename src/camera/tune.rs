//! tmp
#![allow(unsafe_code, static_mut_refs)]
pub static mut K: [f32; 22] = [
    0.02, 0.042, 0.025, 2.2, 0.956, 0.14, 48., 1., 0., 0.068, 0.05, 0.53, 0.18, 0.025, 0.06, 0.06, 0.3, 4.,
    17., 0.5, 1.3, 0.12,
];
#[inline]
pub fn k(i: usize) -> f32 {
    unsafe { K[i] }
}
