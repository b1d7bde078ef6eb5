//! Reads the shader that a struct names.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use layout_core::compare::Declared;
use layout_reflect::{Reader, Selector, Shader, Target};
use syn::{Error, LitStr, Result};

use crate::ast::Input;
use crate::attr::TypeOptions;

pub fn open(options: &TypeOptions, path: &LitStr) -> Result<Rc<Shader>> {
    let Some(package) = std::env::var_os("CARGO_MANIFEST_DIR") else {
        return Err(Error::new(
            path.span(),
            "`shader` starts from CARGO_MANIFEST_DIR, which is not set",
        ));
    };
    let mut reader = Reader::new().relative_to(&package);
    for dir in &options.includes {
        reader = reader.include(dir.value());
    }
    for define in &options.defines {
        let define = define.value();
        let (name, value) = define.split_once('=').unwrap_or((&define, ""));
        reader = reader.define(name, value);
    }
    if let Some(target) = &options.target {
        reader = reader.target(match target.value().as_str() {
            "vulkan" => Target::Vulkan,
            "opengl" => Target::OpenGl,
            _ => return Err(Error::new(target.span(), "`target` is \"vulkan\" or \"opengl\"")),
        });
    }
    read_once(reader, path.value()).map_err(|error| {
        match Path::new(&package).join(path.value()).exists() {
            true => Error::new(path.span(), error),
            false => Error::new(
                path.span(),
                error.with_help("the path starts from the folder of this package's Cargo.toml"),
            ),
        }
    })
}

/// The layouts of the block that the struct means, each seconded by naga where it can be.
pub fn declarations<'a>(
    input: &Input<'_>,
    path: &LitStr,
    shader: &'a Shader,
) -> Result<Vec<Declared<'a>>> {
    let options = &input.options;
    let name = options.block.as_ref().map_or_else(|| input.name(), LitStr::value);
    let (selector, span) = match (options.binding, &options.block) {
        (Some((binding, span)), _) => {
            (Selector::Binding { set: options.set.map_or(0, |(set, _)| set), binding }, span)
        }
        (None, Some(block)) => (Selector::Name(&name), block.span()),
        (None, None) => (Selector::Name(&name), path.span()),
    };
    let declared = shader.find(selector).map_err(|error| match shader.declares(selector) {
        true => Error::new(span, error),
        false => Error::new(
            span,
            error.with_help("choose one with `block = \"…\"`, or with `set` and `binding`"),
        ),
    })?;
    #[cfg(feature = "naga")]
    for candidate in &declared {
        shader.ask_naga(candidate).map_err(|error| Error::new(span, error))?;
    }
    Ok(declared)
}

/// A shader with the contents that its files had when it was read.
struct Remembered {
    reader: Reader,
    path: String,
    contents: Vec<(PathBuf, Option<Vec<u8>>)>,
    shader: Rc<Shader>,
}

thread_local! {
    static RECENT: RefCell<Vec<Remembered>> = const { RefCell::new(Vec::new()) };
}

/// Many structs name one shader, so it is parsed once. An editor keeps this macro loaded between
/// edits, so a result is reused only while every file still has the same bytes.
fn read_once(
    reader: Reader,
    path: String,
) -> std::result::Result<Rc<Shader>, layout_reflect::Error> {
    const MOST_REMEMBERED: usize = 16;
    RECENT.with_borrow_mut(|recent| {
        let known = recent.iter().position(|known| known.path == path && known.reader == reader);
        let entry = match known.map(|index| recent.remove(index)) {
            Some(known)
                if known.contents.iter().all(|(file, bytes)| fs::read(file).ok() == *bytes) =>
            {
                known
            }
            _ => {
                let shader = Rc::new(reader.read(&path)?);
                let contents =
                    shader.files().iter().map(|file| (file.clone(), fs::read(file).ok())).collect();
                Remembered { reader, path, contents, shader }
            }
        };
        let shader = Rc::clone(&entry.shader);
        recent.truncate(MOST_REMEMBERED - 1);
        recent.insert(0, entry);
        Ok(shader)
    })
}
