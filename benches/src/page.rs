//! Puts figures into `docs/performance.md`, between a section's two markers.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use arrays::{Case, SEEDS};

use crate::measure::{geometric_mean, output_of};
use crate::small::Duel;

const PAGE: &str = "docs/performance.md";

/// One kind of work, over all shapes.
pub struct Summary<'a> {
    pub work: &'a str,
    cases: Vec<&'a Case>,
}

impl Summary<'_> {
    pub fn mean(&self, value: fn(&Case) -> f64) -> f64 {
        geometric_mean(self.cases.iter().copied().map(value))
    }

    /// The mean of all shapes, and those of the lowest and the highest seed.
    fn with_range(&self, value: fn(&Case) -> f64) -> String {
        let of_seed = |&seed: &u64| {
            geometric_mean(self.cases.iter().copied().filter(|case| case.seed == seed).map(value))
        };
        let means = SEEDS.iter().map(of_seed);
        let (low, high) = (means.clone().fold(f64::INFINITY, f64::min), means.fold(0., f64::max));
        format!("{:.2}x ({low:.2} to {high:.2})", self.mean(value))
    }

    fn row(&self) -> String {
        let leads = self.cases.iter().map(|case| case.encase.min(case.crevice));
        format!(
            "| {} | {:.1} | {} | {} | {:.2}x | {:.2}x |\n",
            self.work,
            self.mean(|case| case.gigabytes_per_second),
            self.with_range(|case| case.encase),
            self.with_range(|case| case.crevice),
            self.mean(|case| case.memcpy),
            leads.fold(f64::INFINITY, f64::min),
        )
    }
}

/// A summary for each kind of work.
pub fn summarise(cases: &[Case]) -> Vec<Summary<'_>> {
    let mut summaries: Vec<Summary<'_>> = Vec::new();
    for case in cases {
        match summaries.iter_mut().find(|summary| summary.work == case.work) {
            Some(summary) => summary.cases.push(case),
            None => summaries.push(Summary { work: &case.work, cases: vec![case] }),
        }
    }
    summaries
}

/// One summary of all the work that fits in the caches.
pub fn cached<'a>(work: &'a str, cases: &'a [Case]) -> Summary<'a> {
    Summary { work, cases: cases.iter().filter(|case| !case.work.contains("64 MiB")).collect() }
}

pub fn array_table(summaries: &[Summary<'_>]) -> String {
    "| Work | GB/s | encase | crevice | memcpy | Worst shape |\n|---|--:|--:|--:|--:|--:|\n"
        .to_owned()
        + &summaries.iter().map(Summary::row).collect::<String>()
}

pub fn bytes(cases: &[Case], duels: &[Duel]) -> String {
    let mut summaries = summarise(cases);
    summaries.push(cached("**All at 8 KiB and 1 MiB**", cases));
    let row = |Duel { work, nanoseconds, peer, ratio }: &Duel| {
        format!("| {work} | {nanoseconds:.0} | {ratio:.2}x {peer} |\n")
    };
    let rows: String = duels.iter().map(row).collect();
    format!("{}\n| Work | ns | Faster peer |\n|---|--:|--:|\n{rows}", array_table(&summaries))
}

pub fn replace(section: &str, figures: &str) -> Result<()> {
    let figures = format!("{figures}\nMeasured on {}.\n", hardware());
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
    let rust = output_of(Command::new("rustc").arg("--version")).unwrap_or_default();
    let (model, rust) = (model.unwrap_or_default(), rust.split(' ').nth(1).unwrap_or("unknown"));
    format!("{cpu}{model}, {cores} cores, {}, Rust {rust}", std::env::consts::OS)
}
