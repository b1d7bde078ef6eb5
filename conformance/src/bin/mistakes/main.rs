//! Makes one mistake in each of many seeded pairs of a Rust struct and a GLSL block, and asks rustc.
//!
//! 1. Each pair must pass before the mistake, however it is spelled.
//! 2. If it passes afterwards, the shader must still read every value that Rust wrote. The oracle
//!    for that takes real bytes, and glslang's offsets.
//! 3. If it fails, that is with one error, and following its words must give a pair that passes, and is right.
//!
//! The arguments are the number of pairs and the first seed.

mod advice;
mod compilers;
mod draw;
mod model;
mod mutate;
mod oracle;
mod source;
mod translate;

use std::collections::BTreeMap;
use std::env;
use std::error::Error;
use std::process::ExitCode;

use compilers::Compilers;
use fastrand::Rng;
use model::Pair;

const PAIRS: u64 = 300;

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run() {
        Ok(0) => return ExitCode::SUCCESS,
        Ok(failures) => println!("{failures} failed"),
        Err(error) => println!("FAILED: {error}"),
    }
    ExitCode::FAILURE
}

fn run() -> Fallible<usize> {
    let mut arguments = env::args().skip(1).map(|argument| argument.parse());
    let count = arguments.next().transpose()?.unwrap_or(PAIRS);
    let first = arguments.next().transpose()?.unwrap_or(0);
    let (compilers, mut failures) = (Compilers::new()?, 0);
    let mut fail = |pair: &Pair, reason: &str| {
        println!(
            "FAILED: seed {}: {reason}\n{}\n{}",
            pair.seed,
            source::glsl(pair),
            source::rust(pair)
        );
        failures += 1;
    };

    let mut pairs: Vec<Pair> = (first..first + count).map(draw::shader).collect();
    let shader = compilers.compile_shaders(&pairs)?;
    for pair in &mut pairs {
        pair.rust = translate::whole(pair, &shader, &mut Rng::with_seed(pair.seed));
    }
    let errors = compilers.check(&pairs)?;
    for pair in &pairs {
        if let Some(errors) = errors.get(&pair.seed) {
            fail(pair, &format!("a right pair is refused: {errors:#?}"));
        }
    }
    pairs.retain(|pair| !errors.contains_key(&pair.seed));

    let mistakes: BTreeMap<u64, &str> =
        pairs.iter_mut().map(|pair| (pair.seed, mutate::once(pair))).collect();
    let shader = compilers.compile_shaders(&pairs)?;
    let errors = compilers.check(&pairs)?;
    let (caught, harmless) = (errors.len(), pairs.len() - errors.len());
    for pair in pairs.iter().filter(|pair| pair.derive.to_lowercase() == pair.packing) {
        if let Some(errors) = errors.get(&pair.seed).filter(|errors| errors.len() > 1) {
            fail(pair, &format!("{} gives several errors: {errors:#?}", mistakes[&pair.seed]));
        }
    }

    // A comparison by bytes does not know which fields the user meant, so it names no one edit.
    pairs.retain(|pair| !pair.is_by_bytes || !errors.contains_key(&pair.seed));
    let mut followed = 0;
    for pair in &mut pairs {
        let Some(errors) = errors.get(&pair.seed) else { continue };
        followed += 1;
        if let Err(cause) = errors.iter().try_for_each(|error| advice::follow(pair, &shader, error))
        {
            fail(pair, &format!("cannot follow {errors:#?}: {cause}"));
        }
    }
    let left = compilers.check(&pairs)?;
    for pair in &pairs {
        if let Some(left) = left.get(&pair.seed) {
            let (mistake, first) = (mistakes[&pair.seed], &errors[&pair.seed]);
            fail(pair, &format!("{mistake}: following {first:#?} leaves {left:#?}"));
        }
    }
    pairs.retain(|pair| !left.contains_key(&pair.seed));

    let written = compilers.write(&pairs)?;
    for pair in &pairs {
        for (writer, bytes) in &written[&pair.seed] {
            if let Err(cause) = oracle::judge(pair, &shader, bytes) {
                fail(
                    pair,
                    &format!("{}: it passes, but from {writer} {cause}", mistakes[&pair.seed]),
                );
            }
        }
    }
    println!(
        "{count} pairs: {caught} mistakes caught, {harmless} harmless; advice followed for {followed}"
    );
    Ok(failures)
}
