//! Compares every buffer of seeded random shaders. The argument, if there is one, is the seed.

use anyhow::{Context, Result, ensure};
use composers::compose;
use composers::draw::{self, Dialect, Graph};
use composers::outline::{self, Buffers};
use fastrand::Rng;
use stridewise_reflect::{Reader, Shader, Target};

fn main() -> Result<()> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    for (dialect, wanted) in
        [(Dialect::Plain, 2_000), (Dialect::Wesl, 300), (Dialect::NagaOil, 300)]
    {
        let rng = &mut Rng::with_seed(seed);
        let (mut agreed, mut disputed, mut invalid) = (0, 0, 0);
        while agreed < wanted {
            let graph = draw::graph(rng, dialect);
            let text = || {
                graph
                    .modules
                    .iter()
                    .map(|(path, text)| format!("// {path}\n{text}"))
                    .collect::<String>()
            };
            let theirs = match theirs(&graph, dialect) {
                Ok(buffers) => buffers,
                Err(error) => {
                    invalid += 1;
                    ensure!(invalid < wanted / 4, "too many are refused: {error}\n{}", text());
                    continue;
                }
            };
            let shader = ours(&graph, dialect).with_context(text)?;
            if let Some(refused) = shader.refused().first() {
                // There the oracle departs from the specification.
                let message = refused.error.message();
                ensure!(
                    message.ends_with("in naga") || message.contains("naga_oil drops"),
                    "{}\n{}",
                    refused.error,
                    text()
                );
                disputed += 1;
                continue;
            }
            let ours = outline::ours(&shader);
            ensure!(
                ours == theirs,
                "{}{:?}\nours:   {ours:?}\ntheirs: {theirs:?}",
                text(),
                graph.defines
            );
            ensure!(shader.unresolved().is_empty(), "{}{:?}", text(), shader.unresolved());
            agreed += 1;
        }
        println!(
            "{dialect:?}: {agreed} agree; {disputed} disputed, {invalid} refused by the oracle"
        );
    }
    Ok(())
}

fn theirs(graph: &Graph, dialect: Dialect) -> Result<Buffers> {
    let modules =
        graph.modules.iter().map(|(path, text)| (format!("engine::{path}"), text.clone()));
    let (path, source) = graph.modules.last().context("there is no module")?;
    match dialect {
        Dialect::Plain => compose::plain(source),
        Dialect::Wesl => {
            compose::wesl(&modules.collect(), &format!("engine::{path}"), &graph.defines)
        }
        Dialect::NagaOil => compose::naga_oil(&modules.collect(), source, &graph.defines),
    }
}

fn ours(graph: &Graph, dialect: Dialect) -> Result<Shader> {
    let mut reader = Reader::new().without_disk().target(Target::WebGpu).package("engine", "src");
    for (name, value) in &graph.defines {
        reader = reader.define(name, value.map(|value| value.to_string()).unwrap_or_default());
    }
    let extension = if dialect == Dialect::Wesl { "wesl" } else { "wgsl" };
    let mut file = String::new();
    for (path, text) in &graph.modules {
        file = format!("src/{}.{extension}", path.replace("::", "/"));
        reader = reader.file(&file, text);
    }
    Ok(reader.read(file)?)
}
