//! The text of `stridewise bindings`.

use stridewise_reflect::Stage;

use super::style::{BOLD, DIM, Text, columns, paint};
use crate::bindings::metal::{Argument, ArgumentBuffer, Function};
use crate::bindings::{vulkan, webgpu};
use crate::report::words::{counted, printable};

fn joined<T>(items: &[T], name: impl Fn(&T) -> &str) -> String {
    items.iter().map(name).collect::<Vec<_>>().join(", ")
}

fn stages(stages: &[Stage]) -> String {
    if stages.is_empty() { paint(DIM, "unused") } else { joined(stages, |stage| stage.name()) }
}

/// Prints nothing if there are no rows. Columns headed `binding`, `count` and so on go right.
fn section(
    output: &mut Text,
    title: &str,
    head: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) {
    let mut rows: Vec<_> = rows.into_iter().collect();
    if rows.is_empty() {
        return;
    }
    output.paragraph([paint(BOLD, title)]);
    if !head.is_empty() {
        rows.insert(0, head.iter().map(|title| paint(DIM, title)).collect());
    }
    let is_number = |column| {
        matches!(head.get(column), Some(&("binding" | "count" | "offset" | "size" | "least")))
    };
    columns(&rows, is_number).iter().for_each(|line| output.line(line));
}

fn never_empty(mut output: Text) -> Text {
    if output.is_empty() {
        output.line("no resources or push constants");
    }
    output
}

/// What `stridewise bindings` prints.
pub fn vulkan(layout: &vulkan::PipelineLayout) -> Text {
    let mut text = Text::default();
    let output = &mut text;
    for set in &layout.sets {
        let mut title = format!("set {}", set.set);
        if set.variable_count().is_some() {
            title += ", allocated with VkDescriptorSetVariableDescriptorCountAllocateInfo";
        }
        let head = ["binding", "name", "type", "count", "access", "stages"];
        section(output, &title, &head, set.bindings.iter().map(vulkan_row));
    }
    let ranges = layout.push_constants.iter();
    let ranges = ranges
        .map(|range| vec![range.offset.to_string(), range.size.to_string(), stages(&range.stages)]);
    section(output, "push constants", &["offset", "size", "stages"], ranges);
    let sizes =
        layout.pool_sizes.iter().map(|(ty, count)| vec![count.to_string(), ty.name().to_owned()]);
    section(output, "pool sizes", &["count", "type"], sizes);
    section(
        output,
        "features",
        &[],
        layout.features.iter().map(|feature| vec![feature.name().to_owned()]),
    );
    let extensions =
        layout.extensions().into_iter().map(|name| vec![name.to_string_lossy().into_owned()]);
    section(output, "extensions", &[], extensions);
    never_empty(text)
}

fn vulkan_row(binding: &vulkan::SetBinding) -> Vec<String> {
    let ty = match binding.mutable_types.as_slice() {
        [] => binding.ty.name().to_owned(),
        types => format!("mutable ({})", joined(types, |ty| ty.name())),
    };
    let flags = binding.flags.iter().map(|flag| flag.name());
    let remarks: Vec<_> =
        binding.is_unbounded.then_some("unbounded").into_iter().chain(flags).collect();
    vec![
        binding.binding.to_string(),
        paint(BOLD, printable(&binding.name)),
        ty,
        binding.count.to_string(),
        binding.access.name().to_owned(),
        stages(&binding.stages),
        remarks.join(", "),
    ]
}

/// What `stridewise bindings --target metal` prints.
pub fn metal(functions: &[Function]) -> Text {
    let mut text = Text::default();
    let output = &mut text;
    for Function { shader, name, stage, arguments, .. } in functions {
        let title =
            format!("{} function {} of {}", stage.name(), printable(name), printable(shader));
        section(output, &title, &["index", "name", "set:binding"], arguments.iter().map(metal_row));
    }
    never_empty(text)
}

fn metal_row(argument: &Argument) -> Vec<String> {
    let remark = match argument.argument_buffer {
        Some(ArgumentBuffer { holds, capacity, .. }) => format!(
            "argument buffer, {} bytes per descriptor: {} bytes for {}",
            ArgumentBuffer::BYTES_PER_DESCRIPTOR,
            ArgumentBuffer::size_for(capacity),
            counted(capacity, holds.name()),
        ),
        None if argument.count > 1 => format!("to index {}", argument.index + argument.count - 1),
        None => String::new(),
    };
    vec![
        format!("{}({})", argument.table.name(), argument.index),
        paint(BOLD, printable(&argument.name)),
        argument
            .binding
            .map_or("push constants".to_owned(), |(set, binding)| format!("{set}:{binding}")),
        remark,
    ]
}

/// What `stridewise bindings --target webgpu` prints.
pub fn webgpu(layout: &webgpu::PipelineLayout) -> Text {
    let mut text = Text::default();
    let output = &mut text;
    let row = |entry: &webgpu::Entry| {
        vec![
            entry.binding.to_string(),
            paint(BOLD, printable(&entry.name)),
            entry.ty.to_string(),
            stages(&entry.visibility),
            entry.count.map(|count| format!("binding array of {count}")).unwrap_or_default(),
        ]
    };
    for group in &layout.groups {
        let head = ["binding", "name", "type", "visibility"];
        section(output, &format!("group {}", group.group), &head, group.entries.iter().map(row));
    }
    let size = Some(layout.immediate_size).filter(|&size| size > 0);
    section(output, "immediates", &[], size.map(|size| vec![counted(size, "byte")]));
    section(output, "features", &[], layout.features.iter().map(|&name| vec![name.to_owned()]));
    let limits = layout.limits.iter().map(|(name, least)| vec![least.to_string(), name.to_owned()]);
    section(output, "limits above the defaults", &["least", "name"], limits);
    never_empty(text)
}
