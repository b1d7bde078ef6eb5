//! Prints a table: a composed shader from text in memory to the sizes of its buffers, both ways.

mod modules;

use std::borrow::Cow;
use std::time::Instant;

use stridewise_reflect::Reader;
use wesl::error::ResolveError;
use wesl::syntax::ModulePath;

struct Package(Vec<(String, String)>);

impl wesl::Resolver for Package {
    fn resolve_source(&self, path: &ModulePath) -> Result<Cow<'_, str>, ResolveError> {
        let module = self.0.iter().find(|(name, _)| path.components.last() == Some(name));
        let missing = || ResolveError::ModuleNotFound(path.clone(), String::new());
        module.map(|(_, text)| text.into()).ok_or_else(missing)
    }
}

/// naga only parses. It does not validate.
fn theirs(package: &Package, root: &str) -> Vec<u64> {
    let options = wesl::CompileOptions { visibility: false, ..Default::default() };
    let root = format!("package::{root}").parse().unwrap();
    let source = wesl::compile(&root, &options, package).unwrap().to_string();
    let module = naga::front::wgsl::parse_str(&source).unwrap();
    let size = |buffer: &naga::GlobalVariable| module.types[buffer.ty].inner.size(module.to_ctx());
    module.global_variables.iter().map(|(_, buffer)| size(buffer).into()).collect()
}

fn ours(reader: &Reader, root: &str) -> Vec<u64> {
    let shader = reader.read(format!("src/{root}.wesl")).unwrap();
    shader.blocks().iter().map(|block| block.layout.size).collect()
}

/// The median seconds of a call, and the sizes in order.
fn time(read: impl Fn() -> Vec<u64>) -> (f64, Vec<u64>) {
    let mut sizes = Vec::new();
    let mut times = [(); 31].map(|()| {
        let start = Instant::now();
        sizes = read();
        start.elapsed()
    });
    times.sort();
    sizes.sort_unstable();
    (times[times.len() / 2].as_secs_f64(), sizes)
}

fn main() {
    println!(
        "| Modules | Statements in each | stridewise | Beside wesl and naga |\n|--:|--:|--:|--:|"
    );
    for (count, statements) in [(4, 0), (4, 40), (40, 0), (40, 40)] {
        let (package, root) =
            (Package(modules::modules(count, statements)), format!("m{}", count - 1));
        let reader =
            package.0.iter().fold(
                Reader::new().without_disk().package("engine", "src"),
                |reader, (name, text)| reader.file(format!("src/{name}.wesl"), text),
            );
        let (ours, theirs) = (time(|| ours(&reader, &root)), time(|| theirs(&package, &root)));
        assert!(ours.1.len() == count && ours.1 == theirs.1, "both must find the same buffers");
        println!("| {count} | {statements} | {:.3} ms | {:.0}x |", ours.0 * 1e3, theirs.0 / ours.0);
    }
}
