//! What a command has to say, and how that reaches the terminal.

use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstream::ColorChoice;
use anstream::adapter::strip_str;
use stridewise_core::__private::Visible;
use stridewise_reflect::{Error, Location};
use stridewise_tools::report::text::Text;

type Stdout = BufWriter<StdoutLock<'static>>;

#[derive(Default)]
pub struct Output {
    /// For standard output. Colours are removed where they are not wanted.
    pub text: String,
    /// For standard error.
    pub notes: Vec<Error>,
    /// For standard error. Any makes the exit status 1.
    pub errors: Vec<Error>,
    /// Makes the exit status 1 without an error.
    pub has_failed: bool,
}

impl Output {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref().trim_end();
        self.text.push('\n');
    }

    /// Adds `text`, after an empty line if it is not the first.
    pub fn styled(&mut self, text: &Text) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text += text.ansi();
    }

    /// Writes to standard output at once, and as it is.
    pub fn stream(&mut self, write: impl FnOnce(&mut Stdout) -> io::Result<()>) {
        let written = self.try_stream(write);
        self.report_failure(written);
    }

    /// As `stream`, for work that can fail in other ways too.
    pub fn try_stream<T, E>(
        &mut self,
        write: impl FnOnce(&mut Stdout) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let value = write(&mut out)?;
        self.report_failure(out.flush());
        Ok(value)
    }

    pub fn report_failure(&mut self, written: io::Result<()>) {
        // A reader such as `head` closes the pipe once it has enough.
        if let Err(cause) = written
            && cause.kind() != ErrorKind::BrokenPipe
        {
            self.errors.push(Error::new(format!("cannot write the output: {cause}")));
        }
    }

    pub fn print(mut self) -> ExitCode {
        let mut stdout = anstream::stdout().lock();
        // The stream would strip colours too, but with a system call for each line.
        if stdout.current_choice() == ColorChoice::Never {
            self.text = strip_str(&self.text).to_string();
        }
        let written = stdout.write_all(self.text.as_bytes()).and_then(|()| stdout.flush());
        self.report_failure(written);
        let errors = self.errors.iter().map(|error| render(Level::ERROR, error));
        let notes = self.notes.iter().map(|note| render(Level::NOTE, note));
        let messages: Vec<String> = errors.chain(notes).collect();
        // There is nowhere left to report a failure to write here.
        let _ = anstream::stderr().write_all(messages.join("\n").as_bytes());
        ExitCode::from(u8::from(self.has_failed || !self.errors.is_empty()))
    }
}

fn render(level: Level<'_>, error: &Error) -> String {
    let mut group = Group::with_title(level.primary_title(visible(error.message())));
    if let Some(Location { file, line, excerpt, highlight, .. }) = error.location() {
        let (file, line) = (Visible(file).to_string(), *line as usize);
        group = if line == 0 {
            group.element(Origin::path(file))
        } else if excerpt.is_empty() {
            group.element(Origin::path(file).line(line))
        } else {
            let escaped = |end: usize| excerpt.get(..end).map_or(0, |text| visible(text).len());
            let span = escaped(highlight.start).min(escaped(highlight.end))..escaped(highlight.end);
            let source = Snippet::source(visible(excerpt)).path(file).line_start(line);
            group.element(source.annotation(AnnotationKind::Primary.span(span)))
        };
    }
    let group = group.elements(error.help().map(|help| Level::HELP.message(visible(help))));
    Renderer::styled().render(&[group]) + "\n"
}

fn visible(text: &str) -> String {
    format!("{:#}", Visible(text))
}
