//! Finds the inputs that each field of a vertex struct feeds.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use stridewise_core::compare::{is_padding_name, is_same_name};
use stridewise_core::layout::Language;
use stridewise_reflect::__private::{choices, nearest};
use stridewise_reflect::{Inputs, Shader, StageInput, Target};
use syn::{Error, LitStr, Result};

use super::options::{Field, Options};

/// As the core's `Locations`.
pub enum Locations {
    Named(Vec<u32>, String),
    From(u32),
    Next,
}

/// One entry point of one variant of one shader.
struct Reading<'a> {
    shader: &'a Shader,
    entry: &'a str,
    inputs: &'a [StageInput<'a>],
    /// The parameter that has inputs for the most fields.
    parameter: &'a str,
    /// Whether it has one for every field, and no other parameter has.
    is_certain: bool,
}

pub struct Readings<'a>(Vec<Reading<'a>>);

impl<'a> Readings<'a> {
    pub fn new(
        shaders: &'a [(Shader, Span)],
        options: &Options,
        fields: &[Field<'_>],
    ) -> Result<Self> {
        let (mut all, mut absent) = (Vec::new(), Vec::new());
        let mut entries: Vec<Option<&LitStr>> = options.entries.iter().map(Some).collect();
        entries.extend(entries.is_empty().then_some(None));
        for entry in entries {
            let (name, before) = (entry.map(LitStr::value), all.len());
            for (shader, span) in shaders {
                let blame = |error| Error::new(entry.map_or(*span, LitStr::span), error);
                let name = name.as_deref();
                match shader.vertex_entry_point(name).map_err(blame)? {
                    Some(found) => {
                        let inputs = shader.vertex_inputs(name).map_err(blame)?;
                        all.push(Reading::new(shader, found.name, inputs, fields).map_err(blame)?);
                    }
                    None => absent
                        .extend(shader.vertex_inputs(name).err().map(|it| (shader, blame(it)))),
                }
            }
            if all.len() == before && !shaders.is_empty() {
                return Err(absent.swap_remove(absent.len() - shaders.len()).1);
            }
        }
        // A shader may be named for a rule set's derive alone, but not if it has vertex inputs.
        let is_missed = |shader: &Shader| {
            all.iter().all(|reading| reading.shader.name() != shader.name())
                && !matches!(shader.vertex_entry_point(None), Ok(None))
        };
        match absent.into_iter().find(|(shader, _)| is_missed(shader)) {
            Some((_, error)) => Err(error),
            None => Ok(Self(all)),
        }
    }

    /// `None` for padding. An error continues a sentence that starts with the field's name.
    pub fn locations(&self, field: &Field<'_>) -> std::result::Result<Option<Locations>, String> {
        let mut first: Option<(Vec<u32>, String)> = None;
        let mut lacking = Vec::new();
        for reading in &self.0 {
            let found = match reading.named(field.input_name()) {
                Err(_) if field.location.is_some() => continue,
                found => found?,
            };
            let Some(input) = found.first() else {
                lacking.push(reading);
                continue;
            };
            let locations: Vec<u32> = found.iter().flat_map(|input| input.locations()).collect();
            let mut description = reading.describe(input);
            if let [_, .., last] = found[..] {
                description += &format!(", and those after it up to `{}`", last.name);
            }
            match (field.location, &first) {
                (Some(given), _) if given != locations[0] => {
                    return Err(format!(
                        "has `location = {given}`, but its name is that of {description}; remove \
                         the `location`, or `rename` it"
                    ));
                }
                (None, _) if input.component > 0 => {
                    return Err(format!(
                        "is named as {description}, which starts at component {}; feed the whole \
                         location from one field",
                        input.component
                    ));
                }
                // An instance's `position` must not slip into the mesh's parameter.
                _ if field.is_found_by_name() && reading.is_apart(input) => {
                    return Err(format!(
                        "is named as {description}, but other fields feed `{}`; `rename` it, or \
                         if this input is meant, give it `#[layout(location = {})]`",
                        reading.parameter, locations[0]
                    ));
                }
                (_, Some((known, earlier))) if *known != locations => {
                    return Err(format!(
                        "is named as {earlier}, and as {description}; give both the same locations"
                    ));
                }
                _ => _ = first.get_or_insert((locations, description)),
            }
        }
        let is_padding = is_padding_name(&field.name) && field.rename.is_none();
        match (field.location, first) {
            (Some(location), _) => Ok(Some(Locations::From(location))),
            (None, Some((locations, description))) => {
                let mut others =
                    lacking.iter().flat_map(|it| it.inputs.iter().map(move |x| (it, x)));
                let clash = others.find(|it| it.1.locations().any(|at| locations.contains(&at)));
                let Some((reading, other)) = clash else {
                    return Ok(Some(Locations::Named(locations, description)));
                };
                Err(format!(
                    "feeds {description}, and so also {}; if that is meant, give it \
                     `#[layout(location = {})]`",
                    reading.describe(other),
                    locations[0]
                ))
            }
            _ if is_padding && field.format.is_none() => Ok(None),
            _ => self.0.first().map_or(Ok(Some(Locations::Next)), |it| Err(it.lacks(field))),
        }
    }

    pub fn is_for_wgpu(&self) -> bool {
        self.0.iter().any(|Reading { shader, .. }| match shader.stated_target() {
            Some(target) => target == Target::WebGpu,
            None => shader.language() == Language::Wgsl,
        })
    }

    /// The core's `Input` for each location.
    pub fn embed(&self) -> Vec<TokenStream> {
        let mut all = Vec::new();
        for reading in &self.0 {
            let shader = reading.identity();
            for input in reading.inputs {
                let (vector, description) = (input.element(), reading.describe(input));
                let number = format_ident!("{}", format!("{:?}", vector.component));
                let (start, is_row) = (input.component, vector.row_major);
                let start = start.min(3) as u8 / if input.is_64_bit() { 2 } else { 1 };
                let end = (start + vector.stored_vectors().1 as u8).min(4);
                all.extend(input.locations().map(|location| {
                    quote!(__v::Input {
                        shader: #shader,
                        location: #location,
                        number: __crate::layout::Component::#number,
                        start: #start,
                        end: #end,
                        is_row: #is_row,
                        description: #description,
                    })
                }));
            }
        }
        all
    }
}

impl<'a> Reading<'a> {
    fn new(
        shader: &'a Shader,
        entry: &'a str,
        inputs: &'a [StageInput<'a>],
        fields: &[Field<'_>],
    ) -> std::result::Result<Self, stridewise_reflect::Error> {
        let refuse = stridewise_reflect::Error::new;
        if inputs.is_empty() {
            let message = format!("the entry point `{entry}` reads no vertex buffer");
            return Err(refuse(message).in_file(shader.name()));
        }
        for input in inputs {
            shader.check_language_is_known(input.layout)?;
            if input.location.is_none() {
                let message = format!("the location of `{}` is left to the linker", input.name);
                let help = "give it a `layout(location = …)`";
                return Err(refuse(message).at_origin(input.origin).with_help(help));
            }
        }
        let by_name = fields.iter().filter(|field| field.is_found_by_name());
        let names: Vec<_> = by_name.map(Field::input_name).collect();
        let matches = |parameter: &&str| {
            let own: Vec<_> = inputs.iter().filter(|input| input.parameter == *parameter).collect();
            names.iter().filter(|name| !candidates(&own, name).is_empty()).count()
        };
        let mut parameters: Vec<_> = inputs.iter().map(|input| input.parameter).collect();
        parameters.dedup();
        let likeliest = parameters.iter().copied().max_by_key(matches).unwrap_or_default();
        parameters.retain(|parameter| matches(parameter) == names.len());
        let is_certain = !parameters.is_empty() && parameters.iter().all(|it| *it == likeliest);
        Ok(Self { shader, entry, inputs, parameter: likeliest, is_certain })
    }

