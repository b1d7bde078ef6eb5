//! Times rivals in turn, so that a busy moment hits them all, and keeps each one's best.

use std::process::Command;
use std::time::{Duration, Instant};

const SAMPLE: Duration = Duration::from_micros(300);
const BUDGET: Duration = Duration::from_millis(60);
const LEAST_ROUNDS: usize = 7;

/// Seconds for one call of each rival.
pub fn race<const N: usize>(mut rivals: [&mut dyn FnMut(); N]) -> [f64; N] {
    let sample = |rival: &mut dyn FnMut(), calls: u32| {
        let start = Instant::now();
        for _ in 0..calls {
            rival();
        }
        start.elapsed()
    };
    let calls = rivals.each_mut().map(|rival| {
        (0..)
            .map(|power| 1 << power)
            .find(|&calls| sample(*rival, calls) >= SAMPLE)
            .expect("time passes")
    });
    let mut best = [f64::INFINITY; N];
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < LEAST_ROUNDS || start.elapsed() < BUDGET {
        for ((rival, calls), best) in rivals.iter_mut().zip(calls).zip(&mut best) {
            *best = best.min(sample(*rival, calls).as_secs_f64() / f64::from(calls));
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

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logarithms: Vec<f64> = values.into_iter().map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The wall time of a program that must succeed.
pub fn seconds_of(command: &mut Command) -> anyhow::Result<f64> {
    let start = Instant::now();
    let output = command.output()?;
    anyhow::ensure!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(start.elapsed().as_secs_f64())
}
