//! RON files: versions, leniency, and errors in a designer's words.

use ron::error::{Error as Code, Position, SpannedError};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::tokens::{Token, tokens};
use super::{Error, Result, Source};

/// The most brackets that may be open at once.
const DEEPEST_NESTING: usize = 32;

/// Parses a versioned RON file, whose leading `type_name` may be left out.
///
/// Optional fields are written bare, and whole numbers with or without `.0`.
///
/// # Errors
///
/// If the file is of another type, is newer than `newest_version`, or does not parse.
pub fn parse_ron<T: DeserializeOwned>(source: &Source, type_name: &str, newest_version: u32) -> Result<T> {
    let text = &source.text;
    check_version(text, newest_version)
        .and_then(|()| normalise(text, type_name))
        .and_then(|normal| {
            let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
            options.from_str(&normal).map_err(|error| explain(text, &error))
        })
        .map_err(|error| error.in_file(&source.name))
}

/// The known name that `name` is most likely a slip for, or `None` when nothing is close.
pub fn nearest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.to_lowercase().chars().take(100).collect();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let is_part = name.len() >= 3 && candidate.contains(&name);
        let likeness = strsim::normalized_damerau_levenshtein(&name, &candidate);
        if is_part { 0.5 + likeness / 2.0 } else { likeness }
    };
    (known.into_iter().map(|candidate| (likeness(candidate), candidate)))
        .filter(|&(likeness, _)| likeness > 0.55)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

fn check_version(text: &str, newest: u32) -> Result<()> {
    let mut fields = tokens(text).filter(|token| token.depth == 1);
    let mut previous = "";
    fields.find(|token| (std::mem::replace(&mut previous, token.text), token.text) == ("version", ":"));
    let Some(value) = fields.next() else { return Ok(()) };
    let error = match value.text.trim_matches('"').parse::<f64>() {
        Ok(version) if version.is_finite() && version > f64::from(newest) => Error::new(format!(
            "the file is version {}, newer than this Boomlab, which reads up to version {newest}",
            value.text
        ))
        .remedy("update Boomlab"),
        Ok(version) if version >= 1.0 && version.fract() == 0.0 => return Ok(()),
        _ => Error::new(format!("there is no version `{}`", value.text))
            .remedy(format!("versions are whole numbers from 1: write `version: {newest}`")),
    };
    Err(error.at(text, value.span()))
}

/// Checks the type name and the nesting, and blanks the name and every `.0`. Nothing moves, so ron's
/// places still hold for `text`.
fn normalise(text: &str, type_name: &str) -> Result<String> {
    let mut normal = text.to_owned();
    let mut blank = |end: usize, length: usize| normal.replace_range(end - length..end, &" ".repeat(length));
    let mut outermost =
        tokens(text).filter(|token| token.depth == 0).skip_while(|token| "#![]".contains(token.text));
    match (outermost.next(), outermost.next().map(|token| token.text)) {
        (Some(Token { text: "(", .. }), _) => {}
        (Some(name), _) if name.text.eq_ignore_ascii_case(type_name) => {
            blank(name.span().end, name.text.len());
        }
        (Some(name), Some("(")) => {
            return Err(Error::new(format!(
                "expected a `{type_name}`, but this file holds a `{}`",
                name.text
            ))
            .at(text, name.span())
            .remedy(format!("choose a file that starts with `{type_name}(`")));
        }
        (first, _) => {
            return Err(Error::new(format!("this is not a `{type_name}` in RON"))
                .at(text, first.map_or(0..0, |token| token.span()))
                .remedy(format!("put the fields between `{type_name}(` and `)`")));
        }
    }
    for token in tokens(text) {
        if token.depth > DEEPEST_NESTING {
            return Err(Error::new(format!("brackets are nested more than {DEEPEST_NESTING} deep"))
                .at(text, token.span())
                .remedy("close the brackets that are left open"));
        }
        if let Some((whole, zeros)) = token.text.split_once('.')
            && whole.parse::<u32>().is_ok()
            && zeros.bytes().all(|digit| digit == b'0')
        {
            blank(token.span().end, 1 + zeros.len());
        }
    }
    Ok(normal)
}

