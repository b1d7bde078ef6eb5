//! Turns a page of the manual into rustdoc, where a page is a module and not a file.

use std::path::Path;
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::LitStr;

/// The text of the file at `path`, from the package's folder, as a string literal.
pub fn expand(path: &LitStr) -> syn::Result<TokenStream> {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let page = fs::read_to_string(Path::new(&package).join(path.value()))
        .map_err(|error| syn::Error::new(path.span(), error))?;
    Ok(relink(&page).into_token_stream())
}

/// Points links to other pages at their modules. Rustdoc has no other files of the repository, so
/// a link to one becomes its text, and a picture is left out.
fn relink(page: &str) -> String {
    let (mut text, mut rest) = (String::new(), page);
    while let Some((before, after)) = rest.split_once("](")
        && let Some((target, after)) = after.split_once(')')
    {
        let (file, anchor) = target.split_at(target.find('#').unwrap_or(target.len()));
        let (lead, label) = before.rsplit_once('[').unwrap_or(("", before));
        text += &if file.is_empty() || file.contains("://") || !is_file(file) {
            format!("{before}]({target})")
        } else if let Some(name) = file.strip_suffix(".md").filter(|name| !name.contains('/')) {
            format!("{before}](crate::manual::{}{anchor})", name.replace('-', "_"))
        } else if let Some(lead) = lead.strip_suffix('!') {
            lead.to_owned()
        } else {
            format!("{lead}{label}")
        };
        rest = after;
    }
    text + rest
}

/// Whether it is a path, and not code such as the argument in `handlers[0](event)`.
fn is_file(target: &str) -> bool {
    target.starts_with("../") || [".md", ".svg", ".png"].iter().any(|end| target.ends_with(end))
}

#[test]
fn pages_become_modules_and_other_files_text() {
    let page = "[a](rule-sets.md#the-rules) [b](#here) [`[c]`](cli.md) [d](../examples/d.rs) \
                ![e](e.svg) [f](https://example.com/f.md) g[0](x)";
    let rustdoc = "[a](crate::manual::rule_sets#the-rules) [b](#here) [`[c]`](crate::manual::cli) d \
                   \x20[f](https://example.com/f.md) g[0](x)";
    assert_eq!(relink(page), rustdoc);
}
