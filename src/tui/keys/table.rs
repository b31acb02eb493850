//! The keys. Hints appear in this order, for as long as there is room.

use super::Action::{
    Adjust as A, Edit as E, List as Li, Look as L, Play as P, Session as S, Take as T,
};
use super::{Action, Adjust, Binding, Context, Edit, List, Look, Play, Section, Session, Take};
use crate::sim::{FRAMES_PER_SECOND, Kind};
use crate::tui::input::Arrow::{Down, Left, Right, Up};
use crate::tui::input::Key::{
    self, Arrow, Backspace, Char, Ctrl, Delete, End, Enter, Esc, Home, PageDown, PageUp, Shift, Tab,
};

type Keys = &'static [(Key, Action)];

const fn key(keys: Keys, help: &'static str) -> Binding {
    Binding { keys, help, hint: None }
}

const fn hinted(keys: Keys, help: &'static str, shown: usize, hint: &'static str) -> Binding {
    Binding { keys, help, hint: Some((shown, hint)) }
}

const FIVE_SECONDS: i32 = 5 * FRAMES_PER_SECOND as i32;

#[rustfmt::skip]
const ANIMALS: Keys = &[
    (Char('1'), A(Adjust::Choose(Kind::Sheep))), (Char('2'), A(Adjust::Choose(Kind::Skunk))), (Char('3'), A(Adjust::Choose(Kind::Mole))),
    (Char('4'), A(Adjust::Choose(Kind::OldWoman))), (Char('5'), A(Adjust::Choose(Kind::SallyArmy))), (Char('6'), A(Adjust::Choose(Kind::Cow))),
];
#[rustfmt::skip]
const MOVES: Keys = &[
    (Arrow(Left), A(Adjust::Move(Left))), (Arrow(Right), A(Adjust::Move(Right))), (Arrow(Up), A(Adjust::Move(Up))), (Arrow(Down), A(Adjust::Move(Down))),
];
/// The letters are for terminals that send no Shift with an arrow.
#[rustfmt::skip]
const NUDGES: Keys = &[
    (Char('H'), A(Adjust::Nudge(Left))), (Char('J'), A(Adjust::Nudge(Down))), (Char('K'), A(Adjust::Nudge(Up))), (Char('L'), A(Adjust::Nudge(Right))),
    (Shift(Left), A(Adjust::Nudge(Left))), (Shift(Right), A(Adjust::Nudge(Right))), (Shift(Up), A(Adjust::Nudge(Up))), (Shift(Down), A(Adjust::Nudge(Down))),
];

