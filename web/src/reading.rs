//! Reads the page's files, and picks the block to show.

use std::borrow::Cow;
use std::path::Path;

use stridewise_core::layout::Language;
use stridewise_reflect::{Error, Reader, Shader};
use stridewise_tools::report::{View, snippet};

use crate::request::{Options, Request, Store, language_named, rules_named};

pub struct Reading {
    /// The shader under each variant of `stridewise.toml`.
    pub variants: Result<Vec<Shader>, Error>,
    /// That of the text, which SPIR-V has none of.
    pub language: Language,
    /// The name that the reader was given, which says the language.
    pub name: String,
    /// The lines that were put above bare members.
    pub added_lines: u32,
    is_snippet: bool,
}

impl Reading {
    pub fn new(request: &Request, store: &Store) -> Self {
        let Options { main, language, .. } = &request.options;
        let bytes = request.files(store).find(|(name, _)| name == main).map_or(&[][..], |it| it.1);
        let extension = Path::new(main).extension().map(|it| it.to_ascii_lowercase());
        let is_named_wgsl = extension.as_ref().is_some_and(|it| it == "wgsl" || it == "wesl");
        // What is typed has no extension.
        let language = match (language_named(language), &extension) {
            (Some(language), _) => language,
            (None, None) => snippet::language(&String::from_utf8_lossy(bytes)),
            (None, Some(_)) if is_named_wgsl => Language::Wgsl,
            (None, Some(_)) => Language::Glsl,
        };
        let name = match (language == Language::Wgsl, is_named_wgsl) {
            (true, false) => format!("{main}.wgsl"),
            (false, true) => format!("{main}.glsl"),
            _ => main.clone(),
        };
        let whole = match (&extension, language) {
            (Some(_), _) => bytes.into(),
            (None, Language::Wgsl) => snippet::wgsl(bytes),
            (None, _) => snippet::glsl(bytes),
        };
        let shader = reader(request, store).and_then(|reader| reader.read_bytes(&name, &whole));
        let is_snippet = matches!(whole, Cow::Owned(_));
        let first_line = |text: &[u8]| text.split(|&byte| byte == b'\n').next().map(<[u8]>::to_vec);
        let has_moved = |text| first_line(text).is_some_and(|line| line.contains(&b'#'));
        Self {
            variants: shader.and_then(|shader| shader.variants()),
            language,
            name,
            added_lines: u32::from(is_snippet && has_moved(bytes) && !has_moved(&whole)),
            is_snippet,
        }
    }

    /// Each block, or its refusal. Loose structs count too where they are likely what was meant.
    pub fn views(&self) -> Vec<Result<View<'_>, Error>> {
        let Ok(variants) = &self.variants else { return Vec::new() };
        let (mut views, shader) = (View::all(variants, None), &variants[0]);
        if (self.is_snippet || views.is_empty()) && !shader.is_header() {
            views.extend(shader.structs().flatten().map(|block| Ok(View::new(shader, block))));
        }
        views
    }

    /// The block with the name that is asked for, or else the one in its place, as after renaming.
    pub fn choose(&self, views: &[View<'_>], options: &Options) -> Option<usize> {
        let Options { block, block_index, .. } = options;
        let namesakes = (0..views.len()).filter(|&index| views[index].title() == *block);
        let mut refused = self.variants.iter().flatten().flat_map(Shader::refused);
        namesakes.min_by_key(|index| index.abs_diff(*block_index)).or_else(|| {
            // Half a word refuses a block for a moment, and the page should not jump to another.
            let is_refused = !block.is_empty()
                && refused.any(|it| it.name == block || it.variable == Some(block));
            views.len().checked_sub(1).filter(|_| !is_refused).map(|last| last.min(*block_index))
        })
    }

    /// The block that the page shows, under the rules that it is shown with.
    pub fn view(&self, request: &Request) -> Option<View<'_>> {
        let mut views: Vec<_> = self.views().into_iter().flatten().collect();
        let view = views.swap_remove(self.choose(&views, &request.options)?);
        match rules_named(&request.options.rules) {
            Some(rules) => view.under(rules).ok(),
            None => Some(view),
        }
    }
}

fn reader(request: &Request, store: &Store) -> Result<Reader, Error> {
    let Options { defines, includes, target, compiled_from, .. } = &request.options;
    let mut reader = Reader::new().without_disk();
    for (name, bytes) in request.files(store) {
        reader = reader.file(name, bytes);
    }
    reader = includes.split(',').map(str::trim).chain([""]).fold(reader, Reader::include);
    for define in defines.split_whitespace() {
        let define = define.trim_start_matches("-D").trim_end_matches(',');
        let (name, value) = define.split_once('=').unwrap_or((define, ""));
        if !name.is_empty() {
            reader = reader.define(name, value);
        }
    }
    if let Some(language) = language_named(compiled_from) {
        reader = reader.language(language);
    }
    Ok(if target.is_empty() { reader } else { reader.target(target.parse()?) })
}
