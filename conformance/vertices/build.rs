//! Writes a shader and two hand-padded vertex structs for each case, so that the derive runs on them.

#[path = "src/random.rs"]
mod random;
#[path = "src/source.rs"]
mod source;

use std::path::PathBuf;
use std::{env, fs};

use self::random::{Format, Input};

const MIXED_CASES: usize = 24;

fn main() {
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let (mut modules, mut cases, mut seed) = (String::new(), String::new(), 0);
    for (api, extension) in [("vulkan", "vert"), ("wgpu", "wgsl")] {
        let is_wgpu = api == "wgpu";
        let mut formats = random::formats();
        // wgpu's 64-bit formats reach no Vulkan driver. `versions` has wgpu validate them.
        formats.retain(|format| !is_wgpu || format.is_in_wgpu() && format.bits < 64);
        let mut common: Vec<Format> = formats.iter().filter(|it| it.bits < 64).cloned().collect();
        for index in 0..formats.len() + MIXED_CASES {
            seed += 1;
            common.rotate_left(7);
            let (kind, inputs) = match formats.get(index..=index) {
                Some(one) => ("formats", random::inputs(seed, one, 1)),
                None => ("mixed inputs", random::inputs(seed, &common, 10)),
            };
            let shader = if is_wgpu { source::wgsl(&inputs) } else { source::glsl(&inputs) };
            let file = format!("{seed}.{extension}");
            fs::write(folder.join(&file), shader).unwrap();
            let slang = (!is_wgpu && kind != "formats").then(|| source::slang(&inputs, true));
            let [mesh, instance] = [false, true].map(|it| structure(&inputs, it, is_wgpu, &file));
            modules += &format!(
                "mod case{seed} {{ {} {} stridewise::check_vertex_buffers!(Mesh, Instance); }}\n",
                mesh.0, instance.0
            );
            let expected = inputs.iter().flat_map(|it| &it.vectors).flat_map(|it| &it.1);
            cases += &format!(
                "Case {{ kind: {kind:?}, path: concat!(env!(\"OUT_DIR\"), \"/{file}\"), \
                 slang: {slang:?}, expected: &{:?}, \
                 buffers: [Buffer::for_{api}(case{seed}::{}, 0), Buffer::for_{api}(case{seed}::{}, 1)] }},\n",
                Vec::from_iter(expected),
                mesh.1,
                instance.1,
            );
        }
    }
    let code = format!("{modules}pub fn all() -> Vec<Case> {{ vec![{cases}] }}");
    fs::write(folder.join("cases.rs"), code).unwrap();
}

/// The declaration and a value. The fields are in the reverse of the shader's order.
fn structure(all: &[Input], is_per_instance: bool, is_wgpu: bool, file: &str) -> (String, String) {
    let (mut fields, mut values, mut size) = (String::new(), String::new(), 0_usize);
    let mut pad = |fields: &mut String, values: &mut String, align: usize, next: usize| {
        let bytes = (size + 1).next_multiple_of(align) - size;
        *fields += &format!("pub _pad{size}: [u8; {bytes}], ");
        *values += &format!("_pad{size}: [0xAB; {bytes}], ");
        size += bytes + next;
    };
    for input in all.iter().rev().filter(|input| input.is_per_instance == is_per_instance) {
        let ((lane, len), count) = (input.format.lanes(), input.vectors.len());
        let align = if is_wgpu { (lane * len).min(4) } else { lane };
        pad(&mut fields, &mut values, align, lane * len * count);
        let list = |items: &[String]| match items {
            [only] => only.clone(),
            _ => format!("[{}]", items.join(", ")),
        };
        let array = |ty, len| if len == 1 { ty } else { format!("[{ty}; {len}]") };
        if input.is_stated {
            fields += &format!("#[layout(format = {:?})] ", input.format.name);
        }
        let ty = array(array(input.format.rust_type(), len), count);
        fields += &format!("pub {}: {ty}, ", input.name);
        let vectors: Vec<_> = input.vectors.iter().map(|vector| list(&vector.0)).collect();
        values += &format!("{}: {}, ", input.name, list(&vectors));
    }
    pad(&mut fields, &mut values, 8, 0);
    let name = if is_per_instance { "Instance" } else { "Mesh" };
    let declaration = format!(
        "#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, stridewise::VertexInput)] \
         #[layout(shader = \"$OUT_DIR/{file}\")] #[repr(C)] pub struct {name} {{ {fields} }}"
    );
    (declaration, format!("{name} {{ {values} }}"))
}
