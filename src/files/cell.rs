//! Names in CSV files.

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
