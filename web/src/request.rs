//! What the page asks.

use std::collections::HashMap;

use serde::Deserialize;
use stridewise_core::layout::{Language, RuleSet};

/// The bytes of each file and of the dump, by an id that changes when they do.
pub type Store = HashMap<u32, Vec<u8>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub question: Question,
    /// The id of each buffer that came with this request.
    pub uploads: Vec<u32>,
    pub files: Vec<File>,
    pub dump: Option<u32>,
    pub options: Options,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    Report,
    /// Asked apart, because the shader is read again for each condition.
    Conditions,
    Export(Format),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    Svg,
    Json,
    Csv,
}

#[derive(Deserialize)]
pub struct File {
    pub name: String,
    pub id: u32,
}

/// The page's controls. Text that is empty leaves the choice to the shader.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    /// The name of the file that is read.
    pub main: String,
    pub language: String,
    /// What SPIR-V was compiled from.
    pub compiled_from: String,
    pub target: String,
    pub defines: String,
    pub includes: String,
    pub block: String,
    pub block_index: usize,
    pub rules: String,
    pub panel: Panel,
    pub compared: Vec<String>,
    pub code: String,
    pub glam: bool,
    pub all_blocks: bool,
    pub range: String,
    pub length: String,
    pub dump_offset: String,
    pub dump_range: String,
    pub first_element: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Panel {
    Layout,
    Compare,
    Code,
    Values,
}

impl Request {
    pub fn uses(&self, id: u32) -> bool {
        self.dump == Some(id) || self.files.iter().any(|file| file.id == id)
    }

    pub fn files<'a>(&'a self, store: &'a Store) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        self.files.iter().map(|file| (file.name.as_str(), store[&file.id].as_slice()))
    }
}

pub fn rules_named(name: &str) -> Option<RuleSet> {
    RuleSet::ALL.into_iter().find(|rules| rules.name() == name)
}

pub fn language_named(name: &str) -> Option<Language> {
    match name {
        "wgsl" => Some(Language::Wgsl),
        _ => stridewise_reflect::__private::language_named(name).ok(),
    }
}
