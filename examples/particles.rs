//! The main job: a particle buffer, checked against its compute shader while this file compiles.
//!
//! Change a field here or in `examples/shaders/particles.comp`, and `cargo check` fails.

use std::error::Error;

use glam::{Vec3, Vec4};
use stridewise::layout::Language;
use stridewise::prelude::*;
use stridewise::reflect::{Reader, Witness};

#[derive(Std430, Clone, Debug, PartialEq)]
struct Particle {
    position: Vec3,
    life: f32,
    color: Vec4,
}

#[derive(Std430, Debug, PartialEq)]
#[layout(shader = "examples/shaders/particles.comp", block = "Particles")]
struct Particles {
    seed: u32,
    particles: Vec<Particle>,
}

fn main() -> Result<(), Box<dyn Error>> {
    const FITS: usize = ParticlesStd430::len_for_range(1024);
    let spawn = |index| Particle { position: Vec3::X * index as f32, life: 1.0, color: Vec4::ONE };
    let value = Particles { seed: 7, particles: (0..FITS).map(spawn).collect() };

    let mut bytes = Std430::to_vec(&value);
    println!("Wrote the {FITS} particles that fit in 1024 bytes: bind {} bytes.", bytes.len());
    assert_eq!(Std430::read::<Particles>(&bytes)?, value);

    let view = ParticlesStd430::from_bytes_mut(&mut bytes)?;
    view.particles[2].life = 0.5;
    println!("Changed in place: {:?}\n", Particle::try_from(view.particles[2])?);

    print_beside_naga()
}

/// The derive has already compared all of this. Here it is read again, only to be shown.
fn print_beside_naga() -> Result<(), Box<dyn Error>> {
    let shader = Reader::new()
        .relative_to(env!("CARGO_MANIFEST_DIR"))
        .read("examples/shaders/particles.comp")?;
    println!("{:<20}{:<12}{:>6}{:>6}", "Member", "Type", "Offset", "naga");
    let mut nagas_array = None;
    for (name, layout) in
        [("Particles", Std430::layout::<Particles>()), ("Particle", Std430::layout::<Particle>())]
    {
        let Witness::Agrees { members, runtime_array } = shader.ask_naga(&shader.find(name)?[0])?
        else {
            return Err(format!("naga cannot judge `{name}`").into());
        };
        for (ours, (_, theirs)) in layout.members().iter().zip(members) {
            let (path, ty) =
                (format!("{name}.{}", ours.name), ours.layout.type_name(Language::Glsl));
            println!("{path:<20}{ty:<12}{:>6}{theirs:>6}", ours.offset);
        }
        nagas_array = nagas_array.or(runtime_array);
    }

    let nagas_array = nagas_array.ok_or("naga found no runtime array")?;
    println!("\n{:<20}{:>18}{:>6}", "Bound range", "length()", "naga");
    for range in [16, 64, 257, 1024] {
        let (ours, theirs) =
            (ParticlesStd430::len_for_range(range), nagas_array.len_for_range(range)?);
        println!("{range:<20}{ours:>18}{theirs:>6}");
        assert_eq!(ours as u64, theirs);
    }
    Ok(())
}