fn explain(text: &str, error: &SpannedError) -> Error {
    let stop = byte_offset(text, error.span.end);
    let behind = tokens(text).take_while(|token| token.start < stop).last();
    let ahead = tokens(text).find(|token| token.span().end > stop);
    // ron stops after what it has read and dislikes, and before what it cannot read.
    let was_read = matches!(
        error.code,
        Code::Message(_)
            | Code::NoSuchStructField { .. }
            | Code::NoSuchEnumVariant { .. }
            | Code::MissingStructField { .. }
            | Code::DuplicateStructField { .. }
            | Code::InvalidValueForType { .. }
            | Code::ExpectedDifferentLength { .. }
            | Code::ExpectedDifferentStructName { .. }
            | Code::IntegerOutOfBounds
    );
    let culprit = if was_read { behind.or(ahead) } else { ahead.or(behind) };
    let span = culprit.map_or(0..0, |token| token.span());
    let after_decimal_comma = text[..span.start].strip_suffix(',').is_some_and(|before| {
        before.ends_with(|c: char| c.is_ascii_digit())
            && text[span.start..].starts_with(|c: char| c.is_ascii_digit())
    });
    let report = match culprit.map_or("", |token| token.text) {
        _ if was_read => describe(&error.code),
        _ if ahead.is_none() => Error::new("the file ends too soon")
            .remedy("close every bracket, quotation mark and comment, or restore the missing end"),
        _ if after_decimal_comma => {
            Error::new("a comma splits this number").remedy("write decimals with a point, as in `0.2`")
        }
        "“" | "”" | "„" | "‘" | "’" | "'" => {
            describe(&error.code).remedy("put text between straight \" marks")
        }
        _ => describe(&error.code),
    };
    report.at(text, span)
}

/// ron counts lines and characters from 1.
fn byte_offset(text: &str, position: Position) -> usize {
    let line_start: usize =
        text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    let column = text[line_start..].char_indices().nth(position.col.saturating_sub(1));
    column.map_or(text.len(), |(at, _)| line_start + at)
}

fn describe(code: &Code) -> Error {
    let (cause, remedy) = match code {
        Code::NoSuchStructField { expected, found, .. } => return unknown("field", found, expected),
        Code::NoSuchEnumVariant { expected, found, .. } => return unknown("value", found, expected),
        Code::Message(message) => return Error::new(message),
        Code::MissingStructField { field, .. } => {
            (format!("missing field `{field}`"), "add it inside these brackets")
        }
        Code::DuplicateStructField { field, .. } => {
            (format!("the field `{field}` is given twice"), "remove one")
        }
        Code::ExpectedFloat => {
            ("expected a number".into(), "write one such as `0.2`, without quotes or a unit")
        }
        Code::ExpectedInteger | Code::InvalidIntegerDigit { .. } => {
            ("expected a whole number".into(), "write one such as `8`, without quotes or a unit")
        }
        Code::ExpectedBoolean => {
            ("expected `true` or `false`".into(), "write it in lower case, without quotes")
        }
        Code::ExpectedMap => ("expected a map".into(), "write it as in `{\"name\": 1.5}`"),
        Code::ExpectedString => ("expected text".into(), "put it between \" marks"),
        Code::ExpectedIdentifier => ("expected a name".into(), "write fields and choices without quotes"),
        Code::ExpectedComma => (
            "expected a comma".into(),
            "put one after each value; numbers take no unit, and counts no fraction",
        ),
        Code::InvalidEscape(_) => ("a `\\` in text starts an escape".into(), "write `/` or `\\\\` in paths"),
        Code::TrailingCharacters => {
            ("there is more after the last `)`".into(), "look above for a `)` too many")
        }
        _ => {
            let mut cause = code.to_string();
            if let Some(initial) = cause.get_mut(..1) {
                initial.make_ascii_lowercase();
            }
            (cause, "fields are written `name: value,` with points in `( )` and lists in `[ ]`")
        }
    };
    Error::new(cause).remedy(remedy)
}

