//! Users' names, written so that a spreadsheet, a Markdown page or a terminal shows them as text.

use std::borrow::Cow;

/// One CSV cell, quoted as needed. A name that a spreadsheet would run as a formula gets a leading `'`.
pub fn csv_text(name: &str) -> Cow<'_, str> {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    let text = if is_formula { Cow::Owned(format!("'{name}")) } else { Cow::Borrowed(name) };
    // Spreadsheets split at semicolons or tabs in some regions.
    if text.contains([',', ';', '\t', '"', '\n', '\r']) || text.trim() != text {
        Cow::Owned(format!("\"{}\"", text.replace('"', "\"\"")))
    } else {
        text
    }
}

/// Whether a terminal or an editor acts on `c`: a control code, a line break, or a change of direction.
fn is_acted_on(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escaped(text: &str, needs_it: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&needs_it) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if needs_it(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// `name` on one line, with line breaks and control codes spelt out as in `\n` and `\u{1b}`.
pub fn one_line(name: &str) -> Cow<'_, str> {
    escaped(name, is_acted_on)
}

/// As [`one_line`], for a whole text that keeps its lines and tabs.
pub fn terminal_text(text: &str) -> Cow<'_, str> {
    escaped(text, |c| is_acted_on(c) && !matches!(c, '\n' | '\t'))
}

/// `name` for a cell of a Markdown table.
pub fn markdown_text(name: &str) -> String {
    let escape = |c: char| match c {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | ':' | '@' | '#' => format!("\\{c}"),
        _ => c.to_string(),
    };
    one_line(name).chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_names_are_left_alone() {
        for name in ["", "north wall", "wall-2", "柱"] {
            assert_eq!(csv_text(name), name);
        }
    }

    #[test]
    fn control_codes_are_spelt_out_and_markup_is_escaped() {
        assert_eq!(one_line("柱 a\nb\u{1b}[2J\u{9b}\u{202e}"), r"柱 a\nb\u{1b}[2J\u{9b}\u{202e}");
        assert_eq!(terminal_text("a\tb\n\rc"), "a\tb\n\\rc");
        assert_eq!(markdown_text("a\\|*b* <i>\n[c](d)"), r"a\\\|\*b\* &lt;i&gt;\\n\[c\](d)");
    }

    #[test]
    fn formulas_become_text() {
        for name in ["=1+1", "+1", "-wall", "@SUM(A1)", " =1"] {
            assert_eq!(csv_text(name), format!("'{name}"));
        }
        assert_eq!(csv_text("=MAX(1,2)"), "\"'=MAX(1,2)\"");
    }

    #[test]
    fn a_csv_reader_gets_awkward_names_back() {
        let names = ["a,b", "the \"big\" one", "two\nlines", " padded ", "a;b"];
        let line = names.map(csv_text).join(",");
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(line.as_bytes());
        assert_eq!(reader.records().next().unwrap().unwrap(), names.to_vec());
    }
}
