//! The Boomlab model: one frame, stage by stage. Each stage keeps its own state, and hands plain values on.

use super::avoid::{Avoid, recentring_costs_room};
use super::blocker::Passing;
use super::close::Close;
use super::dodge::{Pivot, Rise};
use super::fades::Fades;
use super::follow::Chase;
use super::forecast::Forecast;
use super::frame::Asked;
use super::hold::Hold;
use super::length::Length;
use super::level::Level;
use super::motion::Motion;
use super::probes::Probes;
use super::props::Props;
use super::rig::{Report, Wish};
use super::swap::Swap;
use super::tuning::{LEFT_AFTER, MOST_QUERIES};
use super::whiskers::{Present, Whiskers};
use super::zoom::Zoom;
use super::{Frame, Input};

/// A cut eases by this many seconds, which is to say all the way.
const FOR_EVER: f32 = 1e3;

#[derive(Clone, Debug)]
pub(super) struct Solver {
    motion: Motion,
    avoid: Avoid,
    recentring_costs_room: bool,
    swap: Swap,
    chase: Chase,
    pivot: Pivot,
    blockers: Passing,
    rise: Rise,
    whiskers: Whiskers,
    hold: Hold,
    props: Props,
    length: Length,
    close: Close,
    fades: Fades,
}

impl Solver {
    pub fn new(input: &Input) -> Self {
        Self {
            motion: Motion::at_rest(input),
            avoid: Avoid::default(),
            recentring_costs_room: false,
            swap: Swap::default(),
            chase: Chase::default(),
            pivot: Pivot::default(),
            blockers: Passing::default(),
            rise: Rise::default(),
            whiskers: Whiskers::default(),
            hold: Hold::default(),
            props: Props::default(),
            length: Length::default(),
            close: Close::default(),
            fades: Fades::default(),
        }
    }

    pub fn report(&self) -> Report {
        Report {
            stride: self.motion.gait.stride(),
            swapped_to: self.swap.to,
            handed_over: self.avoid.handed_over,
            recentring_costs_room: self.recentring_costs_room,
        }
    }

    pub fn update(
        &mut self,
        level: &Level<'_>,
        input: &Input,
        wish: &Wish,
        zoom: &mut Zoom,
        probes: &mut Probes,
        dt: f32,
    ) -> Frame {
        let (profile, dt) = (level.profile, if input.cut { FOR_EVER } else { dt });
        let most = MOST_QUERIES + 2 * profile.whiskers.count.saturating_sub(8).min(32);
        // The level, with a budget that keeps `queries` back for later stages.
        let leaving = |queries: u32| level.allowing(most - queries);

        // What the player asks for, and where the pivot can be.
        let wanted = zoom.wanted(&wish.span);
        let last = if input.cut { wanted } else { self.length.metres() };
        self.motion.hand.overlook(self.avoid.handed_over);
        let motion = self.motion.observe(level, input, wish.look, wanted, dt);
        let avoided = self.avoid.advance(wish, dt);
        let look = wish.look.turned(avoided, 0.0);
        let intent = self.chase.advance(profile, (look, wish.bound_for), motion, last, dt);
        let pose = self.pivot.advance(level, &intent, motion, last, dt);
        let blockers = self.blockers.advance(level, pose.boom.pivot);
        let present = leaving(LEFT_AFTER.rise).excluding(blockers.objects());
        let zoomed = zoom.apply(&present, &wish.span, &pose.boom, &self.length, input);
        self.length.zoom_to(if input.cut { zoomed.wanted } else { zoomed.length });
        let (from, wanted) = (self.length.metres(), zoomed.wanted);

        // What limits the boom, now and soon.
        let safe = present.safe_distance(&pose.boom, wanted);
        let forecast = Forecast::new(level, &pose, motion, self.avoid.still_to_turn());
        let risen = self.rise.advance(&present, &pose, &forecast, safe, wanted, dt);
        let now = Present { forecast: &forecast, risen: &risen, blockers, length: from, wanted };
        let mut limits = self.whiskers.limits(&leaving(LEFT_AFTER.whiskers), &now, probes, dt);
        let along = self.props.limit(&leaving(LEFT_AFTER.props), &risen, &forecast, from, &mut limits, dt);
        self.hold.apply(profile, &motion.hand, &self.length, wanted, &mut limits, dt);

        // All the limits are known now, so the boom takes its one step.
        let step = self.length.step(profile, &limits, wanted, input.cut, dt);
        let cleared = self.props.clear(&leaving(LEFT_AFTER.clearing), &along, from, step, &limits, dt);
        self.length.take(profile, step, cleared.free, &limits, wanted, dt);
        let length = self.length.explained();

        // Last, place the eye at the boom's end, and fade what hides the character.
        let framing =
            self.close.frame(&leaving(LEFT_AFTER.framing), &risen, &forecast, &cleared, length.distance, dt);
        let (pivot, eye) = (risen.boom.pivot, risen.boom.at(length.distance) + framing.offset);
        self.fades.character(level, intent.feet, eye, dt);
        self.fades.props(&leaving(0), cleared.any_near, pivot, eye, dt);

        // The assists plan for the next frames, with the queries that are left.
        self.swap.advance(&leaving(0), &forecast, input.side, wish.bound_for.place.x, dt);
        self.recentring_costs_room =
            recentring_costs_room(&leaving(0), &forecast, wish.recentring, length.distance);
        self.avoid.plan(&leaving(1).excluding(blockers.objects()), &forecast, wanted, length.distance, dt);
        let asked =
            Asked { place: pose.granted, lead: intent.lead, ..Asked::new(wish, zoom.reached(&wish.span)) };
        Frame {
            character_opacity: self.fades.character,
            fades: self.fades.objects,
            fov: framing.fov,
            near_plane: framing.near_plane,
            eased_distance: self.length.eased_metres(),
            rise: risen.look.pitch - intent.look.pitch,
            avoided,
            dodged: pose.moved,
            offset: framing.offset,
            stepping_round: cleared.stepping_round,
            zoom_ignored: zoomed.ignored,
            ..Frame::plain(
                (&profile.lens, asked),
                pivot + framing.offset,
                risen.look,
                length,
                safe.distance,
                wanted,
                self.length.state(),
            )
        }
    }
}
