//! The release figures as bars of throughput.

use arrays::Case;

use crate::page::Summary;

const SERIES: [(&str, &str); 4] = [
    ("stridewise", "#2563eb"),
    ("memcpy", "#9ca3af"),
    ("crevice", "#d97706"),
    ("encase", "#059669"),
];
const LEFT: f64 = 120.;
const LONGEST: f64 = 470.;
const BAR: usize = 13;
const GROUP: usize = BAR * SERIES.len() + 14;
const TOP: usize = 40;

pub fn draw(summaries: &[Summary<'_>]) -> String {
    let speeds = |summary: &Summary<'_>| {
        let rivals: [fn(&Case) -> f64; 4] =
            [|_| 1., |case| case.memcpy, |case| case.crevice, |case| case.encase];
        rivals.map(|ratio| summary.mean(|case| case.gigabytes_per_second) / summary.mean(ratio))
    };
    let fastest = summaries.iter().flat_map(speeds).fold(0., f64::max);
    let mut shapes = vec![r#"<text x="10" y="24">GB/s</text>"#.to_owned()];
    for (index, (name, colour)) in SERIES.iter().enumerate() {
        let x = LEFT + 110. * index as f64;
        shapes.push(format!(r#"<rect x="{x}" y="14" width="12" height="12" fill="{colour}"/><text x="{}" y="24">{name}</text>"#, x + 17.));
    }
    for (group, summary) in summaries.iter().enumerate() {
        let top = TOP + group * GROUP;
        shapes.push(format!(
            r#"<text x="10" y="{}">{}</text>"#,
            top + 2 * BAR + 4,
            summary.work.replace('`', "")
        ));
        for (index, (speed, (_, colour))) in speeds(summary).into_iter().zip(SERIES).enumerate() {
            let (y, width) = (top + index * BAR, speed / fastest * LONGEST);
            shapes.push(format!(
                r#"<rect x="{LEFT}" y="{y}" width="{width:.1}" height="{}" fill="{colour}"/>"#,
                BAR - 2
            ));
            shapes.push(format!(
                r#"<text x="{:.1}" y="{}" font-size="10">{speed:.0}</text>"#,
                LEFT + width + 4.,
                y + BAR - 4
            ));
        }
    }
    let height = TOP + summaries.len() * GROUP;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="630" height="{height}" font-family="sans-serif" font-size="12" fill="#111827">
<rect width="100%" height="100%" fill="#fff"/>
{}
</svg>
"##,
        shapes.join("\n")
    )
}
