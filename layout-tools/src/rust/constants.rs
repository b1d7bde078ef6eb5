//! A constant for each of the shaders' own, and for each entry point and workgroup size.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use stridewise_core::layout::Component;
use stridewise_reflect::{ConstantValue, Inputs, Number, Shader};

use super::names::{self, Wish};
use super::print::{code, file_name, literal, scalar_name};

/// The file is included in the user's module, where `constants` may well be taken.
const CONSTANTS: &str = "shader_constants";

/// The Rust type and value of a constant.
type Definition = (String, String);

struct Item {
    wish: Wish,
    summary: String,
    /// `None` if it is unknown. It is then left out, but others cannot take its name, which would
    /// pass for it.
    definition: Option<Definition>,
}

/// The items of one module. Those of one name and value are one item.
#[derive(Default)]
struct Module {
    items: Vec<Item>,
    indices: HashMap<(String, Option<Definition>), usize>,
}

impl Module {
    fn add(&mut self, item: Item) -> usize {
        let key = (item.wish.name.clone(), item.definition.clone());
        *self.indices.entry(key).or_insert_with(|| {
            self.items.push(item);
            self.items.len() - 1
        })
    }

    /// Its text, and the name of each item.
    fn spell(&self, summary: &str, module: &str) -> (String, Vec<String>) {
        let names = names::of_constants(self.items.iter().map(|item| &item.wish));
        let sorted: BTreeMap<_, _> = names.iter().zip(&self.items).collect();
        let spell = |(name, Item { summary, definition, .. }): (&String, &Item)| {
            let (ty, value) = definition.as_ref()?;
            Some(format!("    /// {summary}\n    pub const {name}: {ty} = {value};\n"))
        };
        let items: Vec<_> = sorted.into_iter().filter_map(spell).collect();
        if items.is_empty() {
            return (String::new(), names);
        }
        let head = "#[allow(dead_code, clippy::approx_constant, clippy::excessive_precision)]\n\
            #[rustfmt::skip]";
        (format!("\n/// {summary}\n{head}\npub mod {module} {{\n{}}}\n", items.join("\n")), names)
    }
}

/// An array's shader, struct, member and dimension.
type Array<'a> = (&'a str, &'a str, &'a str, usize);

#[derive(Default)]
pub(super) struct Constants<'a> {
    /// The two modules.
    pub text: String,
    /// The path and the value of each constant that is an array's length.
    lengths: HashMap<Array<'a>, (String, i128)>,
}

impl<'a> Constants<'a> {
    /// `variants` has the variants of one shader side by side.
    pub fn of(variants: &'a [Shader]) -> Self {
        let (mut constants, mut entry_points) = (Module::default(), Module::default());
        let shaders: Vec<_> = variants.chunk_by(|one, next| one.name() == next.name()).collect();
        let (mut lengths, mut namesakes) = (Vec::new(), HashMap::new());
        for variants in &shaders {
            *namesakes.entry(Path::new(variants[0].name()).file_name()).or_insert(0) += 1;
        }
        for variants in &shaders {
            let path = Path::new(variants[0].name());
            let source = Source {
                // A shader whose constants cannot be read still has its blocks.
                inputs: variants.iter().filter_map(|shader| shader.inputs().ok()).collect(),
                prefix: names::of_shader(path, namesakes[&path.file_name()] > 1),
                shader: &variants[0],
            };
            lengths.extend(source.add_constants(&mut constants));
            if !variants.iter().all(Shader::is_header) {
                source.add_entry_points(&mut entry_points);
            }
        }
        let (text, names) = constants.spell("The shaders' constants and macros.", CONSTANTS);
        let summary = "The names of the shaders' entry points, and their workgroup sizes.";
        let path_of = |(array, index, value): (_, usize, _)| {
            (array, (format!("{CONSTANTS}::{}", names[index]), value))
        };
        Self {
            text: text + &entry_points.spell(summary, "entry_points").0,
            lengths: lengths.into_iter().map(path_of).collect(),
        }
    }

    /// The constant that gives an array its length of `len`, if the shader names one.
    pub fn length(&self, array: Array<'a>, len: u64) -> Option<String> {
        let (path, value) = self.lengths.get(&array)?;
        (*value == i128::from(len)).then(|| format!("{path} as usize"))
    }
}

/// One shader, under each of its variants.
struct Source<'a> {
    shader: &'a Shader,
    inputs: Vec<&'a Inputs<'a>>,
    prefix: String,
}

