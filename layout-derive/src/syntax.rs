//! The item that a derive is given. Types and expressions stay tokens: rustc understands them, and
//! syn would need its `full` feature to.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Generics, Ident, Index, Member, Result, Token, Visibility, token};

pub struct Item {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub ident: Ident,
    pub generics: Generics,
    pub data: Data,
}

pub enum Data {
    Struct(Vec<Field>),
    Tuple(Vec<Field>),
    Enum(Vec<Variant>),
    Union(Token![union]),
}

pub struct Field {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub member: Member,
    pub ty: TokenStream,
}

pub struct Variant {
    pub attrs: Vec<Attribute>,
    pub ident: Ident,
    pub has_fields: bool,
}

impl Parse for Item {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (attrs, vis) = (input.call(Attribute::parse_outer)?, input.parse()?);
        let is_enum = input.parse::<Option<Token![enum]>>()?.is_some();
        let is_struct = input.parse::<Option<Token![struct]>>()?.is_some();
        let union = if is_enum || is_struct { None } else { Some(input.parse()?) };
        let (ident, mut generics) = (input.parse()?, input.parse::<Generics>()?);
        let content;
        let mut tuple = None;
        if input.peek(token::Paren) {
            syn::parenthesized!(content in input);
            tuple = Some(fields(&content, false)?);
        }
        generics.where_clause = input.parse()?;
        let data = if input.parse::<Option<Token![;]>>()?.is_some() {
            tuple.map_or(Data::Struct(Vec::new()), Data::Tuple)
        } else {
            let content;
            syn::braced!(content in input);
            match union {
                Some(union) => content.parse::<TokenStream>().map(|_| Data::Union(union))?,
                None if is_enum => {
                    let variants = Punctuated::<_, Token![,]>::parse_terminated(&content)?;
                    Data::Enum(variants.into_iter().collect())
                }
                None => Data::Struct(fields(&content, true)?),
            }
        };
        Ok(Self { attrs, vis, ident, generics, data })
    }
}

fn fields(input: ParseStream<'_>, are_named: bool) -> Result<Vec<Field>> {
    let mut fields = Vec::new();
    while !input.is_empty() {
        let (attrs, vis) = (input.call(Attribute::parse_outer)?, input.parse()?);
        let member = if are_named {
            let name = input.parse()?;
            input.parse::<Token![:]>()?;
            Member::Named(name)
        } else {
            Member::Unnamed(Index::from(fields.len()))
        };
        fields.push(Field { attrs, vis, member, ty: until_comma(input, true)? });
        input.parse::<Option<Token![,]>>()?;
    }
    Ok(fields)
}

impl Parse for Variant {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let attrs = input.call(Attribute::parse_outer)?;
        input.parse::<Visibility>()?;
        let ident = input.parse()?;
        let has_fields = input.peek(token::Paren) || input.peek(token::Brace);
        expression(input)?;
        Ok(Self { attrs, ident, has_fields })
    }
}

/// The tokens up to the next comma that is not part of the expression.
pub fn expression(input: ParseStream<'_>) -> Result<TokenStream> {
    until_comma(input, false)
}

/// In a type, each `<` opens a list. In an expression only one at its start or after `::` does.
fn until_comma(input: ParseStream<'_>, is_type: bool) -> Result<TokenStream> {
    input.step(|start| {
        let (mut cursor, mut tokens, mut depth) = (*start, Vec::new(), 0_usize);
        while let Some((token, rest)) = cursor.token_tree() {
            let before = match tokens.last() {
                Some(TokenTree::Punct(punct)) => Some((punct.as_char(), punct.spacing())),
                Some(_) => None,
                None => Some((':', Spacing::Alone)),
            };
            if let TokenTree::Punct(punct) = &token {
                match (punct.as_char(), before) {
                    (',', _) if depth == 0 => break,
                    ('<', Some((':' | '=', _))) => depth += 1,
                    ('<', _) if is_type || depth > 0 => depth += 1,
                    ('>', Some(('-', Spacing::Joint))) => {}
                    ('>', _) => depth = depth.saturating_sub(1),
                    _ => {}
                }
            }
            tokens.push(token);
            cursor = rest;
        }
        Ok((tokens.into_iter().collect(), cursor))
    })
}
