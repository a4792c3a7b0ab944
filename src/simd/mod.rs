//! The vector types, their run-time dispatch, and the kernels on them. No other module names an instruction set.
//!
//! Every type has the same number of lanes at every level, and no kernel fuses or reorders floating-point
//! operations, so all levels compute the same bits.

mod bitboard_batch;
mod dense;
mod line_completion;
mod shape_layout;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use bitboard_batch::{BitboardBatch, IntegerBatch, LANE_COUNT, Lanes};
pub(crate) use dense::{ByteRow, compute_dot_product, multiply_matrix, rectify_sum, sum_rows};
#[cfg(feature = "training")]
pub(crate) use dense::{FloatBatch, add_scaled, quantize_row};
use fearless_simd::Level;
pub(crate) use fearless_simd::Simd;
pub(crate) use line_completion::EdgeRunMasks;
pub(crate) use shape_layout::{COMMON_CELL_COUNT, ShapeLayout};

/// The traits that provide the methods of [`IntegerBatch`] and of its comparison masks.
pub(crate) mod prelude {
    pub(crate) use fearless_simd::prelude::*;
}

/// Evaluates `$kernel` with `$simd` bound to the token of the widest instruction set of this processor.
///
/// Only inlined code is compiled for that set, so the callees of `$kernel` need `#[inline(always)]`.
#[cfg(not(target_arch = "x86_64"))]
macro_rules! dispatch_simd {
    ($simd:pat => $kernel:expr) => {
        fearless_simd::dispatch!($crate::simd::select_level(), $simd => $kernel)
    };
}

/// Each level adds about a minute to a build, so this omits SSE4.2, and AVX-512 from a debug build of the program.
#[cfg(target_arch = "x86_64")]
macro_rules! dispatch_simd {
    (@run $token:expr, $simd:pat => $kernel:expr) => {{
        let token = $token;
        let $simd = token;
        $crate::simd::Simd::vectorize(token, #[inline(always)] || $kernel)
    }};
    ($simd:pat => $kernel:expr) => {
        match $crate::simd::select_level() {
            #[cfg(any(test, not(debug_assertions)))]
            fearless_simd::Level::Avx512(avx512) => dispatch_simd!(@run avx512, $simd => $kernel),
            level if let Some(avx2) = level.as_avx2() => dispatch_simd!(@run avx2, $simd => $kernel),
            level => dispatch_simd!(@run level.as_sse2().expect("x86-64 has SSE2"), $simd => $kernel),
        }
    };
}
pub(crate) use dispatch_simd;

#[cfg(not(test))]
#[inline(always)]
pub(crate) fn select_level() -> Level {
    Level::new()
}

#[cfg(test)]
pub(crate) fn select_level() -> Level {
    tests::LEVEL.get()
}

/// Returns the name of the vector instruction set that the search uses on this processor.
pub fn detect_instruction_set() -> &'static str {
    match dispatch_simd!(simd => simd.level()) {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(_) => "AVX-512",
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) => "AVX2",
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) => "NEON",
        _ => "portable",
    }
}
