//! The words before a declaration's type, and what they mean for a block and its members.

use stridewise_core::layout::{Align, RuleSet};

use super::constant::Scope;
use super::dialect::Dialect;
use super::syntax::{BlockLayout, LayoutId, MemberLayout, Memory, Qualifiers, Setting};
use crate::source::Cursor;
use crate::source::Token;
use crate::source::{Fault, Outcome};
use crate::{BlockKind, Target};

/// What `layout(…) uniform;` or `layout(…) buffer;` has set, or a block itself sets.
#[derive(Clone, Copy, Default)]
pub(super) struct Defaults<'s> {
    packing: Option<LayoutId<'s>>,
    row_major: bool,
}

impl<'s> Qualifiers<'s> {
    pub fn parse(cursor: &mut Cursor<'s>, scope: &Scope<'s>) -> Outcome<Self> {
        let (mut storage, mut layout, mut unknown) = ("", Vec::new(), None);
        let (mut memory, mut is_non_uniform) = (Memory::default(), false);
        let start = *cursor;
        loop {
            let (token, next) = (cursor.peek(), cursor.ahead(1));
            if token.is("[") && next.is("[") {
                cursor.skip();
                continue;
            }
            if !token.is_word() || token.is("struct") || scope.type_named(token.text).is_some() {
                break;
            }
            match token.text {
                "layout" if next.is("(") => {
                    cursor.advance();
                    layout_ids(cursor.skip(), scope, &mut layout)?;
                    continue;
                }
                "uniform" | "buffer" | "const" | "in" | "out" | "shared" | "attribute"
                | "varying" => storage = token.text,
                "readonly" => memory.is_read_only = true,
                "writeonly" => memory.is_write_only = true,
                "coherent" => memory.is_coherent = true,
                // glslang marks it as coherent too.
                "volatile" => (memory.is_coherent, memory.is_volatile) = (true, true),
                "nonuniformEXT" => is_non_uniform = true,
                "highp"
                | "mediump"
                | "lowp"
                | "precise"
                | "restrict"
                | "devicecoherent"
                | "queuefamilycoherent"
                | "workgroupcoherent"
                | "subgroupcoherent"
                | "shadercallcoherent"
                | "nonprivate"
                | "nontemporal" => {}
                "invariant" | "precision" => unknown = unknown.or(Some(token)),
                // Whatever stands where only a qualifier can: extensions keep adding them.
                _ if next.is("(") => unknown = unknown.or(Some(cursor.advance())),
                _ if next.is_word() && is_more_than_a_name(*cursor, scope) => {
                    unknown = unknown.or(Some(token));
                }
                _ => break,
            }
            cursor.skip();
        }
        let is_empty = start.until(*cursor).is_empty();
        Ok(Self {
            storage,
            layout: scope.arena.alloc_slice_copy(&layout),
            unknown,
            memory,
            is_non_uniform,
            is_empty,
        })
    }

    pub fn of_member(&self, scope: &Scope<'s>, is_in_block: bool) -> Outcome<MemberLayout<'s>> {
        self.check_words()?;
        let mut member = MemberLayout { memory: self.memory, ..MemberLayout::default() };
        for id in self.layout {
            match id.name {
                _ if !is_in_block => refuse!(
                    id.token, "a struct's member cannot have the layout qualifier {}", id.token;
                    "put it on the block's member that holds the struct, or add padding members"
                ),
                "offset" => member.offset = Some((scope.qualifier_value(id)?, id.token)),
                "align" => member.align = id.alignment(scope)?,
                "row_major" | "column_major" => member.row_major = Some(id.name == "row_major"),
                _ if id.is_packing() => refuse!(
                    id.token, "a member cannot have its own packing, {}", id.token;
                    "move it to the block"
                ),
                _ => return Err(id.misplaced("a block's member")),
            }
        }
        Ok(member)
    }

    /// The `set` and the `binding`.
    pub fn slot(&self, scope: &Scope<'s>, dialect: &Dialect<'_>) -> Outcome<[Option<u32>; 2]> {
        let index =
            |name| self.find(name).map(|id| Ok(scope.qualifier_value(id)? as u32)).transpose();
        let is_in_set = dialect.target() == Target::Vulkan
            && matches!(self.block_kind(), Some(BlockKind::Uniform | BlockKind::Storage));
        Ok([index("set")?.or(is_in_set.then_some(0)), index("binding")?])
    }

    pub fn of_block(
        &self,
        name: &Token<'_>,
        kind: BlockKind,
        defaults: Defaults<'s>,
        scope: &Scope<'s>,
        dialect: &Dialect<'_>,
    ) -> Outcome<BlockLayout<'s>> {
        self.check_words()?;
        let (mut own, mut align) = (Defaults { packing: None, ..defaults }, None);
        let mut reference_align = None;
        for id in self.layout {
            match (id.name, kind) {
                _ if own.take(id) => {}
                ("align", _) => align = id.alignment(scope)?,
                ("buffer_reference_align", BlockKind::BufferReference) => {
                    reference_align = id.alignment(scope)?
                }
                ("offset", _) => refuse!(
                    id.token, "`offset` belongs on a member, not on the whole block";
                    "move it to the first member, as in `layout(offset = 16) vec4 first;`"
                ),
                ("set" | "binding" | "descriptor_heap" | "descriptor_stride", _)
                | ("push_constant", BlockKind::PushConstant)
                | ("buffer_reference", BlockKind::BufferReference)
                | ("shaderrecordext" | "shaderrecordnv", BlockKind::ShaderRecord) => {}
                _ => return Err(id.misplaced(&format!("a {} block", self.storage))),
            }
        }
        // glslang acts as if these named `std430` themselves.
        let is_fixed = matches!(kind, BlockKind::PushConstant | BlockKind::ShaderRecord);
        Ok(BlockLayout {
            rules: rules(name, kind, own.packing, defaults.packing.filter(|_| !is_fixed), dialect)?,
            honors_align: own.packing.is_some() || is_fixed,
            reference_align,
            may_be_indexed: kind == BlockKind::BufferReference
                && dialect.enables("GL_EXT_buffer_reference2"),
            rules_are_default: own.packing.is_none(),
            row_major: own.row_major,
            align,
            may_go_backwards: dialect.target() == Target::Vulkan,
            may_end_in_runtime_array: self.storage == "buffer"
                || (kind == BlockKind::Uniform
                    && dialect.extensions.contains("GL_EXT_uniform_buffer_unsized_array")),
        })
    }

