//! Mines and drums.

use super::body::{Body, Surface, Surroundings};
use super::event::Log;
use super::field::Field;
use super::kind::Explosive;
use super::roster::{Placed, Roster};
use super::{
    Blast, Digest, EventKind, FRAMES_PER_SECOND, Luck, MineFuse, Point, Rect, Terrain, Vector,
};

const MINE_CHARGE: Explosive = Explosive { damage_hp: 50, crater_px: 97, below_px: 16 };
const DRUM_CHARGE: Explosive = Explosive { below_px: 0, ..MINE_CHARGE };
const LONGEST_RANDOM_FUSE_FRAMES: u32 = 3 * FRAMES_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HazardKind {
    Mine,
    Drum,
}

impl HazardKind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Mine => "mine",
            Self::Drum => "drum",
        }
    }

    pub const fn mask_at(self, at: Point) -> Rect {
        match self {
            Self::Mine => Rect::standing(at, 7, 5),
            Self::Drum => Rect::standing(at, 21, 27),
        }
    }

    /// The blast that one would make at `at`.
    pub const fn blast_at(self, at: Point) -> Blast {
        let charge = match self {
            Self::Mine => MINE_CHARGE,
            Self::Drum => DRUM_CHARGE,
        };
        Blast::new(charge, self.mask_at(at).centre())
    }

    fn surroundings(self, terrain: &Terrain) -> Surroundings<impl Fn(Rect) -> bool> {
        let mask = self.mask_at(Point::default());
        Surroundings { mask, blocks: |rect| terrain.touches(rect), water: terrain.water }
    }
}

/// A mine or a drum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hazard {
    pub kind: HazardKind,
    /// The frame of its blast, once a mine is lit or a drum is hit.
    pub explodes_at: Option<u32>,
    /// It has exploded or sunk, and only keeps its place in the list.
    is_gone: bool,
    body: Body,
}

impl Hazard {
    /// A living worm's point lights a mine from this far, counted as |dx| + |dy|.
    pub const MINE_RANGE_PX: i32 = 48;

    pub const fn new(kind: HazardKind, at: Point) -> Self {
        Self { kind, explodes_at: None, is_gone: false, body: Body::resting_at(at) }
    }

    /// Its bottom centre.
    pub const fn at(&self) -> Point {
        self.body.at()
    }

    pub const fn mask(&self) -> Rect {
        self.kind.mask_at(self.at())
    }

    /// Where blasts and a mine's range are measured to.
    pub const fn point(&self) -> Point {
        self.mask().centre()
    }

    pub const fn velocity(&self) -> Vector {
        self.body.velocity
    }

    /// Whether a worm whose [point](super::Worm::point) is there would light this, as a mine.
    pub const fn has_in_range(&self, point: Point) -> bool {
        let own = self.point();
        (own.x - point.x).abs() + (own.y - point.y).abs() <= Self::MINE_RANGE_PX
    }

    /// A square that holds all that is within a mine's range of `point`.
    pub(super) const fn range_around(point: Point) -> Rect {
        Rect::around(point, Self::MINE_RANGE_PX)
    }

    fn is_settled(&self, terrain: &Terrain) -> bool {
        self.is_gone
            || (self.explodes_at.is_none() && self.kind.surroundings(terrain).holds(&self.body))
    }
}

impl Placed for Hazard {
    const REACH_PX: i32 = HazardKind::Drum.mask_at(Point::new(0, 0)).right;

    fn foot(&self) -> Point {
        self.at()
    }

    fn bounds(&self) -> Rect {
        self.mask()
    }
}

impl Roster<Hazard> {
    pub fn of(kind: HazardKind, places: &[Point]) -> Self {
        Self::new(places.iter().map(|&at| Hazard::new(kind, at)).collect())
    }

    pub fn remaining(&self) -> impl Iterator<Item = (usize, &Hazard)> {
        self.list().iter().enumerate().filter(|(_, hazard)| !hazard.is_gone)
    }

    #[inline]
    pub fn remaining_in(&self, rect: Rect) -> impl Iterator<Item = (usize, &Hazard)> {
        self.all_in(rect).filter(|(_, hazard)| !hazard.is_gone)
    }

    /// The one that overlaps `rect` and stops a body whose mask is now `own`. A body that is
    /// already inside one passes through it.
    #[inline]
    pub fn obstacle_in(&self, rect: Rect, own: Rect) -> Option<usize> {
        let mut touched = self.remaining_in(rect);
        touched.find(|(_, hazard)| !hazard.mask().overlaps(own)).map(|(index, _)| index)
    }

    /// Wakes those in `area` that nothing holds.
    pub fn disturb(&mut self, area: Rect, terrain: &Terrain) {
        for index in self.indices_in(area) {
            if !self[index].is_settled(terrain) {
                self.wake(index);
            }
        }
    }

    pub fn hash_into(&self, digest: &mut Digest) {
        digest.words(&[self.list().len() as i64]);
        for (index, hazard) in self.remaining() {
            digest.words(&[index as i64, hazard.explodes_at.map_or(-1, i64::from)]);
            hazard.body.hash_into(digest);
        }
    }
}

impl Field {
    fn hazards(&mut self, kind: HazardKind) -> &mut Roster<Hazard> {
        match kind {
            HazardKind::Mine => &mut self.mines,
            HazardKind::Drum => &mut self.drums,
        }
    }

