//! The exported members of a C# script. Constructors and other parts of a partial class are not
//! followed, so an initial value here is only a suggestion for `defaults`.

use std::path::Path;

use super::declarations::{Bounds, Language, Parent, Script, Variable};
use super::tokens::Token::{self, Symbol, Word};
use super::tokens::{bracketed, csharp_tokens};

pub fn parse(path: &Path, text: &str) -> Script {
    let tokens = csharp_tokens(text);
    let mut script = Script::empty(path, Language::CSharp);
    // Godot wants the class to be named as its file.
    let class = path.file_stem().unwrap_or_default().to_string_lossy();
    for start in 0..tokens.len() {
        match &tokens[start..] {
            [keyword, name, Symbol(':'), rest @ ..] if keyword.is_word("class") && name.is_word(&class) => {
                script.parent = last_word_of_name(rest).map(Parent::Class);
            }
            rest @ [Symbol('['), ..] => script.variables.extend(exported_member(rest)),
            _ => {}
        }
    }
    script.picks_at_random = text.contains(".PickRandom(");
    script.class_name = Some(class.into_owned());
    script
}

/// `Resource`, of `Godot.Resource, IDrop`.
fn last_word_of_name(tokens: &[Token]) -> Option<String> {
    match tokens.iter().take_while(|token| matches!(token, Word(_) | Symbol('.'))).last()? {
        Word(name) => Some(name.clone()),
        _ => None,
    }
}

/// `tokens` start at a square bracket, which may open a list of attributes.
fn exported_member(tokens: &[Token]) -> Option<(String, Variable)> {
    let (attributes, mut rest) = bracketed(tokens)?;
    attributes.iter().find(|token| token.is_word("Export"))?;
    while let Some((_, after)) = bracketed(rest) {
        rest = after;
    }
    let end = rest.iter().position(|token| matches!(token, Symbol('{' | '=' | ';')))?;
    let [.., kind, Word(name)] = &rest[..end] else { return None };
    let (accessors, rest) = bracketed(&rest[end..]).unwrap_or((&[], &rest[end..]));
    let has_backing_field = accessors.iter().any(|token| matches!(token, Symbol('{' | '=')));
    let initial = match rest {
        _ if has_backing_field => Some(accessors.to_vec()),
        [Symbol('='), value @ ..] => value.split(|token| *token == Symbol(';')).next().map(<[_]>::to_vec),
        _ => None,
    };
    let variable = Variable {
        exported: true,
        type_name: Some(godot_type(kind)),
        initial,
        bounds: bounds(attributes),
        ..Variable::default()
    };
    Some((name.clone(), variable))
}

/// From the last token of a type.
fn godot_type(last: &Token) -> String {
    let Word(name) = last else { return "Array".into() };
    match name.as_str() {
        "double" => "float",
        "long" | "uint" | "short" | "byte" => "int",
        "string" => "String",
        "Vector2I" => "Vector2i",
        other => other,
    }
    .into()
}

/// From `[Export(PropertyHint.Range, "0,1,0.01")]`.
fn bounds(attributes: &[Token]) -> Option<Bounds> {
    let range = attributes.iter().position(|token| token.is_word("Range"))?;
    let Some(Token::Text(hint)) = attributes.get(range + 2) else { return None };
    let mut ends = hint.split(',').map(|end| end.trim().parse().ok());
    let bounds = Bounds { min: ends.next()??, max: ends.next()?? };
    (!hint.contains("or_greater")).then_some(bounds)
}
