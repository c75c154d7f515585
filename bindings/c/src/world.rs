//! The game's callbacks as a `CollisionWorld`.

use std::cell::Cell;
use std::ffi::{c_char, c_void};

use boomlab::camera::{CollisionWorld, Filter, Hit, Layer, Mover, ObjectId, Surface, Sweep, Vector};

use crate::error::{BOOMLAB_BAD_ANSWER, Fault};
use crate::types::{
    BOOMLAB_LAYER_BLOCKER, BOOMLAB_LAYER_OCCLUDER, BOOMLAB_LAYER_SLIM, BOOMLAB_LAYER_SOLID, BoomlabHit,
    BoomlabMover, BoomlabQuery, BoomlabVec3, BoomlabWorld,
};

/// A `mover` callback that never returns 0 is stopped here.
const MOST_MOVERS: u32 = 4096;

type Ask = unsafe extern "C" fn(*mut c_void, *const BoomlabQuery, *mut BoomlabHit) -> i32;

pub(crate) struct World<'a> {
    callbacks: &'a BoomlabWorld,
    sweep: Ask,
    nearest: Ask,
    tags: &'a [*const c_char],
    /// The callback that last gave a number that is not finite.
    at_fault: Cell<Option<&'static str>>,
}

impl<'a> World<'a> {
    pub fn new(callbacks: &'a BoomlabWorld, tags: &'a [*const c_char]) -> Result<Self, Fault> {
        let (sweep, nearest) = (
            callbacks.sweep.ok_or_else(|| Fault::null("sweep"))?,
            callbacks.nearest.ok_or_else(|| Fault::null("nearest"))?,
        );
        Ok(Self { callbacks, sweep, nearest, tags, at_fault: Cell::new(None) })
    }

    pub fn verdict(&self) -> Result<(), Fault> {
        self.at_fault.get().map_or(Ok(()), |name| {
            Err(Fault(BOOMLAB_BAD_ANSWER, format!("`{name}` gave a number that is not finite")))
        })
    }

    fn is_sound(&self, name: &'static str, vectors: &[BoomlabVec3], number: f32) -> bool {
        let is_sound = vectors.iter().flat_map(|it| [it.x, it.y, it.z]).chain([number]).all(f32::is_finite);
        self.at_fault.set(self.at_fault.get().or((!is_sound).then_some(name)));
        is_sound
    }

    /// The query lives for as long as `ask` runs.
    fn with_query<T>(&self, sweep: &Sweep, filter: &Filter<'_>, ask: impl FnOnce(&BoomlabQuery) -> T) -> T {
        let surfaces = [
            (BOOMLAB_LAYER_OCCLUDER, Surface::new(Layer::Occluder)),
            (BOOMLAB_LAYER_BLOCKER, Surface::blocker()),
            (BOOMLAB_LAYER_SOLID, Surface::new(Layer::Solid)),
            (BOOMLAB_LAYER_SLIM, Surface::new(Layer::Slim)),
        ];
        let excluded: [u64; 8] =
            std::array::from_fn(|index| filter.excluded().get(index).map_or(0, |id| id.0));
        ask(&BoomlabQuery {
            size: size_of::<BoomlabQuery>() as u32,
            origin: sweep.origin.into(),
            direction: sweep.direction.into(),
            length: sweep.length,
            radius: sweep.radius,
            layers: surfaces
                .into_iter()
                .filter(|(_, surface)| filter.may_accept(*surface))
                .map(|(bit, _)| bit)
                .sum(),
            excluded_count: filter.excluded().len().min(excluded.len()) as u32,
            ignored_tag_count: self.tags.len() as u32,
            excluded: excluded.as_ptr(),
            ignored_tags: self.tags.as_ptr(),
        })
    }

    fn hit(&self, name: &'static str, ask: Ask, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        let mut hit = BoomlabHit { size: size_of::<BoomlabHit>() as u32, ..BoomlabHit::default() };
        // SAFETY: the caller of the update vouched for its callbacks, and both pointers are good for the call.
        let found = self
            .with_query(sweep, filter, |query| unsafe { ask(self.callbacks.context, query, &raw mut hit) });
        (found != 0 && self.is_sound(name, &[hit.normal], hit.distance))
            .then(|| Hit::new(hit.distance, hit.normal, ObjectId(hit.object)))
    }
}

impl CollisionWorld for World<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        let mut hit = self.hit("sweep", self.sweep, sweep, filter)?;
        hit.distance = hit.distance.min(sweep.length).max(0.0);
        Some(hit)
    }

    fn nearest(&self, point: Vector, reach: f32, filter: &Filter<'_>) -> Option<Hit> {
        self.hit("nearest", self.nearest, &Sweep::new(point, [0.0; 3], 0.0, reach), filter)
            .filter(|hit| hit.distance < reach)
    }

    fn movers(&self, point: Vector, reach: f32, filter: &Filter<'_>, report: &mut dyn FnMut(Mover)) {
        let Some(ask) = self.callbacks.mover else { return };
        self.with_query(&Sweep::new(point, [0.0; 3], 0.0, reach), filter, |query| {
            for index in 0..MOST_MOVERS {
                let mut mover =
                    BoomlabMover { size: size_of::<BoomlabMover>() as u32, ..BoomlabMover::default() };
                // SAFETY: as in `hit`.
                if unsafe { ask(self.callbacks.context, query, index, &raw mut mover) } == 0 {
                    break;
                } else if self.is_sound("mover", &[mover.velocity, mover.centre, mover.spin], 0.0) {
                    report(
                        Mover::new(ObjectId(mover.object), mover.velocity)
                            .with_spin(mover.centre, mover.spin),
                    );
                }
            }
        });
    }
}
