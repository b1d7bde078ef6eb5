//! The few things that must be read from how a type is written. Traits decide all the rest, and
//! `verify` in the core catches a spelling that misleads.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::{Generics, Type, TypeParamBound, WherePredicate};

/// The outermost layer of a type.
enum Spelled {
    Slice(TokenStream),
    Array(TokenStream),
    Reference(TokenStream),
    /// The last name of a path, whether that is all of it, and what is in its angle brackets.
    Path {
        last: Ident,
        is_alone: bool,
        arguments: Option<TokenStream>,
    },
    Other,
}

fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

/// Looks through parentheses, and the invisible group around a `macro_rules!` type.
fn bare(ty: &TokenStream) -> Vec<TokenTree> {
    let tokens: Vec<TokenTree> = ty.clone().into_iter().collect();
    match &tokens[..] {
        [TokenTree::Group(group)]
            if matches!(group.delimiter(), Delimiter::None | Delimiter::Parenthesis) =>
        {
            bare(&group.stream())
        }
        _ => tokens,
    }
}

fn spelled(ty: &TokenStream) -> Spelled {
    let tokens = bare(ty);
    let stream = |tokens: &[TokenTree]| tokens.iter().cloned().collect();
    match &tokens[..] {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::Bracket => {
            let inside: Vec<TokenTree> = group.stream().into_iter().collect();
            match inside.iter().position(|token| is_punct(token, ';')) {
                Some(end) => Spelled::Array(stream(&inside[..end])),
                None => Spelled::Slice(group.stream()),
            }
        }
        [ampersand, rest @ ..] if is_punct(ampersand, '&') => {
            let rest = match rest {
                [tick, _, rest @ ..] if is_punct(tick, '\'') => rest,
                // A `$lifetime` fragment.
                [lifetime @ TokenTree::Group(_), rest @ ..]
                    if lifetime.to_string().starts_with('\'') =>
                {
                    rest
                }
                _ => rest,
            };
            Spelled::Reference(match rest {
                [TokenTree::Ident(word), rest @ ..] if word == "mut" => stream(rest),
                _ => stream(rest),
            })
        }
        _ => {
            let open = tokens.iter().position(|token| is_punct(token, '<'));
            let (path, arguments) = match (open, &tokens[..]) {
                (Some(open), [.., close]) if is_punct(close, '>') => {
                    (&tokens[..open], Some(stream(&tokens[open + 1..tokens.len() - 1])))
                }
                (Some(_), _) => return Spelled::Other,
                (None, path) => (path, None),
            };
            let mut words = path.iter().rev().skip_while(|token| is_punct(token, ':'));
            match words.next() {
                Some(TokenTree::Ident(last)) => Spelled::Path {
                    last: last.clone(),
                    is_alone: words.next().is_none(),
                    arguments,
                },
                _ => Spelled::Other,
            }
        }
    }
}

fn is_pointer(name: &Ident) -> bool {
    ["Box", "Rc", "Arc"].iter().any(|pointer| name == pointer)
}

/// The name of a type that is one identifier.
pub fn identifier(ty: &TokenStream) -> Option<Ident> {
    match spelled(ty) {
        Spelled::Path { last, is_alone: true, arguments: None } => Some(last),
        _ => None,
    }
}

const NUMBERS: [&str; 11] =
    ["f32", "u32", "i32", "f64", "u64", "i64", "u16", "i16", "u8", "i8", "bool"];

/// `f32` and the like, which can be nothing but a scalar.
pub fn is_number(ty: &TokenStream) -> bool {
    identifier(ty).is_some_and(|name| NUMBERS.contains(&name.to_string().as_str()))
}

/// A number, vector or matrix by its usual name, alone or in arrays.
pub fn holds_only_numbers(ty: &TokenStream) -> bool {
    match spelled(ty) {
        Spelled::Slice(inner) | Spelled::Array(inner) => holds_only_numbers(&inner),
        Spelled::Path { last, arguments: Some(inner), .. } if last == "Vec" => {
            holds_only_numbers(&inner)
        }
        Spelled::Path { last, is_alone, arguments } => {
            let name = last.to_string();
            let stem = name.trim_start_matches(['U', 'I', 'D', '1', '3', '4', '6', '8']);
            let stem = stem.trim_end_matches(['A', 'x', '2', '3', '4']);
            (is_alone && arguments.is_none() && NUMBERS.contains(&name.as_str()))
                || (stem != name && ["Vec", "Vector", "Mat", "Matrix", "Affine"].contains(&stem))
                || ["Quat", "F16", "f16", "Bool32", "DeviceAddress"].contains(&name.as_str())
        }
        _ => false,
    }
}