    /// The input of this name, or the numbered inputs that stand for a matrix.
    fn named(&self, name: &str) -> std::result::Result<Vec<&'a StageInput<'a>>, String> {
        let (parameter, name) = match name.rsplit_once('.') {
            Some((parameter, name)) => (Some(parameter), name),
            None => (self.is_certain.then_some(self.parameter), name),
        };
        let inputs = self.inputs.iter();
        let inputs: Vec<_> =
            inputs.filter(|it| parameter.is_none_or(|wanted| it.parameter == wanted)).collect();
        let mut found = candidates(&inputs, name);
        if let [one, other, ..] = &found[..] {
            return Err(format!(
                "could feed {}, or {}; choose with `#[layout(location = …)]`",
                self.describe(one[0]),
                self.describe(other[0])
            ));
        }
        Ok(found.pop().unwrap_or_default())
    }

    /// Whether the input is in another struct than the one that most fields feed.
    fn is_apart(&self, input: &StageInput<'_>) -> bool {
        !self.parameter.is_empty()
            && !input.parameter.is_empty()
            && input.parameter != self.parameter
    }

    fn lacks(&self, field: &Field<'_>) -> String {
        let name = field.input_name();
        let names = || self.inputs.iter().map(|input| input.name);
        let declares = |inputs: &Inputs<'_>| {
            let all = inputs.entry_points.iter().flat_map(|it| it.vertex_inputs.iter().flatten());
            !candidates(&all.collect::<Vec<_>>(), name).is_empty()
        };
        let part = name.trim_matches('_').to_lowercase();
        let similar =
            nearest(name, names()).or_else(|| names().find(|it| it.to_lowercase().contains(&part)));
        let elsewhere = self.shader.inputs().is_ok_and(declares);
        let fix = match (self.shader.condition_where(&declares).filter(|_| !elsewhere), similar) {
            (Some(condition), _) => format!("it is declared only where `{condition}` is defined"),
            _ if names().all(str::is_empty) => {
                "its inputs have no names, so give the field a `#[layout(location = …)]`".to_owned()
            }
            (_, Some(similar)) => {
                let stem = numbered(similar).map(|(stem, _)| stem.trim_end_matches('_'));
                let similar = stem
                    .filter(|it| self.named(it).is_ok_and(|all| all.len() > 1))
                    .unwrap_or(similar);
                format!("if `{similar}` is meant, add `#[layout(rename = \"{similar}\")]`")
            }
            _ => {
                "add `#[layout(rename = \"…\")]`, or leave it out with `#[layout(skip)]`".to_owned()
            }
        };
        let (entry, file, known) = (self.entry, self.shader.name(), choices("", names()));
        format!("feeds nothing: `{entry}` in {file} has no input `{name}`; {known}\nhelp: {fix}")
    }

