//! The commands, the table and the links that the manual shows.
#![cfg(feature = "sandbox")]

mod common;

use std::path::PathBuf;

use common::{Folder, repository};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = repository("docs").read_dir().expect("no docs").flatten().map(|entry| entry.path());
    let pages = docs
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .chain([repository("README.md")]);
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).expect("cannot read a page"))).collect()
}

/// Each page's commands run in order, in a folder of their own.
#[test]
#[cfg_attr(not(all(feature = "mp4", target_os = "linux")), ignore = "needs Xvfb and MP4")]
fn every_command_in_the_manual_runs() {
    let mut count = 0;
    for (_, page) in pages() {
        let folder = Folder::with_display();
        for line in page
            .replace("\\\n", "")
            .lines()
            .filter(|line| line.starts_with("boomlab ") && !line.starts_with("boomlab ="))
        {
            folder.output(line);
            count += 1;
        }
    }
    assert!(count >= 12, "{count}");
}

#[test]
fn the_table_of_built_in_takes_is_what_its_command_prints() {
    let page = std::fs::read_to_string(repository("docs/figures.md")).unwrap();
    let table = Folder::new().output(page.lines().find(|line| line.starts_with("boomlab summary")).unwrap());
    assert!(page.contains(&table), "{table}");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_its_heading() {
    for (path, page) in pages() {
        for target in page
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|target| !target.starts_with("https:"))
        {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name("").join(file) };
            let anchor = |line: &str| {
                let words = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
                words.replace(|c: char| !(c.is_alphanumeric() || c == '-' || c == '_'), "")
            };
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            assert!(
                file.exists() && (heading.is_empty() || std::fs::read_to_string(file).is_ok_and(has_heading)),
                "{}: {target}",
                path.display()
            );
        }
    }
}

#[test]
fn each_module_uses_only_those_above_it_on_the_architecture_page() {
    let page = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let modules: Vec<_> = page
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split_once("/` |"))
        .map(|row| row.0)
        .skip(1)
        .collect();
    assert_eq!(modules.len(), 12);
    for (index, module) in modules.iter().enumerate() {
        let mut paths = vec![repository("src").join(module)];
        assert!(paths[0].is_dir(), "{module}");
        while let Some(path) = paths.pop() {
            paths.extend(path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()));
            let code = std::fs::read_to_string(&path).unwrap_or_default();
            for below in &modules[index + 1..] {
                let is_test = path
                    .strip_prefix(repository("src"))
                    .unwrap()
                    .components()
                    .any(|part| part.as_os_str().to_string_lossy().starts_with("tests"));
                assert!(
                    is_test || !code.contains(&format!("crate::{below}")),
                    "{} uses {below}",
                    path.display()
                );
            }
            assert!(
                ["render", "app"].contains(module) || !code.contains("macroquad::"),
                "{} uses macroquad",
                path.display()
            );
        }
    }
}
