//! Gathering the faults of neighbouring spots into findings.

use std::collections::HashMap;

use glam::{IVec3, Vec3};

use super::{Fault, Spot};

/// A finding takes in the like faults within this many spots of its worst. A whole level may be one object, so only
/// their places tell findings apart.
const REACH: f32 = 4.0;

/// One object's trouble of one kind, in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The fault at the spot where the trouble is worst.
    pub worst: Fault,
    pub feet: Vec3,
    pub spots: usize,
}

impl Finding {
    /// Where it is, in whole metres.
    pub fn place(&self) -> String {
        let IVec3 { x, y, z } = self.feet.round().as_ivec3();
        format!("{x}, {y}, {z}")
    }

    /// The kind of motion that showed the trouble, in a word.
    pub fn motion(&self) -> &'static str {
        if self.worst.walk.is_some() { "walk" } else { "orbit" }
    }
}

/// The worst trouble comes first, and within it the most widespread.
pub(super) fn rank(spots: &[Spot], spacing: f32) -> Vec<Finding> {
    let reach = Vec3::new(REACH * spacing.max(1.0), 2.5, REACH * spacing.max(1.0));
    let cell = |feet: Vec3| (feet / reach).floor().as_ivec3();
    let mut faults: Vec<_> =
        spots.iter().flat_map(|spot| spot.faults.iter().map(|fault| (spot.feet, fault))).collect();
    faults.sort_by(|a, b| b.1.amount.total_cmp(&a.1.amount));
    let (mut findings, mut in_cell) = (Vec::<Finding>::new(), HashMap::<_, Vec<usize>>::new());
    for (feet, fault) in faults {
        let around = (0..27).map(|i| cell(feet) + IVec3::new(i % 3, i / 3 % 3, i / 9) - 1);
        let mut alike = around.filter_map(|cell| in_cell.get(&(fault.trouble, fault.object, cell))).flatten();
        if let Some(&index) = alike.find(|&&index| ((findings[index].feet - feet) / reach).length() <= 1.0) {
            findings[index].spots += 1;
        } else {
            in_cell.entry((fault.trouble, fault.object, cell(feet))).or_default().push(findings.len());
            findings.push(Finding { worst: fault.clone(), feet, spots: 1 });
        }
    }
    findings.sort_by_key(|finding| std::cmp::Reverse((finding.worst.trouble, finding.spots)));
    findings
}