fn unknown(kind: &str, found: &str, known: &[&str]) -> Error {
    Error::new(format!("unknown {kind} `{found}`")).remedy(match nearest_name(found, known.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use one of `{}`", known.join("`, `")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq, serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        version: u32,
        name: String,
        sphere_radius: f32,
        count: u32,
        aim: Option<Aim>,
        position: [f32; 3],
    }

    #[derive(Debug, PartialEq, serde::Deserialize)]
    enum Aim {
        Ahead,
        FromCamera,
    }

    fn parse(text: &str) -> Result<Sample> {
        parse_ron(&Source::new("tight.ron", text), "Profile", 1)
    }

    #[test]
    fn files_as_people_type_them_read_the_same() {
        let name = "version: 2.0".to_owned();
        let expected =
            Sample { name, sphere_radius: 5.0, count: 8, aim: Some(Aim::Ahead), ..Sample::default() };
        for text in [
            r#"Profile(name: "version: 2.0", sphere_radius: 5.0, count: 8, aim: Ahead)"#,
            "// version: 3\n(name: \"version: 2.0\", sphere_radius: 5, /* ( */ count: 8.00, aim: Some(Ahead),) // end",
            r#"#![enable(implicit_some)] profile (name: r"version: 2.0", sphere_radius: 5., count: 8, aim: Ahead)"#,
        ] {
            assert_eq!(parse(text).unwrap(), expected);
        }
    }

    #[test]
    fn mistakes_get_a_place_a_cause_and_a_remedy() {
        for (text, place, words) in [
            ("(\nname: \"柱柱\", sphere_raduis: 0.3)", "2:13", "did you mean `sphere_radius`?"),
            ("(colour: 1)", "1:2", "use one of `version`, `name`"),
            ("(aim: fromcamera)", "1:7", "did you mean `FromCamera`?"),
            ("(sphere_radius: 0,2)", "1:19", "with a point"),
            ("(sphere_radius: \"big\")", "1:17", "expected a number"),
            ("(count: 1.0\n name: \"\")", "2:2", "expected a comma"),
            ("(count: 1, count: 2)", "1:12", "twice"),
            ("(name: “a”)", "1:8", "straight"),
            ("(name: \"C:\\levels\")", "1:8", "in paths"),
            ("(count: 1,\n", "1:10", "ends too soon"),
            ("Scene(objects: [])", "1:1", "holds a `Scene`"),
            ("{\"count\": 1}", "1:1", "not a `Profile` in RON"),
            ("(version: 0)", "1:11", "no version `0`"),
            ("(novel: {a: <(version: 1)>}, version: 2)", "1:39", "newer"),
            (&"(".repeat(100_000), "1:34", "nested"),
        ] {
            let report = parse(text).unwrap_err().to_string();
            for part in [&format!("tight.ron:{place}\n"), words, "help:"] {
                assert!(report.contains(part), "{part} is not in\n{report}");
            }
        }
    }

    #[test]
    fn only_close_names_are_suggested() {
        let known = ["fov", "sphere_radius", "return_time", "return_delay"];
        assert_eq!(nearest_name("fvo", known), Some("fov"));
        assert_eq!(nearest_name("radius", known), Some("sphere_radius"));
        assert_eq!(nearest_name("ReturnDelay", known), Some("return_delay"));
        assert_eq!(nearest_name("banana", known), None);
    }

    #[test]
    fn damaged_text_parses_or_gets_a_report() {
        let mut random = fastrand::Rng::with_seed(2);
        let pieces: Vec<char> = "()[]{}\"'\\/*#r:,.0-e\n\t柱\u{a0}".chars().collect();
        for _ in 0..3000 {
            let mut text: Vec<char> =
                "Profile(version: 1, /* é */ name: \"柱\",\n position: (1.0, 2, -3), aim: Ahead)"
                    .chars()
                    .collect();
            for _ in 0..3 {
                let at = random.usize(..text.len());
                text.splice(at..at + random.usize(..2), random.choice(&pieces).copied());
            }
            if let Err(error) = parse(&String::from_iter(text)) {
                assert!(error.to_string().contains("tight.ron:"));
            }
        }
    }
}
