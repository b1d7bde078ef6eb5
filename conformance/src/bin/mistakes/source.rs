//! Spells each side of a pair.

use std::fmt::Write;

use crate::model::{Component, Field, Matrix, Pair, Record, Spelling, Style, Type};

pub fn glsl(pair: &Pair) -> String {
    let Pair { seed, packing, shader, .. } = pair;
    let members = |record: &Record| record.fields.iter().map(glsl_member).collect::<String>();
    let mut text = String::new();
    for record in
        shader.all().into_iter().filter(|record| pair.is_element || record.name != shader.name)
    {
        writeln!(text, "struct {} {{ {}}};", record.name, members(record)).unwrap();
    }
    let block = if pair.is_element {
        format!("Array{seed} {{ {} items[]; }}", shader.name)
    } else {
        format!("{} {{ {}}}", shader.name, members(shader))
    };
    text + &format!(
        "layout({packing}, set = {}, binding = {}) buffer {block} block{seed};\n",
        seed / 1000 % 8,
        seed % 1000
    )
}

fn glsl_member(field: &Field) -> String {
    let dimensions =
        if let Type::Array(_, len, _) = field.ty { format!("[{len}]") } else { String::new() };
    let name = match field.ty.innermost() {
        Type::Scalar(component) => ["float", "int", "uint"][kind(*component)].to_owned(),
        Type::Vector(component, len) => format!("{}vec{len}", ["", "i", "u"][kind(*component)]),
        Type::Matrix(Matrix { columns, rows, row_major, .. }) => {
            format!("{}mat{columns}x{rows}", if *row_major { "layout(row_major) " } else { "" })
        }
        Type::Struct(record) => record.name.clone(),
        Type::Array(..) => unreachable!(),
    };
    let align = field.align.map(|align| format!("layout(align = {align}) ")).unwrap_or_default();
    format!("{align}{name} {}{dimensions}; ", field.name)
}

fn kind(component: Component) -> usize {
    [Component::F32, Component::I32].iter().position(|known| *known == component).unwrap_or(2)
}

/// A module whose `write` prints the bytes of the pair's values from each writer.
pub fn rust(pair: &Pair) -> String {
    let mut speller = Speller { pair, items: String::new(), count: 0 };
    let first = speller.record(&pair.rust).1;
    let items = std::mem::take(&mut speller.items);
    let value = if pair.is_element {
        format!("[{first}, {}]", speller.record(&pair.rust).1)
    } else {
        first
    };
    let other = match pair.style {
        Style::Rules => String::new(),
        Style::Pod => {
            format!("crate::show({}, \"bytemuck\", bytemuck::bytes_of(&value));", pair.seed)
        }
        Style::Encase => format!("crate::show_encase({}, &value);", pair.seed),
    };
    format!(
        "{items}#[cfg(feature = \"write\")]\npub fn write() {{ let value = {value}; \
         crate::show({}, \"stridewise\", &stridewise::{}::to_vec(&value)); {other} }}\n",
        pair.seed, pair.derive
    )
}

/// Gives each type with a value of it. Numbers count up from 1, column by column.
struct Speller<'a> {
    pair: &'a Pair,
    items: String,
    count: u32,
}

