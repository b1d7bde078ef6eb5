//! Times programs, and sums up samples.

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logarithms: Vec<f64> = values.into_iter().map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// What a program prints. It must succeed.
pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The wall time of a program.
pub fn seconds_of(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    output_of(command)?;
    Ok(start.elapsed().as_secs_f64())
}

/// The CPU time of a program and of all that it starts, as Linux counts it.
pub fn cpu_seconds_of(command: &mut Command) -> Result<f64> {
    const TICKS_A_SECOND: f64 = 100.;
    let ticks = || -> Result<f64> {
        let stat = std::fs::read_to_string("/proc/self/stat")?;
        let (_, numbers) = stat.rsplit_once(") ").context("/proc/self/stat has no name")?;
        // These are `cutime` and `cstime`.
        numbers.split(' ').skip(13).take(2).map(|ticks| Ok(ticks.parse::<f64>()?)).sum()
    };
    let before = ticks()?;
    output_of(command)?;
    Ok((ticks()? - before) / TICKS_A_SECOND)
}

/// The median of some runs.
pub fn median_of(runs: usize, time: impl FnMut(usize) -> Result<f64>) -> Result<f64> {
    Ok(median((0..runs).map(time).collect::<Result<_>>()?))
}

/// The median of each rival. They take turns, so that a busy minute hits them all.
pub fn medians_in_turn<T, const N: usize>(
    rivals: &[T; N],
    rounds: usize,
    time: impl Fn(&T, usize) -> Result<f64>,
) -> Result<[f64; N]> {
    let mut samples = [const { Vec::new() }; N];
    for round in 0..rounds {
        for (rival, samples) in rivals.iter().zip(&mut samples) {
            samples.push(time(rival, round)?);
        }
    }
    Ok(samples.map(median))
}

/// The median time of five calls.
pub fn in_process<T, E: Into<anyhow::Error>>(work: impl Fn() -> Result<T, E>) -> Result<f64> {
    median_of(5, |_| {
        let start = Instant::now();
        work().map_err(Into::into)?;
        Ok(start.elapsed().as_secs_f64())
    })
}