    pub fn check_words(&self) -> Outcome<()> {
        match self.unknown {
            Some(word) => refuse!(
                word, "{word} is not a known qualifier here, and may change the layout";
                "remove it; if it is a macro, pass its definition as a define"
            ),
            None => Ok(()),
        }
    }
}

/// Whether the word after the cursor's is a type or a qualifier, and not the name being declared.
fn is_more_than_a_name(cursor: Cursor<'_>, scope: &Scope<'_>) -> bool {
    let (next, after) = (cursor.ahead(1), cursor.ahead(2));
    after.is_word()
        || matches!(after.text, "{" | "<")
        || matches!(next.text, "layout" | "uniform" | "in" | "out")
        || next.text.starts_with("spirv_")
        || (after.is("[") && scope.type_named(next.text).is_some())
}

fn layout_ids<'s>(
    mut cursor: Cursor<'s>,
    scope: &Scope<'s>,
    ids: &mut Vec<LayoutId<'s>>,
) -> Outcome<()> {
    loop {
        let token = cursor.word("a layout qualifier")?;
        let name = scope.arena.alloc_str(token.text);
        name.make_ascii_lowercase();
        let value = cursor.eat("=").then_some(cursor);
        if value.is_some() {
            cursor.skip_expression()?;
        }
        ids.push(LayoutId { token, name, value });
        if !cursor.eat(",") {
            return cursor.expect(")");
        }
    }
}

fn rules(
    block: &Token<'_>,
    kind: BlockKind,
    own: Option<LayoutId<'_>>,
    default: Option<LayoutId<'_>>,
    dialect: &Dialect<'_>,
) -> Outcome<RuleSet> {
    let is_uniform = kind == BlockKind::Uniform;
    let usual = if is_uniform { RuleSet::Std140 } else { RuleSet::Std430 };
    let Some(id) = own.or(default) else {
        if dialect.target() == Target::OpenGl && (is_uniform || kind == BlockKind::Storage) {
            refuse!(
                block,
                "{block} names no packing, and OpenGL's default, `shared`, leaves its offsets to \
                 the driver";
                "write `layout({})` on the block; if the shader is for Vulkan, set the target to \
                 `vulkan`", usual.name()
            );
        }
        return Ok(usual);
    };
    let rules = match id.name {
        "std140" => RuleSet::Std140,
        "std430" => RuleSet::Std430,
        "scalar" => RuleSet::Scalar,
        name => refuse!(
            id.token, "`{name}` leaves the offsets of {} to the driver", block;
            "write `{}` instead", usual.name()
        ),
    };
    let is_extended =
        rules == RuleSet::Scalar || (rules == RuleSet::Std430 && is_uniform && own.is_some());
    if is_extended && !dialect.enables("GL_EXT_scalar_block_layout") {
        refuse!(
            id.token, "{} on {} needs an extension", id.token, block;
            "add `#extension GL_EXT_scalar_block_layout : require`, or write `{}`", usual.name()
        );
    }
    Ok(rules)
}

impl<'s> Defaults<'s> {
    pub fn update(&mut self, qualifiers: &Qualifiers<'s>) -> Outcome<()> {
        qualifiers.check_words()?;
        let is_for_samplers = |id: &LayoutId<'_>| {
            matches!(
                id.name,
                "bindless_sampler" | "bound_sampler" | "bindless_image" | "bound_image"
            )
        };
        match qualifiers.layout.iter().find(|id| !self.take(id) && !is_for_samplers(id)) {
            Some(id) => Err(id.misplaced("a default declaration")),
            None => Ok(()),
        }
    }

    /// False if `id` is neither a packing nor a matrix order.
    fn take(&mut self, id: &LayoutId<'s>) -> bool {
        match id.name {
            _ if id.value.is_some() => return false,
            "row_major" | "column_major" => self.row_major = id.name == "row_major",
            _ if id.is_packing() => self.packing = Some(*id),
            _ => return false,
        }
        true
    }
}

impl<'s> LayoutId<'s> {
    fn alignment(&self, scope: &Scope<'s>) -> Outcome<Setting<'s>> {
        match Align::new(scope.qualifier_value(self)?) {
            Ok(align) => Ok(Some((align.get(), self.token))),
            Err(error) => refuse!(self.token, "{error}"; "use 4, 8, 16, 32 and so on"),
        }
    }

    fn is_packing(&self) -> bool {
        matches!(self.name, "std140" | "std430" | "scalar" | "shared" | "packed")
    }

    fn misplaced(&self, place: &str) -> Fault {
        fault!(
            self.token, "{} is not a known layout qualifier of {place}", self.token;
            "correct or remove it; if it is a macro, pass its definition as a define"
        )
    }
}