    fn describe(&self, input: &StageInput<'_>) -> String {
        let name = match (input.parameter, input.name) {
            (_, "") => String::new(),
            ("", name) => format!("`{name}`, "),
            (parameter, name) => format!("`{parameter}.{name}`, "),
        };
        let (ty, location) = (input.layout.type_name(self.shader.language()), input.location);
        let variant = self.shader.variant().map(|name| format!(" under the variant `{name}`"));
        let (location, variant) = (location.unwrap_or_default(), variant.unwrap_or_default());
        let article = if ty.as_str().starts_with('i') { "an" } else { "a" };
        format!("{name}{article} {ty} at location {location} in {}{variant}", input.origin)
    }

    /// The same for each struct that names this reading, however it spells the path.
    fn identity(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let name = std::path::Path::new(self.shader.name()).file_name();
        let file = self.shader.files().iter().find(|file| file.file_name() == name);
        let file = file.and_then(|file| file.canonicalize().ok());
        (file, self.entry, self.shader.variant()).hash(&mut hasher);
        hasher.finish()
    }
}

/// What a name may mean. The closest spelling wins, so that `uv` is not taken for `inUV` beside it.
fn candidates<'a>(inputs: &[&'a StageInput<'a>], name: &str) -> Vec<Vec<&'a StageInput<'a>>> {
    let spellings: [&dyn Fn(&str) -> bool; 3] = [
        &|theirs| theirs == name,
        &|theirs| !theirs.is_empty() && is_same_name(name, theirs),
        &|theirs| without_prefix(theirs).is_some_and(|theirs| is_same_name(name, theirs)),
    ];
    for is_it in spellings {
        let found: Vec<_> = inputs.iter().filter(|it| is_it(it.name)).map(|it| vec![*it]).collect();
        if !found.is_empty() {
            return found;
        }
    }
    // WGSL has no matrix inputs, so its shaders declare `model_0` to `model_3`.
    let columns = inputs.iter().filter_map(|input| {
        let (stem, number) = numbered(input.name)?;
        spellings.iter().any(|is_it| is_it(stem)).then_some((input.parameter, number, *input))
    });
    let mut columns: Vec<_> = columns.collect();
    columns.sort_by_key(|column| (column.0, column.1));
    let series = columns.chunk_by(|one, other| one.0 == other.0).filter(|all| {
        all.len() > 1 && all[0].1 <= 1 && all.iter().zip(all[0].1..).all(|(it, at)| it.1 == at)
    });
    series.map(|all| all.iter().map(|column| column.2).collect()).collect()
}

/// `Pos` of `inPos` or `aPos`, and `_pos` of `in_pos` or `a_pos`.
fn without_prefix(name: &str) -> Option<&str> {
    let rest = name.strip_prefix("in").or_else(|| name.strip_prefix('a'))?;
    rest.starts_with(|next: char| next == '_' || next.is_ascii_uppercase()).then_some(rest)
}

/// `model_` and 0 of `model_0`, or of `model_0_` as naga writes it.
fn numbered(name: &str) -> Option<(&str, u32)> {
    let name = name.trim_end_matches('_');
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
    Some((stem, name[stem.len()..].parse().ok()?))
}
