//! Errors that say where, what, and what to do.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::names::{one_line, terminal_text};

/// The result of anything that reads a user's input.
pub type Result<T> = std::result::Result<T, Error>;

/// A problem that the user can mend. `Display` gives the whole report.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Report>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Report {
    cause: String,
    file: Option<String>,
    excerpt: Option<Excerpt>,
    remedy: Option<String>,
}

/// The line of a file that an error is on.
#[derive(Clone, Debug, PartialEq)]
struct Excerpt {
    line_number: usize,
    line: String,
    marked: Range<usize>,
}

/// Longer causes are cut, since they may quote a whole damaged file.
const LONGEST_CAUSE_CHARS: usize = 400;
/// How much of a long line is kept to each side of the mark.
const CONTEXT_BYTES: usize = 200;

impl Error {
    /// An error with a cause: lower case, no full stop.
    pub fn new(cause: impl Into<String>) -> Self {
        let mut cause = cause.into();
        if let Some((end, _)) = cause.char_indices().nth(LONGEST_CAUSE_CHARS) {
            cause.replace_range(end.., "…");
        }
        Self(Box::new(Report { cause, ..Report::default() }))
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Marks the bytes `span` of `text`. Any span is safe to pass.
    #[must_use]
    pub fn at(mut self, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(span.end.clamp(start, line_end.min(start + CONTEXT_BYTES)));
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES).max(line_start));
        let to = text.floor_char_boundary((end + CONTEXT_BYTES).min(line_end));
        // Spaces stand in for what is cut, so that the report gives the true column.
        let indent = text[line_start..from].chars().count();
        self.0.excerpt = Some(Excerpt {
            line_number: text[..start].matches('\n').count() + 1,
            line: " ".repeat(indent) + &text[from..to],
            marked: indent + start - from..indent + end - from,
        });
        self
    }

    /// Says what to do about it.
    #[must_use]
    pub fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// The cause alone, for a status line.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { cause, file, excerpt, remedy } = &*self.0;
        let file = file.as_deref().map(one_line);
        let mut group = Group::with_title(Level::ERROR.primary_title(one_line(cause)));
        if let Some(excerpt) = excerpt {
            let snippet = Snippet::source(&excerpt.line)
                .line_start(excerpt.line_number)
                .path(file.as_deref())
                .annotation(AnnotationKind::Primary.span(excerpt.marked.clone()));
            group = group.element(snippet);
        } else if let Some(file) = file.as_deref() {
            group = group.element(Origin::path(file));
        }
        if let Some(remedy) = remedy {
            group = group.element(Level::HELP.message(one_line(remedy)));
        }
        f.write_str(&terminal_text(&Renderer::plain().render(&[group])))
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_gets_a_short_report_with_the_true_column() {
        let text = format!("first\n{}fault{}", "é".repeat(100_000), "z".repeat(100_000));
        let report = Error::new("bad").in_file("a.ron").at(&text, 200_006..200_011).to_string();
        assert!(report.contains("a.ron:2:100001") && report.contains("éfault"), "{report}");
        assert!(report.len() < 1000);
    }

    #[test]
    fn any_span_can_be_reported() {
        let text = "柱\n\n\té\n";
        for start in 0..12 {
            for end in 0..12 {
                assert!(Error::new("bad").at(text, start..end).to_string().starts_with("error: bad"));
            }
        }
    }
}