/// encase knows its `ArrayLength` by this name, too.
pub fn is_array_length(ty: &TokenStream) -> bool {
    matches!(spelled(ty), Spelled::Path { last, arguments: None, .. } if last == "ArrayLength")
}

/// `[T]` or `Vec<T>`, alone or behind a reference or smart pointer.
pub fn is_runtime_array(ty: &TokenStream) -> bool {
    match spelled(ty) {
        Spelled::Slice(_) => true,
        Spelled::Reference(target) => is_runtime_array(&target),
        Spelled::Path { last, arguments: Some(inner), .. } => {
            last == "Vec" || (is_pointer(&last) && is_runtime_array(&inner))
        }
        _ => false,
    }
}

/// Whether the type is the struct `name` itself, in arrays and pointers that are laid out as what
/// they hold.
pub fn holds(ty: &TokenStream, name: &Ident) -> bool {
    match spelled(ty) {
        Spelled::Slice(inner) | Spelled::Array(inner) | Spelled::Reference(inner) => {
            holds(&inner, name)
        }
        Spelled::Path { last, is_alone: true, .. } if last == *name || last == "Self" => true,
        Spelled::Path { last, arguments: Some(inner), .. } => {
            (last == "Vec" || is_pointer(&last)) && holds(&inner, name)
        }
        _ => false,
    }
}

/// Whether the type is spelled as a `Pointer` to the struct `name`, or to something that holds it.
pub fn points_to(ty: &TokenStream, name: &Ident) -> bool {
    let mut from_pointer = words(ty.clone()).into_iter().skip_while(|word| word != "Pointer");
    from_pointer.any(|word| word == *name || word == "Self")
}

/// `[T]`, or a parameter that is `?Sized`.
pub fn may_be_unsized(ty: &TokenStream, generics: &Generics) -> bool {
    let is_relaxed = |bound: &TypeParamBound| matches!(bound, TypeParamBound::Trait(bound) if bound.maybe.is_some());
    let Some(name) = identifier(ty) else { return matches!(spelled(ty), Spelled::Slice(_)) };
    let mut predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    generics.type_params().any(|param| param.ident == name && param.bounds.iter().any(is_relaxed))
        || predicates.any(|predicate| {
            matches!(predicate, WherePredicate::Type(predicate)
                if matches!(&predicate.bounded_ty, Type::Path(path) if path.path.is_ident(&name))
                    && predicate.bounds.iter().any(is_relaxed))
        })
}

/// `bitflags!` hides its integer in `<Flags as PublicFlags>::Internal`, and names it `Primitive`.
pub fn bitflags_primitive(ty: &TokenStream) -> Option<TokenStream> {
    let mut tokens = bare(ty);
    let [.., TokenTree::Ident(owner), _, _, _, TokenTree::Ident(last)] = &mut tokens[..] else {
        return None;
    };
    if owner != "PublicFlags" || last != "Internal" {
        return None;
    }
    *last = Ident::new("Primitive", last.span());
    Some(tokens.into_iter().collect())
}

/// The tokens with `path` for each `Self`, for use outside the struct.
pub fn with_self_as(tokens: TokenStream, path: &TokenStream) -> TokenStream {
    let replace = |token: TokenTree| match token {
        TokenTree::Ident(name) if name == "Self" => path.clone(),
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), with_self_as(group.stream(), path));
            replaced.set_span(group.span());
            TokenTree::Group(replaced).into()
        }
        other => other.into(),
    };
    tokens.into_iter().map(replace).collect()
}

/// Where the tokens start.
pub fn span(tokens: &TokenStream) -> Span {
    tokens.clone().into_iter().next().map_or_else(Span::call_site, |first| first.span())
}

/// The identifiers among the tokens, at any depth.
pub fn words(tokens: TokenStream) -> Vec<Ident> {
    let words_of = |token: TokenTree| match token {
        TokenTree::Ident(word) => vec![word],
        TokenTree::Group(group) => words(group.stream()),
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(words_of).collect()
}