    /// Throws the mines that `blast` reaches, and sets the drums off.
    pub(super) fn hit_hazards(&mut self, blast: &Blast, frame: u32) {
        for index in self.mines.indices_in(blast.area()) {
            let mine = &self.mines[index];
            let push = blast.push_at(mine.point());
            if push != Vector::ZERO && !mine.is_gone && !self.terrain.touches(mine.mask()) {
                self.mines.update(index, |mine| mine.body.push(push));
                self.mines.wake(index);
            }
        }
        for index in self.drums.indices_in(blast.area()) {
            let drum = &self.drums[index];
            if drum.explodes_at.is_none() && !drum.is_gone && blast.damage_at(drum.point()) > 0 {
                self.drums.update(index, |drum| drum.explodes_at = Some(frame + 1));
                self.drums.wake(index);
            }
        }
    }

    /// Moves the mines or the drums that are awake. They stay awake for [`Self::burn_fuses`].
    pub(super) fn move_hazards(&mut self, kind: HazardKind, log: &mut Log) {
        if self.hazards(kind).awake().is_empty() {
            return;
        }
        let surface = Surface { friction: self.scheme.sliding_friction(), rebounds: true };
        let awake = self.hazards(kind).take_awake();
        for &index in &awake {
            let Hazard { mut body, is_gone, .. } = self.hazards(kind)[index];
            let from = body.at();
            let around = kind.surroundings(&self.terrain);
            if is_gone || around.holds(&body) {
                continue;
            }
            match kind {
                HazardKind::Mine => _ = body.fly(&around, surface),
                HazardKind::Drum => body.drop_straight(&around),
            }
            drop(around);
            self.hazards(kind).update(index, |hazard| hazard.body = body);
            if body.at().y >= self.terrain.water {
                self.hazards(kind).update(index, |hazard| hazard.is_gone = true);
                log.push(None, EventKind::HazardSinks { kind, index, at: body.at() });
            }
            if kind == HazardKind::Drum {
                self.disturb_worms(kind.mask_at(from).grown(1));
            }
        }
        self.hazards(kind).keep_awake(awake);
    }

    /// Lights each mine that has a living worm in range. Only if one of the two has moved can that
    /// be news, so this asks about `moved_worms` and the mines that are awake.
    pub(super) fn light_mines(&mut self, moved_worms: &[usize], seed: u64, log: &mut Log) {
        let is_due = |&index: &usize| self.worm_that_lights(&self.mines[index]).is_some();
        let mut due: Vec<_> = self.mines.awake().iter().copied().filter(is_due).collect();
        for &worm in moved_worms {
            let near = self.mines.remaining_in(Hazard::range_around(self.worms[worm].point()));
            due.extend(near.map(|(index, _)| index).filter(is_due));
        }
        due.sort_unstable();
        for index in due {
            if let Some(worm) = self.worm_that_lights(&self.mines[index]) {
                self.light(index, worm, seed, log);
            }
        }
    }

    /// Has the first tick light the mines that start with a worm in range.
    pub(super) fn wake_mines_in_range(&mut self) {
        for index in 0..self.mines.list().len() {
            if self.worm_that_lights(&self.mines[index]).is_some() {
                self.mines.wake(index);
            }
        }
    }

    fn worm_that_lights(&self, mine: &Hazard) -> Option<usize> {
        if mine.is_gone || mine.explodes_at.is_some() {
            return None;
        }
        let near = self.worms.living_in(Hazard::range_around(mine.point()));
        near.filter(|(_, worm)| mine.has_in_range(worm.point())).map(|(index, _)| index).min()
    }

    fn light(&mut self, mine: usize, worm: usize, seed: u64, log: &mut Log) {
        let fuse_frames = match self.scheme.mine_fuse {
            MineFuse::Seconds(seconds) => u32::from(seconds) * FRAMES_PER_SECOND,
            // Animals are numbered up from zero, so mines count down.
            MineFuse::Random => Luck::new(seed, u32::MAX - mine as u32)
                .between(0, LONGEST_RANDOM_FUSE_FRAMES.into())
                as u32,
        };
        self.mines.update(mine, |mine| mine.explodes_at = Some(log.frame + fuse_frames));
        self.mines.wake(mine);
        log.push(None, EventKind::MineLit { mine, worm, at: self.mines[mine].at(), fuse_frames });
    }

    /// Explodes the mines or the drums that are due, and lets those that have settled sleep.
    pub(super) fn burn_fuses(&mut self, kind: HazardKind, log: &mut Log) {
        let hazards = self.hazards(kind);
        if hazards.awake().is_empty() {
            return;
        }
        let is_due = |&index: &usize| {
            hazards[index].explodes_at == Some(log.frame) && !hazards[index].is_gone
        };
        let due: Vec<_> = hazards.awake().iter().copied().filter(is_due).collect();
        for index in due {
            let at = self.hazards(kind).update(index, |hazard| {
                hazard.is_gone = true;
                hazard.at()
            });
            log.push(None, EventKind::HazardExplodes { kind, index, at });
            self.blast(kind.blast_at(at), None, log);
        }

        let hazards = match kind {
            HazardKind::Mine => &mut self.mines,
            HazardKind::Drum => &mut self.drums,
        };
        let mut awake = hazards.take_awake();
        awake.retain(|&index| !hazards[index].is_settled(&self.terrain));
        hazards.keep_awake(awake);
    }
}
