//! Times rivals in turn, so that a busy moment hits them all, and keeps each one's best.

use crate::host::now;

const SAMPLE: f64 = 300e-6;
const BUDGET: f64 = 60e-3;
const LEAST_ROUNDS: usize = 7;

/// Seconds for one call of each rival.
pub fn race<const N: usize>(mut rivals: [&mut dyn FnMut(); N]) -> [f64; N] {
    let sample = |rival: &mut dyn FnMut(), calls: u32| {
        let start = now();
        for _ in 0..calls {
            rival();
        }
        now() - start
    };
    let calls = rivals.each_mut().map(|rival| {
        (0..)
            .map(|power| 1 << power)
            .find(|&calls| sample(*rival, calls) >= SAMPLE)
            .expect("time passes")
    });
    let mut best = [f64::INFINITY; N];
    let (start, mut rounds) = (now(), 0);
    while rounds < LEAST_ROUNDS || now() - start < BUDGET {
        for ((rival, calls), best) in rivals.iter_mut().zip(calls).zip(&mut best) {
            *best = best.min(sample(*rival, calls) / f64::from(calls));
        }
        rounds += 1;
    }
    best
}

/// Keeps a result from being optimised away, and a failure from being timed.
#[inline(always)]
pub fn succeed<T, E>(result: Result<T, E>) {
    assert!(std::hint::black_box(result.is_ok()));
}