impl<'a> Source<'a> {
    /// Returns the item and the value of each constant that is an array's length.
    fn add_constants(&self, module: &mut Module) -> Vec<(Array<'a>, usize, i128)> {
        let values = self.agreed(|inputs| {
            // The last of a name wins, and a macro must hide a constant that comes after it.
            let lengths = inputs.lengths.iter().map(|length| &length.constant);
            let all = lengths.rev().chain(inputs.constants.iter().rev());
            all.map(|constant| (constant.name, constant.value.as_ref().ok())).collect()
        });
        let overrides = self.inputs.iter().flat_map(|inputs| &inputs.overrides);
        let overrides: HashSet<_> = overrides.map(|constant| constant.name).collect();
        let mut integers = HashMap::new();
        for (name, value) in values {
            let remark = if overrides.contains(name) { ", unless a pipeline sets it" } else { "" };
            let summary = format!("{} of {}{remark}.", code(name), file_name(self.shader));
            let Some(wish) = self.wish(name) else { continue };
            let definition = value.and_then(|value| Some((type_of(value)?, value.to_string())));
            let integer = definition.as_ref().and(value).and_then(ConstantValue::as_integer);
            let index = module.add(Item { wish, summary, definition });
            integers.extend(integer.map(|integer| (name, (index, integer))));
        }
        let lengths = self.inputs.iter().flat_map(|inputs| &inputs.lengths).filter_map(|it| {
            let &(index, value) = integers.get(it.constant.name)?;
            Some(((self.shader.name(), it.structure, it.member, it.dimension), index, value))
        });
        lengths.collect()
    }

    fn add_entry_points(&self, module: &mut Module) {
        let sizes = self.agreed(|inputs| {
            let sized = inputs.entry_points.iter().filter_map(|entry| {
                Some((entry.name, entry.workgroup_size.as_ref()?.as_ref().ok()))
            });
            sized.collect()
        });
        for name in self.inputs.iter().flat_map(|inputs| &inputs.entry_points).map(|it| it.name) {
            let Some(wish) = self.wish(name) else { continue };
            let summary = format!("An entry point of {}.", file_name(self.shader));
            module.add(Item { wish, summary, definition: Some(("&str".into(), literal(name))) });
        }
        for (name, size) in sizes {
            let Some(wish) = self.wish(&format!("{name} workgroup size")) else { continue };
            let summary =
                format!("The workgroup size of {} in {}.", code(name), file_name(self.shader));
            let definition = size.map(|size| ("[u32; 3]".to_owned(), format!("{size:?}")));
            // Two shaders that have one size today are still not meant to share it.
            module.items.push(Item { wish, summary, definition });
        }
    }

    /// What `find` gives for each name, or `None` where the variants differ.
    fn agreed<T: PartialEq>(
        &self,
        find: impl Fn(&'a Inputs<'a>) -> HashMap<&'a str, Option<T>>,
    ) -> BTreeMap<&'a str, Option<T>> {
        let mut all = BTreeMap::new();
        for (name, value) in self.inputs.iter().flat_map(|inputs| find(inputs)) {
            let differs = all.get(name).is_some_and(|known| *known != value);
            all.insert(name, value.filter(|_| !differs));
        }
        all
    }

    fn wish(&self, name: &str) -> Option<Wish> {
        Some(Wish { name: names::of_constant(name)?, prefix: self.prefix.clone() })
    }
}

fn type_of(value: &ConstantValue) -> Option<String> {
    use Component::{F16, F32, F64, I32, I64, U32};
    let holds = |component: &Component| {
        value.numbers.iter().all(|number| match (*component, *number) {
            (I32, Number::Integer(value)) => i32::try_from(value).is_ok(),
            (U32, Number::Integer(value)) => u32::try_from(value).is_ok(),
            (F32, Number::Float(value)) => (value as f32).is_finite(),
            (wide, number) => matches!((wide, number), (I64, Number::Integer(_)) | (F64, _)),
        })
    };
    let component = match value.component {
        // Rust has no float literal of 16 bits.
        Some(F16) => F32,
        Some(component) => component,
        // WGSL's abstract numbers.
        None => [I32, U32, I64, F32, F64].into_iter().find(holds)?,
    };
    let array = |inner, len| format!("[{inner}; {len}]");
    Some(value.dimensions.iter().rev().fold(scalar_name(component), array))
}
