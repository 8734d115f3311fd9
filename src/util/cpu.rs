//! Using the processor's newer instructions where it has them. The results are the same either way.

/// Runs `work` compiled for AVX2 and BMI2 if the processor has them. Only code inlined into `work` is affected.
#[inline(always)]
pub fn with_simd<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has just said that it has these features.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Setting `SHEETCAST_PLAIN_CPU` makes this false, so that the two code paths can be compared.
#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    use std::arch::is_x86_feature_detected as has;
    static ANSWER: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
        has!("avx2")
            && has!("bmi1")
            && has!("bmi2")
            && has!("popcnt")
            && std::env::var_os("SHEETCAST_PLAIN_CPU").is_none()
    });
    *ANSWER
}
