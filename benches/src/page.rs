//! Puts figures into `docs/performance.md`, between a section's two markers.

use std::fs;

use anyhow::{Context, Result};

use crate::arrays::Case;
use crate::shapes::SEED;
use crate::small::Duel;
use crate::timer::geometric_mean;

const PAGE: &str = "docs/performance.md";

/// One kind of work, over all shapes.
pub struct Summary<'a> {
    pub work: &'a str,
    pub gigabytes_per_second: f64,
    pub encase: f64,
    pub crevice: f64,
    pub memcpy: f64,
    /// The worst shape, against the faster peer.
    worst: f64,
}

fn summary<'a>(work: &'a str, cases: &[&Case]) -> Summary<'a> {
    let mean = |value: fn(&Case) -> f64| geometric_mean(cases.iter().map(|case| value(case)));
    Summary {
        work,
        gigabytes_per_second: mean(|case| case.gigabytes_per_second),
        encase: mean(|case| case.encase),
        crevice: mean(|case| case.crevice),
        memcpy: mean(|case| case.memcpy),
        worst: cases.iter().map(|case| case.encase.min(case.crevice)).fold(f64::INFINITY, f64::min),
    }
}

pub fn summarise(cases: &[Case]) -> Vec<Summary<'_>> {
    let mut summaries: Vec<Summary<'_>> = Vec::new();
    for Case { work, .. } in cases {
        if !summaries.iter().any(|summary| summary.work == work) {
            summaries.push(summary(
                work,
                &cases.iter().filter(|case| case.work == *work).collect::<Vec<_>>(),
            ));
        }
    }
    summaries
}

pub fn array_table(summaries: &[Summary<'_>]) -> String {
    let row =
        |&Summary { work, gigabytes_per_second, encase, crevice, memcpy, worst }: &Summary<'_>| {
            format!(
                "| {work} | {gigabytes_per_second:.1} | {encase:.2}x | {crevice:.2}x | {memcpy:.2}x | {worst:.2}x |\n"
            )
        };
    "| Work | GB/s | encase | crevice | memcpy | Worst shape, faster peer |\n|---|--:|--:|--:|--:|--:|\n".to_owned()
        + &summaries.iter().map(row).collect::<String>()
}

pub fn bytes(cases: &[Case], duels: &[Duel]) -> String {
    let mut summaries = summarise(cases);
    let cached: Vec<&Case> = cases.iter().filter(|case| !case.work.contains("64 MiB")).collect();
    summaries.push(summary("**All at 8 KiB and 1 MiB**", &cached));
    if cached.len() < cases.len() {
        summaries.push(summary("**All**", &cases.iter().collect::<Vec<_>>()));
    }
    let row = |Duel { work, nanoseconds, peer, ratio }: &Duel| {
        format!("| {work} | {nanoseconds:.0} | {ratio:.2}x {peer} |\n")
    };
    let rows: String = duels.iter().map(row).collect();
    format!("{}\n| Work | ns | Faster peer |\n|---|--:|--:|\n{rows}", array_table(&summaries))
}

pub fn replace(section: &str, figures: &str) -> Result<()> {
    let figures = format!("{figures}\nSeed {SEED}; {}.\n", hardware());
    println!("{section}:\n\n{figures}");
    let page = fs::read_to_string(PAGE)
        .with_context(|| format!("cannot read {PAGE}; run from the repository's root"))?;
    let (start, end) = (format!("<!-- {section} -->\n"), format!("<!-- /{section} -->"));
    let (before, rest) =
        page.split_once(&start).with_context(|| format!("{PAGE} lacks {start}"))?;
    let (_, after) = rest.split_once(&end).with_context(|| format!("{PAGE} lacks {end}"))?;
    Ok(fs::write(PAGE, format!("{before}{start}{figures}{end}{after}"))?)
}

fn hardware() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let value =
        |key: &str| info.lines().find_map(|line| Some(line.strip_prefix(key)?.split_once(": ")?.1));
    let cpu = value("model name").unwrap_or(std::env::consts::ARCH);
    let model = value("cpu family")
        .zip(value("model\t"))
        .map(|(family, model)| format!(" (family {family}, model {model})"));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{cpu}{}, {cores} cores, {}", model.unwrap_or_default(), std::env::consts::OS)
}