#[rustfmt::skip]
pub const SECTIONS: &[Section] = &[
    Section { title: "Playing", context: Context::Viewer, bindings: &[
        hinted(&[(Char(' '), P(Play::Toggle)), (Char('p'), P(Play::Toggle))], "play or pause", 1, "play"),
        hinted(&[(Arrow(Left), P(Play::Step(-1))), (Arrow(Right), P(Play::Step(1))), (Char(','), P(Play::Step(-1))), (Char('.'), P(Play::Step(1)))], "one frame back or on", 2, "frame"),
        key(&[(Shift(Left), P(Play::Step(-10))), (Shift(Right), P(Play::Step(10))), (Char('<'), P(Play::Step(-10))), (Char('>'), P(Play::Step(10)))], "ten frames"),
        key(&[(PageUp, P(Play::Skip(-FIVE_SECONDS))), (PageDown, P(Play::Skip(FIVE_SECONDS)))], "five seconds"),
        key(&[(Home, P(Play::First)), (End, P(Play::Last))], "first or last frame"),
        hinted(&[(Char('['), P(Play::PreviousEvent)), (Char(']'), P(Play::NextEvent))], "previous or next event or mark", 2, "event"),
        key(&[(Char('g'), P(Play::GoTo))], "go to 1234, 0:24.68, +50, -50 or 80%"),
        key(&[(Char('n'), P(Play::NextReversal))], "next frame at which Space would reverse"),
        key(&[(Char('-'), P(Play::Speed(-1))), (Char('+'), P(Play::Speed(1))), (Char('='), P(Play::Speed(1)))], "slower or faster, from 1/16 to 32"),
        key(&[(Char('r'), P(Play::Backward))], "play backward, or forward again"),
        key(&[(Char('b'), P(Play::Loop))], "loop: set A, set B, clear"),
    ] },
    Section { title: "Files and the terminal", context: Context::Always, bindings: &[
        hinted(&[(Char('?'), S(Session::Help))], "help", 1, "help"),
        hinted(&[(Char('q'), S(Session::Quit)), (Ctrl('c'), S(Session::Quit))], "quit", 1, "quit"),
        hinted(&[(Char('o'), S(Session::Open))], "open another replay or a map", 1, "open"),
        key(&[(Char('s'), S(Session::Save)), (Char('A'), S(Session::SaveAs))], "save; save under another name"),
        key(&[(Char('O'), S(Session::Recover))], "recover work that was left unsaved"),
        key(&[(Ctrl('z'), S(Session::Suspend)), (Ctrl('l'), S(Session::Redraw))], "suspend; redraw"),
    ] },
    Section { title: "Looking", context: Context::Viewer, bindings: &[
        hinted(&[(Char('w'), L(Look::Why))], "why: probes, the deciding pixel, the reason", 1, "why"),
        key(&[(Char('F'), L(Look::Fan))], "fan out the paths of other seeds"),
        key(&[(Char('z'), L(Look::ZoomIn)), (Char('Z'), L(Look::ZoomOut)), (Char('0'), L(Look::WholeMap))], "zoom in; zoom out; the whole map"),
        key(&[(Char('h'), L(Look::Pan(Left))), (Char('j'), L(Look::Pan(Down))), (Char('k'), L(Look::Pan(Up))), (Char('l'), L(Look::Pan(Right)))], "pan left, down, up, right"),
        key(&[(Char('f'), L(Look::Follow))], "follow the animal again"),
        key(&[(Tab, L(Look::NextAnimal))], "select the next animal"),
        key(&[(Char('i'), L(Look::Panel))], "hide or show the side panel"),
        key(&[(Char('G'), L(Look::Glyphs))], "braille, half blocks or ASCII"),
    ] },
    Section { title: "Changing a replay", context: Context::Viewer, bindings: &[
        hinted(&[(Char('R'), T(Take::Start))], "record from this frame", 1, "record"),
        hinted(&[(Char('e'), E(Edit::Inputs))], "edit the list of inputs", 1, "edit"),
        key(&[(Char('P'), T(Take::Pencil))], "the pencil: add or remove land"),
        key(&[(Char('S'), E(Edit::Solve))], "solve: the last animal's best Space frames"),
        key(&[(Char('m'), E(Edit::Mark)), (Char('M'), E(Edit::Caption))], "mark this frame; edit the caption on show"),
        key(&[(Char('T'), E(Edit::Title)), (Char('y'), E(Edit::Seed))], "set the title; set the seed"),
        key(&[(Char('u'), E(Edit::Undo)), (Char('U'), E(Edit::Redo))], "undo; redo"),
    ] },
    Section { title: "While recording", context: Context::Recording, bindings: &[
        key(&[(Char(' '), T(Take::Space))], "release the animal; after that, its Space"),
        key(ANIMALS, "sheep, skunk, mole, old woman, Sally Army, cow"),
        hinted(&[(Char('p'), P(Play::Toggle))], "play or pause", 1, "play"),
        hinted(&[(Char('s'), S(Session::Save)), (Char('u'), E(Edit::Undo))], "save; undo", 1, "save"),
        hinted(&[(Char('a'), T(Take::AimNow))], "aim another animal now", 1, "aim"),
        hinted(&[(Esc, T(Take::Stop))], "stop aiming early; stop recording", 1, "stop"),
    ] },
    Section { title: "While aiming", context: Context::Aiming, bindings: &[
        hinted(MOVES, "move along the ground, or into the air", 4, "aim"),
        key(NUDGES, "move one pixel"),
        key(&[(Char('d'), T(Take::Ground))], "down to the next ground"),
        hinted(ANIMALS, "choose the animal", 6, "animal"),
        hinted(&[(Char('x'), A(Adjust::Flip))], "face the other way", 1, "face"),
        key(&[(Char('c'), A(Adjust::Herd)), (Char('v'), A(Adjust::Velocity))], "how many cows; the drop velocity"),
        hinted(&[(Char('t'), T(Take::Target))], "place or remove a target", 1, "target"),
    ] },
    Section { title: "With the pencil", context: Context::Pencil, bindings: &[
        hinted(MOVES, "move", 4, "move"),
        key(NUDGES, "move one pixel"),
        hinted(&[(Enter, T(Take::Draw { land: true })), (Char(' '), T(Take::Draw { land: true }))], "add land", 1, "add"),
        hinted(&[(Char('x'), T(Take::Draw { land: false })), (Delete, T(Take::Draw { land: false })), (Backspace, T(Take::Draw { land: false }))], "remove land", 1, "remove"),
        hinted(&[(Char('c'), T(Take::Brush))], "change the size", 1, "size"),
        hinted(&[(Esc, T(Take::Pencil))], "put the pencil away", 1, "done"),
    ] },
    Section { title: "In the list of inputs", context: Context::Inputs, bindings: &[
        hinted(&[(Arrow(Up), E(Edit::Select(-1))), (Arrow(Down), E(Edit::Select(1))), (PageUp, E(Edit::Select(-20))), (PageDown, E(Edit::Select(20)))], "select", 2, "select"),
        hinted(&[(Arrow(Left), E(Edit::Shift(-1))), (Arrow(Right), E(Edit::Shift(1)))], "make it one frame earlier or later", 2, "retime"),
        key(&[(Shift(Left), E(Edit::Shift(-10))), (Shift(Right), E(Edit::Shift(10))), (Char('<'), E(Edit::Shift(-10))), (Char('>'), E(Edit::Shift(10)))], "ten frames"),
        hinted(&[(Enter, E(Edit::Jump))], "go to its frame", 1, "go"),
        key(NUDGES.split_at(4).0, "move a release or a stroke one pixel"),
        key(ANIMALS, "change the animal"),
        key(&[(Char('x'), A(Adjust::Flip)), (Char('c'), A(Adjust::Herd)), (Char('v'), A(Adjust::Velocity))], "change the facing; the herd; the velocity"),
        hinted(&[(Char('i'), E(Edit::InsertSpace)), (Char('I'), E(Edit::InsertRelease))], "insert a Space, or a release, at this frame", 1, "insert"),
        hinted(&[(Char('d'), E(Edit::Delete)), (Delete, E(Edit::Delete)), (Backspace, E(Edit::Delete))], "delete", 1, "delete"),
        hinted(&[(Esc, E(Edit::Inputs))], "close the list", 1, "close"),
    ] },
    Section { title: "In the help and the list of replays", context: Context::List, bindings: &[
        hinted(&[(Arrow(Up), Li(List::Move(-1))), (Arrow(Down), Li(List::Move(1))), (Char('k'), Li(List::Move(-1))), (Char('j'), Li(List::Move(1)))], "move", 2, "move"),
        key(&[(PageUp, Li(List::Move(-10))), (PageDown, Li(List::Move(10)))], "move further"),
        hinted(&[(Enter, Li(List::Choose)), (Arrow(Right), Li(List::Choose)), (Char(' '), Li(List::Choose))], "open; the next page", 1, "open"),
        key(&[(Arrow(Left), Li(List::Parent)), (Backspace, Li(List::Parent))], "the folder above; the page before"),
        hinted(&[(Esc, Li(List::Close))], "close", 1, "close"),
    ] },
];
