//! Finding things in RON text, which need not parse. The ron crate keeps no places for values.

use std::ops::Range;

use super::{Error, Source};

/// A word, number, string or punctuation mark.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// The first byte's place in the whole text.
    pub start: usize,
    /// How many brackets are around it. A bracket is outside its own pair.
    pub depth: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// Everything but white space and comments.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut start, mut open) = (0, 0_usize);
    std::iter::from_fn(move || {
        start += gap_length(&text[start..]);
        let text = &text[start..start + token_length(&text[start..])?];
        open = open.saturating_sub(usize::from(matches!(text, ")" | "]" | "}")));
        let token = Token { text, start, depth: open };
        open += usize::from(matches!(text, "(" | "[" | "{"));
        start += text.len();
        Some(token)
    })
}

fn gap_length(text: &str) -> usize {
    let mut rest = text.trim_start();
    loop {
        let comment_length = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => block_comment_length(rest.as_bytes()),
            _ => return text.len() - rest.len(),
        };
        rest = rest[comment_length..].trim_start();
    }
}

/// The length of the block comment that `bytes` starts with. In RON they nest.
fn block_comment_length(bytes: &[u8]) -> usize {
    let (mut at, mut open) = (2, 1);
    while open > 0 && at < bytes.len() {
        (at, open) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, open + 1),
            [b'*', b'/', ..] => (at + 2, open - 1),
            _ => (at + 1, open),
        };
    }
    at
}

fn token_length(text: &str) -> Option<usize> {
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '+' | '-');
    Some(match text.chars().next()? {
        '"' => string_length(text),
        'r' if let Some(length) = raw_string_length(text) => length,
        first if in_word(first) => text.find(|c| !in_word(c)).unwrap_or(text.len()),
        first => first.len_utf8(),
    })
}

fn string_length(text: &str) -> usize {
    let mut escaped = true;
    let closing = text.bytes().position(|byte| {
        let closes = !escaped && byte == b'"';
        escaped = !escaped && byte == b'\\';
        closes
    });
    closing.map_or(text.len(), |at| at + 1)
}

fn raw_string_length(text: &str) -> Option<usize> {
    let body = text[1..].trim_start_matches('#').strip_prefix('"')?;
    let opening = text.len() - body.len();
    let closing = format!("\"{}", &text[1..opening - 1]);
    Some(body.find(&closing).map_or(text.len(), |at| opening + at + closing.len()))
}

/// The value of the outermost field called `name`.
fn field_value<'a>(tokens: &'a [Token<'a>], name: &str) -> Option<&'a [Token<'a>]> {
    let (at, field) = (tokens.windows(2).enumerate())
        .filter(|(_, pair)| pair[0].text == name && pair[1].text == ":")
        .min_by_key(|(_, pair)| pair[0].depth)?;
    let (rest, depth) = (&tokens[at + 2..], field[0].depth);
    let end =
        rest.iter().position(|token| token.depth < depth || (token.depth == depth && token.text == ","));
    Some(&rest[..end.unwrap_or(rest.len())])
}

/// The place of a quoted string, as a `name` for choice: one object's name may be another's tag.
fn string_place(tokens: &[Token<'_>], quoted: &str) -> Option<usize> {
    let as_name =
        tokens.windows(3).position(|run| [run[0].text, run[1].text, run[2].text] == ["name", ":", quoted]);
    as_name.map(|at| at + 2).or_else(|| tokens.iter().position(|token| token.text == quoted))
}

/// Everything inside the brackets nearest around the token `at`.
fn siblings<'a>(tokens: &'a [Token<'a>], at: usize) -> &'a [Token<'a>] {
    let outside = |token: &Token<'_>| token.depth < tokens[at].depth;
    let start = tokens[..at].iter().rposition(outside).map_or(0, |bracket| bracket + 1);
    let end = tokens[at..].iter().position(outside).map_or(tokens.len(), |bracket| at + bracket);
    &tokens[start..end]
}

fn find(text: &str, path: &[&str]) -> Option<Range<usize>> {
    let all: Vec<_> = tokens(text).collect();
    let (mut scope, mut found) = (&all[..], &all[..0]);
    for needle in path {
        if needle.starts_with('"') {
            let at = string_place(scope, needle)?;
            (found, scope) = (&scope[at..=at], siblings(scope, at));
        } else if let Some(number) = needle.strip_prefix('#') {
            let (depth, inside) = (scope.first()?.depth + 1, scope.get(1..scope.len() - 1)?);
            let mut items = inside.split(|token| (token.depth, token.text) == (depth, ","));
            found = items.nth(number.parse::<usize>().ok()?.checked_sub(1)?)?;
            scope = found;
        } else {
            found = field_value(scope, needle)?;
            scope = found;
        }
    }
    Some(found.first()?.start..found.last()?.span().end)
}

impl Source {
    /// An error that marks the value of a RON field, such as `["objects", "\"van\"", "size"]`.
    ///
    /// Each needle narrows the search: a field name to that field's value, `#2` to a list's second item, and a
    /// quoted string to the object that holds it. If one is not found, the error names the file alone.
    pub fn error_at_field(&self, path: &[&str], cause: impl Into<String>) -> Error {
        let error = Error::new(cause).in_file(&self.name);
        match find(&self.text, path) {
            Some(span) => error.at(&self.text, span),
            None => error,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCENE: &str = r##"Scene( // name: "comment"
        notes: "name: \"quoted\" )", raw: r#"name: "(raw" "#, /* /* name: 1 */ name: 2 */
        objects: [
            (name: "柱", tags: ["van"], shape: Box(size: (1, 2, 3))),
            (shape: Box(size: (4, -5, 6)), name: "van"),
            (name: "ball"),
            (name: "last", size: 7),
        ],
        name: "Street")"##;

    fn marked(path: &[&str]) -> Option<&'static str> {
        find(SCENE, path).map(|span| &SCENE[span])
    }

    #[test]
    fn the_outermost_field_is_found_outside_comments_and_strings() {
        assert_eq!(marked(&["name"]), Some("\"Street\""));
    }

    #[test]
    fn a_name_finds_its_object_whatever_the_order_of_the_fields() {
        assert_eq!(marked(&["objects", "\"van\"", "size"]), Some("(4, -5, 6)"));
        assert_eq!(marked(&["\"柱\"", "shape"]), Some("Box(size: (1, 2, 3))"));
        assert_eq!(marked(&["\"ball\""]), Some("\"ball\""));
    }

    #[test]
    fn a_field_left_out_is_not_taken_from_the_next_object() {
        let error = Source::new("street.ron", SCENE).error_at_field(&["\"ball\"", "size"], "no size");
        assert_eq!(error, Error::new("no size").in_file("street.ron"));
    }

    #[test]
    fn text_cut_off_anywhere_can_be_searched() {
        for (end, _) in SCENE.char_indices() {
            assert!(find(&SCENE[..end], &["\"van\"", "size"]).is_none_or(|span| span.end <= end));
        }
    }
}
