//! The map of the bytes, as a picture. It brings its own background, so it reads on any page.

use unicode_width::UnicodeWidthStr;

use super::map::{MapCell, MapRow, ROW};
use super::view::View;
use super::words::shorten;

const MARGIN: u64 = 24;
const BYTE_WIDTH: u64 = 36;
const ROW_HEIGHT: u64 = 40;
const LINE_HEIGHT: u64 = 22;
/// At the picture's font size, in the widest common monospace font.
const CHARACTER_WIDTH: u64 = 8;

const INK: &str = "#1f2328";
const FAINT: &str = "#656d76";
/// Fill and outline.
const PALETTE: [(&str, &str); 6] = [
    ("#cfe5ff", "#5b9bea"),
    ("#ffe7ad", "#dba42e"),
    ("#c9eecf", "#55b16c"),
    ("#ffd5d2", "#e8817a"),
    ("#e6d8fb", "#a382e0"),
    ("#c4ecec", "#46aeb0"),
];

/// What `stridewise show --svg` prints: the map and the facts of each view, one below the other.
pub fn svg(views: &[View<'_>]) -> String {
    let mut canvas = Canvas { shapes: String::new(), right: 0, y: 0 };
    views.iter().for_each(|view| canvas.block(view));
    let (width, height) = (canvas.right + MARGIN, canvas.y + MARGIN);
    let titles: Vec<_> = views.iter().map(View::title).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13">
<title>The bytes of {titles}</title>
<defs><pattern id="padding" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="2" height="7" fill="#e4e8ec"/></pattern></defs>
<rect x="0.5" y="0.5" width="{frame_width}" height="{frame_height}" rx="8" fill="#ffffff" stroke="#d0d7de"/>
{shapes}</svg>
"##,
        titles = escape(&titles.join(", ")),
        frame_width = width - 1,
        frame_height = height - 1,
        shapes = canvas.shapes,
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn width_of(text: &str) -> u64 {
    text.width() as u64 * CHARACTER_WIDTH
}

struct Canvas {
    shapes: String,
    /// The right edge of all that is drawn.
    right: u64,
    /// Where the next thing goes.
    y: u64,
}

impl Canvas {
    fn text(&mut self, x: u64, y: u64, colour: &str, attributes: &str, text: &str) {
        self.right = self.right.max(x + width_of(text));
        let text = escape(text);
        self.shapes +=
            &format!("<text x=\"{x}\" y=\"{y}\" fill=\"{colour}\"{attributes}>{text}</text>\n");
    }

    fn block(&mut self, view: &View<'_>) {
        let title = view.title();
        self.y += MARGIN + 14;
        self.text(MARGIN, self.y, INK, r#" font-size="18" font-weight="bold""#, &title);
        self.right = self.right.max(MARGIN + width_of(&title) * 18 / 13);
        self.y += LINE_HEIGHT;
        self.text(MARGIN, self.y, FAINT, "", &view.details().join(" · "));

        let rows = view.map();
        let offsets = rows.iter().filter_map(|row| match row {
            MapRow::Bytes { offset, .. } => Some(width_of(&offset.to_string())),
            MapRow::Skipped(_) => None,
        });
        let left = MARGIN + offsets.max().unwrap_or(0) + 12;
        self.y += LINE_HEIGHT + 10;
        for byte in (0..ROW).step_by(4) {
            let x = left + byte * BYTE_WIDTH + 2;
            self.text(x, self.y, FAINT, r#" font-size="11""#, &format!("+{byte}"));
        }
        self.y += 6;
        rows.iter().for_each(|row| self.row(left, row));

        self.y += 8;
        for (label, fact) in view.facts() {
            self.y += LINE_HEIGHT;
            self.text(MARGIN, self.y, FAINT, "", label);
            self.text(MARGIN + width_of("padding  "), self.y, INK, "", &fact);
        }
    }

    fn row(&mut self, left: u64, row: &MapRow<'_>) {
        let right = left + ROW * BYTE_WIDTH;
        self.right = self.right.max(right);
        match row {
            MapRow::Bytes { offset, cells, remark } => {
                let baseline = self.y + ROW_HEIGHT / 2 + 4;
                self.text(left - 10, baseline, FAINT, r#" text-anchor="end""#, &offset.to_string());
                cells.iter().for_each(|cell| self.cell(left, baseline, cell));
                if !remark.is_empty() {
                    self.text(right + 12, baseline, FAINT, "", remark);
                }
                self.y += ROW_HEIGHT;
            }
            MapRow::Skipped(what) => {
                self.text(left + 12, self.y + 19, FAINT, "", &format!("… {what}"));
                self.y += 30;
            }
        }
    }

    fn cell(&mut self, left: u64, baseline: u64, cell: &MapCell<'_>) {
        let bytes = cell.bytes.end - cell.bytes.start;
        let (x, width) = (left + cell.bytes.start * BYTE_WIDTH + 2, bytes * BYTE_WIDTH - 4);
        let (fill, outline) = match &cell.value {
            Some(value) => PALETTE[value.colour % PALETTE.len()],
            None => ("url(#padding)", "#d0d7de"),
        };
        let (y, height) = (self.y + 2, ROW_HEIGHT - 4);
        self.shapes += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"5\" \
             fill=\"{fill}\" stroke=\"{outline}\"/>\n"
        );

        let inset = if bytes > 2 { 10 } else { 4 };
        let room = width - 2 * inset;
        let Some(value) = &cell.value else {
            let labels = [format!("{bytes} bytes of padding"), "padding".to_owned()];
            if let Some(label) = labels.iter().find(|label| width_of(label) <= room) {
                self.text(x + inset, baseline, FAINT, "", label);
            }
            return;
        };
        let name = shorten(&value.label, (room / CHARACTER_WIDTH) as usize);
        self.text(x + inset, baseline, INK, r#" font-weight="bold""#, &name);
        let used = width_of(&name) + CHARACTER_WIDTH;
        if used + width_of(&value.type_name) <= room {
            self.text(x + inset + used, baseline, "#4b535c", "", &value.type_name);
        }
    }
}
