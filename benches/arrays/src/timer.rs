//! Times rivals in turn, so that a busy moment hits them all, and gives each one's median.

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
    let mut times = [const { Vec::new() }; N];
    let start = now();
    while times[0].len() < LEAST_ROUNDS || now() - start < BUDGET {
        for ((rival, calls), times) in rivals.iter_mut().zip(calls).zip(&mut times) {
            times.push(sample(*rival, calls) / f64::from(calls));
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

/// Keeps a result from being optimised away, and a failure from being timed.
#[inline(always)]
pub fn succeed<T, E>(result: Result<T, E>) {
    assert!(std::hint::black_box(result.is_ok()));
}