impl Speller<'_> {
    fn derives(&self) -> String {
        let others = match self.pair.style {
            Style::Rules => "",
            Style::Pod => "Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, ",
            Style::Encase => "encase::ShaderType, ",
        };
        format!("#[derive({others}stridewise::{})] #[repr(C)]", self.pair.derive)
    }

    fn record(&mut self, record: &Record) -> (String, String) {
        let (mut fields, mut values) = (String::new(), String::new());
        let pad = |bytes: u64, index: usize, fields: &mut String, values: &mut String| {
            let (mark, name) =
                if index.is_multiple_of(2) { ("", "_pad") } else { ("#[layout(padding)] ", "gap") };
            if bytes > 0 {
                writeln!(fields, "    {mark}{name}{index}: [u8; {bytes}],").unwrap();
                write!(values, "{name}{index}: [0; {bytes}], ").unwrap();
            }
        };
        // A flattened struct's padding must not be named as its holder's is.
        let base = if record.name.ends_with("Group") { 100 } else { 0 };
        for (index, field) in record.fields.iter().enumerate() {
            pad(field.gap, base + index, &mut fields, &mut values);
            let count = self.count;
            let (ty, value) = self.ty(&field.ty, field.spelling);
            let value = if field.is_real() { value } else { "Default::default()".to_owned() };
            self.count = if field.is_real() { self.count } else { count };
            writeln!(fields, "    {}{}: {ty},", self.attributes(field), field.name).unwrap();
            write!(values, "{}: {value}, ", field.name).unwrap();
        }
        pad(record.tail, base + record.fields.len(), &mut fields, &mut values);
        let mut options = String::from(if record.is_relaxed { "relaxed, " } else { "" });
        if record.name == self.pair.rust.name {
            options += if self.pair.is_spirv {
                "shader = \"all.spv\", "
            } else {
                "shader = \"all.comp\", "
            };
            options += if self.pair.is_by_bytes { "compare = \"bytes\"" } else { "" };
        }
        let (derives, name) = (self.derives(), &record.name);
        let item = format!("{derives} #[layout({options})]\nstruct {name} {{\n{fields}}}\n");
        self.declare(&item);
        (name.clone(), format!("{name} {{ {values}}}"))
    }

    fn declare(&mut self, item: &str) {
        if !self.items.contains(item) {
            self.items += item;
        }
    }

    /// Whether glam has the type, or else how it is spelled.
    fn spelling(&self, ty: &Type, wanted: Spelling) -> Spelling {
        match (ty.innermost(), wanted) {
            (Type::Matrix(matrix), _) if matrix.rows == 3 && self.pair.pads_columns() => {
                Spelling::Marked
            }
            (Type::Matrix(matrix), Spelling::Glam)
                if matrix.columns != matrix.rows
                    && matches!(ty, Type::Array(..))
                    && self.pair.style == Style::Rules =>
            {
                Spelling::Marked
            }
            (Type::Matrix(_), Spelling::Components) => Spelling::Plain,
            (Type::Vector(..), Spelling::Marked) if self.pair.style == Style::Encase => {
                Spelling::Glam
            }
            _ => wanted,
        }
    }

    fn attributes(&self, field: &Field) -> String {
        let is_wrapped = |mut ty: &Type| loop {
            match ty {
                Type::Array(_, _, 1..) => break true,
                Type::Array(element, ..) => ty = element,
                _ => break false,
            }
        };
        let spelling = self.spelling(&field.ty, field.spelling);
        let mut ours = vec![
            match (field.ty.innermost(), spelling) {
                _ if is_wrapped(&field.ty) => "",
                (Type::Vector(..), Spelling::Marked) => "vector",
                (Type::Matrix(matrix), Spelling::Marked)
                    if matrix.rows == 3 && self.pair.pads_columns() =>
                {
                    "matrix, padded_columns"
                }
                (Type::Matrix(_), Spelling::Marked) => "matrix",
                (Type::Matrix(matrix), Spelling::Glam)
                    if matrix.columns != matrix.rows && self.pair.style == Style::Rules =>
                {
                    "matrix"
                }
                (Type::Vector(..), Spelling::Numbers) => "array",
                (Type::Scalar(_), Spelling::Marked | Spelling::Glam)
                    if matches!(field.ty, Type::Array(..)) =>
                {
                    "array"
                }
                _ => "",
            }
            .to_owned(),
        ];
        let is_row_major = matches!(field.ty.innermost(), Type::Matrix(matrix) if matrix.row_major);
        let flags = [
            ("row_major", is_row_major && spelling != Spelling::Plain),
            ("padding", field.is_padding),
            ("flatten", field.is_flattened),
        ];
        ours.extend(flags.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| (*name).to_owned()));
        let mut theirs = String::new();
        for (name, value) in
            [("offset", field.offset), ("align", field.align), ("size", field.size)]
        {
            match (value, self.pair.style) {
                (Some(value), Style::Encase) => {
                    write!(theirs, "#[shader({name}({value}))] ").unwrap()
                }
                (Some(value), _) => ours.push(format!("{name} = {value}")),
                (None, _) => {}
            }
        }
        ours.retain(|option| !option.is_empty());
        if ours.is_empty() { theirs } else { format!("{theirs}#[layout({})] ", ours.join(", ")) }
    }

    fn ty(&mut self, ty: &Type, wanted: Spelling) -> (String, String) {
        let spelling = self.spelling(ty, wanted);
        match *ty {
            Type::Scalar(component) => {
                self.count += 1;
                let name = ["f32", "i32", "u32"][kind(component)];
                (name.to_owned(), format!("{}_{name}", self.count))
            }
            Type::Vector(component, len) => {
                let (lane, values) = self.repeat(&Type::Scalar(component), spelling, len);
                match spelling {
                    Spelling::Glam => {
                        let name = format!("glam::{}Vec{len}", ["", "I", "U"][kind(component)]);
                        (name.clone(), format!("{name}::new({})", values.join(", ")))
                    }
                    Spelling::Components => self.components(&lane, &values),
                    _ => (format!("[{lane}; {len}]"), format!("[{}]", values.join(", "))),
                }
            }
            Type::Matrix(Matrix { component, columns, rows, .. }) => {
                let is_square_glam = spelling == Spelling::Glam && columns == rows;
                let is_of_vectors = spelling == Spelling::Glam && !is_square_glam;
                let inner = if is_of_vectors { Spelling::Glam } else { Spelling::Plain };
                let (mut column, mut values) =
                    self.repeat(&Type::Vector(component, rows), inner, columns);
                if rows == 3 && self.pair.pads_columns() {
                    column = "[f32; 4]".to_owned();
                    values = values.iter().map(|value| value.replace(']', ", 0.]")).collect();
                }
                let value = format!("[{}]", values.join(", "));
                if is_square_glam {
                    return (
                        format!("glam::Mat{rows}"),
                        format!("glam::Mat{rows}::from_cols_array_2d(&{value})"),
                    );
                }
                (format!("[{column}; {columns}]"), value)
            }
            Type::Array(ref element, len, padding) => {
                let (mut name, mut values) = self.repeat(element, spelling, len);
                if padding > 0 {
                    let wrapper = format!(
                        "Padded{padding}_{}{}",
                        wanted as u8,
                        name.replace(|c: char| !c.is_alphanumeric(), "_")
                    );
                    let mark = self.attributes(&Field::new("", (**element).clone(), wanted));
                    let derives = self.derives();
                    self.declare(&format!("{derives} struct {wrapper}({mark}{name}, #[layout(padding)] [u8; {padding}]);\n"));
                    values = values
                        .iter()
                        .map(|value| format!("{wrapper}({value}, [0; {padding}])"))
                        .collect();
                    name = wrapper;
                }
                (format!("[{name}; {len}]"), format!("[{}]", values.join(", ")))
            }
            Type::Struct(ref record) => self.record(record),
        }
    }

    fn repeat(&mut self, ty: &Type, spelling: Spelling, count: u64) -> (String, Vec<String>) {
        let (names, values): (Vec<_>, _) = (0..count).map(|_| self.ty(ty, spelling)).unzip();
        (names[0].clone(), values)
    }

    fn components(&mut self, lane: &str, values: &[String]) -> (String, String) {
        let (name, derives) = (format!("Of{}{lane}", values.len()), self.derives());
        let names = || ["x", "y", "z", "w"].into_iter().zip(values);
        let fields: String = names().map(|(field, _)| format!("{field}: {lane}, ")).collect();
        self.declare(&format!("{derives} struct {name} {{ {fields}}}\n"));
        let values: String = names().map(|(field, value)| format!("{field}: {value}, ")).collect();
        (name.clone(), format!("{name} {{ {values}}}"))
    }
}
