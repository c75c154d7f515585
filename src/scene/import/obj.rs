//! Wavefront OBJ: vertices, faces, objects and groups. Every other statement is skipped.

use std::collections::HashMap;

use glam::DVec3;

use super::builder::{Builder, check_position};
use super::{MAX_NODES, MAX_VERTICES, check_limit, damaged, polygon};
use crate::files::{Error, Opened, Result, decode};

/// Reads the bytes of an OBJ file into `builder`.
pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<()> {
    let Opened { value: text, warning } = decode(bytes)?;
    builder.warnings.extend(warning);

    // Counting first refuses a model that is too large before any geometry is allocated.
    let mut vertex_count = 0;
    for statement in statements(&text) {
        match statement.keyword {
            "v" => vertex_count += 1,
            "f" => builder.count(statement.words().count().saturating_sub(2))?,
            _ => {}
        }
    }
    check_limit(vertex_count, MAX_VERTICES, "vertices")?;

    // All the vertices come before any face, since a face may use one from further down.
    let mut positions = Vec::with_capacity(vertex_count);
    for statement in statements(&text).filter(|statement| statement.keyword == "v") {
        positions.push(statement.position()?);
    }

    for group in read_groups(&text, &positions)? {
        let mut node = builder.start(group.name, group.object);
        builder.extend(&mut node, &group.triangles, |index| positions[index])?;
        builder.keep(node)?;
    }
    Ok(())
}

/// The faces under one `o` and `g`.
struct Group<'a> {
    name: Option<&'a str>,
    object: Option<&'a str>,
    triangles: Vec<[u32; 3]>,
}

fn read_groups<'a>(text: &'a str, positions: &[DVec3]) -> Result<Vec<Group<'a>>> {
    let mut groups = Vec::new();
    let mut group_by_names = HashMap::new();
    let (mut object, mut group, mut open) = (None, None, None);
    let mut vertices_above = 0;
    let mut corners = Vec::new();
    for statement in statements(text) {
        match statement.keyword {
            "v" => vertices_above += 1,
            "o" => (object, group, open) = (statement.name(), None, None),
            "g" => {
                // Exporters write these to mean "no group".
                group = statement.name().filter(|name| !matches!(*name, "default" | "(null)" | "off"));
                open = None;
            }
            "f" => {
                let index = *open.get_or_insert_with(|| {
                    *group_by_names.entry((object, group.or(object))).or_insert_with(|| {
                        groups.push(Group { name: group.or(object), object, triangles: Vec::new() });
                        groups.len() - 1
                    })
                });
                check_limit(groups.len(), MAX_NODES, "objects")?;
                statement.read_corners(vertices_above, positions.len(), &mut corners)?;
                polygon::triangulate(&corners, positions, &mut groups[index].triangles)
                    .map_err(|error| error.at(text, statement.span(statement.arguments)))?;
            }
            _ => {}
        }
    }
    Ok(groups)
}

/// A line, with those that continue it. Both parts are slices of `text`, the whole file.
struct Statement<'a> {
    text: &'a str,
    keyword: &'a str,
    arguments: &'a str,
}

fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let keyword_end = rest.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(rest.len());
        let (keyword, after) = rest.split_at(keyword_end);
        let line_end = |from: usize| after[from..].find('\n').map_or(after.len(), |at| from + at);
        let mut end = line_end(0);
        // Only numbers continue: a comment, a name or a Windows path may end in a backslash of its own.
        while matches!(keyword, "v" | "f")
            && end < after.len()
            && after[..end].trim_end_matches([' ', '\t']).ends_with('\\')
            && !after[..end].rsplit('\n').next().is_some_and(|line| line.contains('#'))
        {
            end = line_end(end + 1);
        }
        rest = &after[end..];
        (!keyword.is_empty()).then(|| Statement { text, keyword, arguments: after[..end].trim_ascii() })
    })
}

impl<'a> Statement<'a> {
    /// The arguments, without continuation marks or a comment.
    fn words(&self) -> impl Iterator<Item = &'a str> {
        let code = self.arguments.bytes().position(|byte| byte == b'#').unwrap_or(self.arguments.len());
        self.arguments[..code]
            .split_ascii_whitespace()
            .map(|word| word.strip_suffix('\\').unwrap_or(word))
            .filter(|word| !word.is_empty())
    }

    /// Where `part`, a slice of the file, is in it.
    fn span(&self, part: &str) -> std::ops::Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    fn error(&self, part: &str, cause: impl Into<String>) -> Error {
        damaged(cause).at(self.text, self.span(part))
    }

    /// A name may hold spaces, and a `#` as in "Box #2".
    fn name(&self) -> Option<&'a str> {
        let name = self.arguments.split_once(" # ").map_or(self.arguments, |(name, _comment)| name).trim();
        (!name.is_empty()).then_some(name)
    }

    /// The first three numbers. A weight or a colour may follow them.
    fn position(&self) -> Result<DVec3> {
        let mut words = self.words();
        let mut coordinate = || {
            let word =
                words.next().ok_or_else(|| self.error(self.keyword, "a vertex needs three coordinates"))?;
            // Some exporters follow the system's locale and write a decimal comma.
            word.parse()
                .or_else(|_| word.replace(',', ".").parse())
                .map_err(|_| self.error(word, format!("`{word}` is not a number")))
        };
        let position = DVec3::new(coordinate()?, coordinate()?, coordinate()?);
        check_position(position, "a vertex")
            .map_err(|error| error.at(self.text, self.span(self.arguments)))?;
        Ok(position)
    }

    /// Replaces `corners` with a face's zero-based vertex indices.
    fn read_corners(&self, vertices_above: usize, vertex_count: usize, corners: &mut Vec<u32>) -> Result<()> {
        corners.clear();
        for word in self.words() {
            let digits = &word[..word.bytes().position(|byte| byte == b'/').unwrap_or(word.len())];
            let number: i64 =
                digits.parse().map_err(|_| self.error(word, format!("`{word}` is not a vertex index")))?;
            let index = if number < 0 { vertices_above as i64 + number } else { number - 1 };
            if !(0..vertex_count as i64).contains(&index) {
                let reason = match number {
                    ..0 => format!("{vertices_above} vertices come before it"),
                    0 => "indices start at 1".to_owned(),
                    1.. => format!("the file has {vertex_count} vertices"),
                };
                return Err(self.error(digits, format!("vertex index {number} is out of range: {reason}")));
            }
            corners.push(index as u32);
        }
        if corners.len() < 3 {
            return Err(self.error(self.keyword, "a face needs at least three corners"));
        }
        Ok(())
    }
}
