//! The table of commands. A section that is `for` a mode or a layer has its handlers there, as
//! `fn(&mut Self, &Stage, argument)`. The others' are `fn(&mut Viewer, argument)`. An entry has:
//!
//! - its variant, with the type of its argument;
//! - its typed name, unless only a key, a button or the menu sends it;
//! - `needs(..)`: functions in `viewer/needs.rs` that refuse it with a reason;
//! - `when(..)`: a function there without which it isn't offered, since it would be pointless;
//! - `click(..)`, if the second half of a double click isn't simply ignored;
//! - rows of keys, each key with its argument, and their help;
//! - a `menu` line for each item: its argument, title and other search words, and `under` a heading
//!   if it is on the menu's first page;
//! - `=>` its handler, whose name is looked up in `viewer/handlers.rs`.

use tui_input::InputRequest as Editing;

use super::argument::{
    AimAt, Animals, Argument, ExportTo, FileName, NewInput, PieceKind, Releasing, RowMove, Seed,
    Tempo, Tip, TryName, Way, Zooming,
};
use super::define::{define_commands, name};
use super::entry::{Entry, KeyRow, MenuHeading, MenuItem, Name, SecondClick, Section};
use super::input::Arrow::{self as Direction, Down, Left, Right, Up};
use super::input::Key::{
    Alt, AltBackspace, Arrow, BackTab, Backspace, Char, Ctrl, Delete, End, Enter, Esc, Home,
    PageDown, PageUp, Shift, Tab, WordArrow,
};
use super::worm_at::WormAt;
use crate::drill;
use crate::sim::Kind::{self, Cow, Mole, OldWoman, SallyArmy, Sheep, Skunk};
use crate::sim::{Rules, Side, Vector};
use crate::timeline::Address;

impl Context {
    /// The sections that are in force under most modes.
    pub const VIEWER: [Self; 6] =
        [Self::Play, Self::Look, Self::Edit, Self::Tries, Self::Files, Self::Always];
}

define_commands! {
    Play "Playing" {
        Toggle "play" [Char(' '), Char('p')] "play or pause" menu "Play or pause" "stop start" => play::toggle;
        Step(i32) "step N" click(Repeats)
            [Arrow(Left) => -1, Arrow(Right) => 1, Char(',') => -1, Char('.') => 1] "one frame back or on"
            [Shift(Left) => -10, Shift(Right) => 10, Char('<') => -10, Char('>') => 10] "ten frames"
            => play::step;
        Skip(i32) [PageUp => -5, PageDown => 5] "five seconds back or on" => play::skip;
        First "first" [Home] "the first frame" menu "Go to the start" "rewind beginning" => play::first;
        Last "last" [End] "the last frame" menu "Go to the end" "result" => play::last;
        Event(Way) [Char('[') => Way::Back, Char(']') => Way::On] "previous or next event"
            menu(Way::On) "Go to the next event" "hop caption" menu(Way::Back) "Go to the previous event" "hop caption"
            => search::event;
        GoTo(Option<Address>) "go [FRAME]" [Char('g') => None] "go to 1234, 0:24.68, +50 or 80%"
            menu(None) "Go to a frame or a time" "jump seek scrub" => play::go_to;
        Reversal needs(future) [Char('n')] "next chance to reverse"
            menu "Go to where Space turns it round" "reverse reversal window skunk mole" => search::reversal;
        Find(Option<String>) "find [TEXT]" needs(future) [Char('/') => None] "search the events and captions"
            menu(None) "Search the events" "look caption" => search::find;
        Match(Way) [Char('(') => Way::Back, Char(')') => Way::On] "previous or next match" => search::next_match;
        Speed(Tempo) "speed slower|faster" click(Repeats)
            [Char('-') => Tempo::Slower, Char('+') => Tempo::Faster, Char('=') => Tempo::Faster] "slower or faster"
            menu(Tempo::Slower) "Slow motion" "slower" under Watch menu(Tempo::Faster) "Faster" "fast forward"
            => play::change_speed;
        Backward "backward" [Char('r')] "play backward, or forward again" menu "Play backward" "rewind" => play::backward;
        Loop "loop" [Char('b')] "loop: set A, set B, clear" menu "Loop from here" "repeat clip" => play::set_loop;
    }
    Look "Looking" {
        Why "why" [Char('w')] "why it did that" menu "Why did it do that?" "explain reason probes pixel" under Watch => look::why;
        Survey "survey" needs(future) [] "what an animal does on each piece of ground"
            menu "Survey the ground" "map hops turns drowns traps where" under Go => |viewer| viewer.toggle(Surveying::open);
        CloseUp "close-up" [] "show or hide the close-up" menu "The close-up, on or off" "pixel magnify probes inset" under Looks => look::close_up;
        Fan "fan" needs(future) [Char('F')] "where else it might go"
            menu "Show where else it might go" "paths luck seeds odds chance" => look::fan;
        Zoom(Zooming) "zoom in|out|all" click(Repeats)
            [Char('z') => Zooming::In, Char('Z') => Zooming::Out, Char('0') => Zooming::All] "zoom in, out, whole map"
            menu(Zooming::In) "Zoom in" "closer bigger" menu(Zooming::Out) "Zoom out" "smaller"
            menu(Zooming::All) "Show the whole map" "overview" => look::zoom;
        Pan(Direction) [Char('h') => Left, Char('j') => Down, Char('k') => Up, Char('l') => Right] "pan left, down, up, right"
            => look::pan;
        Camera [Char('f')] "follow the animal again" menu "Follow the animal" "camera centre" => look::follow;
        Select needs(animal) [Tab] "select the next animal" menu "Select the next animal" "" => look::select_next;
        Timeline(Zooming) "timeline in|out|all" [Char('}') => Zooming::In, Char('{') => Zooming::Out] "zoom the timeline"
            menu(Zooming::In) "Zoom the timeline in" "frames" menu(Zooming::Out) "Zoom the timeline out" "frames"
            => look::zoom_timeline;
        Choices menu "Change the look…" "plain colours colors sky theme font boxes braille octants ascii characters numbers details position coordinates velocity seed side panel" under Watch
            => |viewer| menu::open_choices(viewer, MenuHeading::Looks);
        Plain "plain" [] "the plain look, or the painted one" menu "Bare dots, or the painted land" "" under Looks => look::plain;
        Glyphs "glyphs" [Char('G')] "braille, octants, half blocks or ASCII"
            menu "Draw with other characters" "" under Looks => look::glyphs;
        Numbers "numbers" [] "show or hide positions, speeds and the seed"
            menu "Positions and speeds, on or off" "" under Looks => look::numbers;
        Panel [Char('i')] "hide or show the side panel" menu "The side panel, on or off" "" under Looks => look::panel;
        Hide "hide" [] "hide or show the future" menu "Hide or show the future" "spoilers practise" => look::hide;
    }
    Edit "Changing a replay" {
        New(Option<FileName>) "new [MAP]" [] "start a new shot, on this map or another"
            menu(None) "New shot" "record start aim map" under Go => open::new_shot;
        TryAgain "try" needs(release) [Backspace] "try again, with the same luck"
            menu "Try again" "redo timing retry" under Shot => |viewer| viewer.enter(Recording::try_again);
        Retry "retry" needs(release) [Char('Y')] "try again, with new luck"
            menu "Try again with new luck" "practise practice" => |viewer| viewer.enter_afresh(LuckRun::start);
        OtherLuck needs(lucky_turn) [Char('!')] "under Why?, find luck that goes the other way"
            menu "Find luck that goes the other way" "rare seed turn bounce" under Here => luck::the_other_way;
        Record "record" [Char('R')] "record from this frame on"
            menu "Record from this frame on" "take over steer" => |viewer| viewer.enter(Recording::start);
        Inputs "inputs" [Char('e')] "edit the inputs and captions"
            menu "Edit the inputs" "retime timing list marks" under Change => |viewer| viewer.toggle(InputList::open);
        Pencil "pencil" [Char('P')] "add or remove land"
            menu "Draw or dig land" "paint erase" under Change => |viewer| viewer.toggle(Drawing::open);
        Solve "solve" needs(future) [Char('S')] "find the animal's best Spaces" => solve::toggle;
        Plan(Option<Animals>) "plan [ANIMAL]" needs(future, worm) [] "show where to stand"
            menu(Some(Animals::All)) "Find the best shot" "solve advice where stand odds" under Shot
            => |viewer, animals| viewer.enter(|mode, stage| Planning::open(mode, stage, animals));
        Aim(AimAt) "aim X,Y" [] "put the aim or the pencil there" => edit::aim;
        Worm(Option<WormAt>) "worm [X,Y [HP] [SIDE] [NAME]]" [Char('W') => None] "place and change worms"
            menu(None) "Place worms, mines and drums" "change target enemy friend me side team name hp remove" under Change => edit::worm;
        Place(PieceKind) needs(todays_physics)
            menu(PieceKind::MINE) "Place mines" "" menu(PieceKind::DRUM) "Place drums" "oil barrel"
            => |viewer, kind| viewer.enter(|mode, stage| Placing::open(mode, stage, kind));
        Scheme "scheme" needs(todays_physics) [] "the water, the border, hard land and other settings"
            menu "Water, border and scheme" "settings hard indestructible friction fall fuse retreat time animals rules" under Change
            => |viewer| viewer.toggle(SchemeSheet::open);
        NextTurn "next-turn" needs(future) when(has_played_among_worms) [] "start a new shot from where the one on show ends"
            menu "Next turn" "reply swap sides continue position" under Go => open::next_turn;
        Mark(Option<String>) "mark [TEXT]" [Char('m') => None] "caption this frame"
            menu(None) "Write a caption here" "note comment text" => edit::mark;
        Caption [Char('M')] "edit the caption on show" => edit::caption;
        Title(Option<String>) "title [TEXT]" [Char('T') => None] "set the title" menu(None) "Change the title" "name" => edit::title;
        Seed(Option<Seed>) "seed [N]" [Char('y') => None] "set the seed" menu(None) "Change the luck" "random" => edit::seed;
        Rules(Rules) "rules article|revised" [] "set the rules" => edit::rules;
        Upgrade "upgrade" needs(older_physics) [] "give an older replay today's physics"
            menu "Upgrade it, so that worms fly" "older physics version throw knock-back mines" under Change => edit::upgrade;
        Goal(Option<String>) "goal [TEXT]" needs(worm) [] "make this try the answer to a puzzle"
            menu(None) "Make a puzzle of this try" "homework set task" => edit::goal;
        NoGoal "no-goal" needs(goal) [] "make the puzzle an ordinary replay"
            menu "Make this puzzle an ordinary replay" "" => edit::no_goal;
        Puzzle "puzzle" needs(goal) [] "try this puzzle" menu "Try this puzzle" "solve hide" under Shot => open::puzzle;
        Shift(i64) "shift N" [] "insert or remove frames here" => edit::shift;
        Undo "undo" when(can_undo) click(Repeats) [Char('u')] "undo" menu "Undo" "mistake back" under Change => edit::undo;
        Redo "redo" when(can_redo) click(Repeats) [Char('U')] "redo" menu "Redo" "" under Change => edit::redo;
    }
    Tries "Tries" {
        Panel "takes" [Char('V')] "the list of tries" menu "All my tries" "compare best delete" under Shot
            => |viewer| viewer.toggle(TryPanel::open);
        Keep(Option<String>) "keep NAME" [] "keep a copy of this try" => tries::keep;
        Show(Option<TryName>) "take [NAME]" [] "switch to a try" => tries::show;
        Drop(Option<TryName>) "drop [NAME]" [] "delete a try" => tries::drop;
        Rename(Option<String>) "rename [NAME]" [] "rename this try" menu(None) "Name this try" "keep copy" => tries::rename;
        Main "main" needs(other_tries) [] "make the file open on this try"
            menu "Make the file open on this try" "best keep choose" => tries::make_main;
        Ghost(Option<TryName>) "ghost [NAME]" needs(other_tries) [] "play a try, or all, as ghosts"
            menu(None) "Play all tries together" "ghosts compare" => tries::ghost;
    }
    Files "Files and sharing" {
        Next "next" [Ctrl('n')] "the next replay in the list" menu "Next replay" "" => open::next;
        Previous "previous" [Ctrl('p')] "the previous replay in the list" menu "Previous replay" "" => open::previous;
        Copies menu "Save a copy…" "as another name pack send ron map inside clipboard" under Keep
            => |viewer| menu::open_choices(viewer, MenuHeading::Copies);
        Export(ExportTo) "export FILE" needs(writing) [] "write a .html, .gif, .png, .cast or .ron"
            menu(ExportTo::Ask("gif")) "Save a GIF" "animation video clip movie" under Keep
            menu(ExportTo::Ask("html")) "Save a web page" "html browser scrub send" under Keep
            menu(ExportTo::Ask("png")) "Save this frame as a picture" "png screenshot image gif"
            menu(ExportTo::Ask("ron")) "With its map inside, to send" "" under Copies
            menu(ExportTo::Ask("cast")) "Save a recording for a terminal" "asciicast asciinema cast"
            => send::export;
        Land(Option<FileName>) "land [FILE]" needs(writing) [] "write the land on show as a map"
            menu(None) "Save the land as a map" "convert pencil png" => send::land;
        Copy "copy" [] "copy the replay to the clipboard" menu "To the clipboard" "" under Copies => send::copy;
        Share(Option<String>) "share [ADDRESS:PORT]" needs(door) [] "let a friend watch over SSH; show the card again"
            menu(None) "Let a friend watch" "ssh invite live host card code" under Keep => share::share;
        Unshare "unshare" needs(hosting, door) [] "stop sharing" menu "Stop sharing" "ssh" => share::unshare;
        Class "class" needs(class) when(is_outside_the_class) [] "each visitor's result at the puzzle"
            menu "See the visitors' results" "coach pupils tries ghosts" under Here => share::class;
        Link "link" needs(server) [] "copy the ssh line for this frame" menu "Copy a link to this frame" "invite ssh"
            => share::link;
        Follow "follow" needs(host) when(is_astray) [] "go back to following the host"
            menu "Follow the host" "rejoin live" under Here => open::follow;
        Back [Esc] "stop what is running; go back" => open::stop_or_go_back;
    }
    Always "Anywhere" {
        Menu [Char(':')] "the menu" => menu::open;
        Rest menu "Everything else…" "" under Program => |viewer| menu::open_choices(viewer, MenuHeading::Rest);
        Help "help" [Char('?')] "help" menu "Help" "keys legend symbols" under Program => menu::help;
        Open(Option<FileName>) "open [FILE]" [Char('o') => None] "open a replay, a map or a folder"
            menu(None) "Open a replay or a map" "list load examples files folder" under Go => open::open;
        PlayAll "play-all" [] "play the list's replays in turn" => open::play_all;
        Course "course" [] "the course's next puzzle, or its stars"
            menu "Learn, with the course" "puzzles lessons tutorial" under Go => open::course;
        Stars menu "The course's puzzles, and your stars" "list solved" => open::stars;
        Drill(Option<drill::Drill>) "drill [timing|predict]" [] "practise"
            menu(None) "Practise with a drill" "practice train quiz" under Go => open::drill;
        Start "start" needs(own_history) [] "the start screen" menu "Recent files, on the start screen" "home continue tour" => open::start_screen;
        Stop when(has_long_work) menu "Stop what is being worked out" "cancel abort" => open::stop_work;
        Save "save" needs(keeping) [Char('s'), Ctrl('s')] "save; for a visitor, download" menu "Save" "write file download" under Keep => send::save;
        SaveAs(Option<FileName>) "save-as [FILE]" needs(writing) [Char('A') => None] "save under another name"
            menu(None) "Under another name" "" under Copies => send::save_as;
        Recover "recover" needs(drafts) when(has_old_draft) [Char('O')] "recover unsaved work"
            menu "Recover unsaved work" "draft lost" under Here => open::recover;
        Quit "quit" [Char('q'), Ctrl('c')] "quit" menu "Quit" "exit close leave" under Program => open::quit;
    }
    Terminal "Even in a question" {
        Suspend needs(shell) [Ctrl('z')] "go back to the shell for now" => open::suspend;
        Redraw [Ctrl('l')] "draw the screen again, in the terminal's present colours" => open::redraw;
    }
    Rows "In any list" {
        Select(RowMove) click(Repeats) [Arrow(Up) => RowMove::By(-1), Arrow(Down) => RowMove::By(1)] "select" => rows::select;
    }
    Pages "In a long list" {
        Select(RowMove) [PageUp => RowMove::By(-10), PageDown => RowMove::By(10)] "ten rows up or down" => rows::select;
    }
    StartPage "On the start screen" for StartScreen {
        Choose [Enter, Char(' ')] "go there" => Self::choose;
        Cross [Arrow(Left), Arrow(Right), Tab] "the other column" => Self::cross;
        Close [Esc] "close" => Self::close;
    }
    Card "With the card for a friend" {
        Copy menu "Copy the line for a friend" "ssh invite" => share::copy_line;
        OtherWay when(has_other_networks) menu "Show the line for another network" "address vpn" => share::other_way;
        Close [Esc] "close it" => share::close_card;
    }
    Download "With the line for a download" for DownloadCard {
        Copy [Char('c')] "copy it" => Self::copy;
        GoOn [Enter] "go on" => Self::go_on;
        Close [Esc] "go back" => |_, _| Ok(Step::close());
    }
    Ending "At the tour's end" for Watch {
        Choose(usize) [Char('1') => 1, Char('2') => 2, Char('3') => 3, Char('4') => 4, Char('5') => 5] "what to do next" => Self::choose;
    }
    Record "While recording" for Recording {
        Space click(Timed) [Char(' ')] "release it; then set it off" => Self::press_space;
        Release(Releasing) => Self::release;
        Animal(Kind)
            [Char('1') => Sheep, Char('2') => Skunk, Char('3') => Mole, Char('4') => OldWoman, Char('5') => SallyArmy, Char('6') => Cow] "choose the animal"
            => |mode, stage, kind| mode.shape(stage, Shaping::Choose(kind));
        Another when(is_not_aiming) [Char('a')] "aim another animal now" menu "Aim another animal" "second" under Here => Self::aim_another;
        Stop [Esc] "stop recording" menu "Stop recording" "done" => Self::stop;
    }
    Aim "While aiming" for Recording {
        Move(Direction) [Arrow(Left) => Left, Arrow(Right) => Right, Arrow(Up) => Up, Arrow(Down) => Down] "move the aim"
            => |mode, stage, way| mode.shape(stage, Shaping::Move(way, coarse_px(stage)));
        Nudge(Direction)
            [Char('H') => Left, Char('J') => Down, Char('K') => Up, Char('L') => Right,
             Shift(Left) => Left, Shift(Right) => Right, Shift(Up) => Up, Shift(Down) => Down] "move one pixel"
            => |mode, stage, way| mode.shape(stage, Shaping::Move(way, 1));
        Ground when(is_aiming) [Char('d')] "down to the next ground" menu "Drop to the next ground" "cave below" => Self::next_ground;
        Flip when(is_aiming) [Char('x')] "face the other way" menu "Face the other way" "turn left right direction" under Here
            => |mode, stage| mode.shape(stage, Shaping::Flip);
        Herd when(aims_a_herd) [Char('c')] "how many cows" menu "More cows" "herd" under Here
            => |mode, stage| mode.shape(stage, Shaping::Herd);
        Velocity(Option<Vector>) "velocity [X,Y]" when(is_aiming) [Char('v') => None] "the drop velocity"
            menu(None) "Throw it from a rope" "speed" => Self::set_velocity;
        Advised needs(future, worm) [Enter] "record and play the advice" => Self::play_advice;
        Best needs(future, worm) when(is_aiming) menu "Play this replay's best Spaces" "solve luck" => Self::play_best;
        Turn needs(future) when(aims_one_that_turns)
            menu "Turn it in mid-air" "reverse reversal skunk mole" under Here => Self::look_for_a_turn;
        Until(u32) needs(future) => Self::release_until;
        Worm [Char('t')] "place or remove a worm at the aim" => Self::toggle_worm;
    }
    Pencil "With the pencil" for Drawing {
        Move(Direction) [Arrow(Left) => Left, Arrow(Right) => Right, Arrow(Up) => Up, Arrow(Down) => Down] "move"
            => |mode, stage, way| mode.move_by(stage, way, coarse_px(stage));
        Nudge(Direction)
            [Char('H') => Left, Char('J') => Down, Char('K') => Up, Char('L') => Right,
             Shift(Left) => Left, Shift(Right) => Right, Shift(Up) => Up, Shift(Down) => Down] "move one pixel"
            => |mode, stage, way| mode.move_by(stage, way, 1);
        Add [Enter, Char(' ')] "add land" => |mode, stage| mode.stamp(stage, true);
        Remove [Char('x'), Delete, Backspace] "remove land" => |mode, stage| mode.stamp(stage, false);
        Brush click(Repeats) [Char('c')] "the next size of brush" menu "Next size of brush" "bigger" => Self::next_brush;
        Size(Option<Tip>) "size [SIZE]" [Char('C') => None] "a brush, as 7, or a box, as 7x4"
            menu(None) "Any brush, or a box" "gap" under Here => Self::set_tip;
        Shape [Char('v')] "a line; a rectangle; neither" menu "Line or rectangle" "slope" under Here => Self::next_shape;
        Done [Esc] "put the pencil away" menu "Put the pencil away" "" => Self::put_away;
    }
    Inputs "In the list of inputs" for InputList {
        Retime(i32) "retime N" click(Repeats) [Arrow(Left) => -1, Arrow(Right) => 1] "one frame earlier or later"
            [Shift(Left) => -10, Shift(Right) => 10, Char('<') => -10, Char('>') => 10] "ten frames" => Self::retime;
        Together [Char('t')] "a release moves with its Spaces" menu "Move a release with its Spaces" "alone" under Here
            => Self::toggle_together;
        Marks [Char('\'')] "list the captions, or the inputs" menu "List the captions, or the inputs" "" => Self::switch_lists;
        Jump [Enter] "go to its frame" => Self::jump;
        Nudge(Direction) [Char('H') => Left, Char('J') => Down, Char('K') => Up, Char('L') => Right] "move it one pixel"
            => |mode, stage, way| mode.shape(stage, Shaping::Move(way, 1));
        Animal(Kind)
            [Char('1') => Sheep, Char('2') => Skunk, Char('3') => Mole, Char('4') => OldWoman, Char('5') => SallyArmy, Char('6') => Cow] "change the animal"
            => |mode, stage, kind| mode.shape(stage, Shaping::Choose(kind));
        Flip when(selects_a_release) [Char('x')] "change the facing" menu "Face the other way" "turn" under Here
            => |mode, stage| mode.shape(stage, Shaping::Flip);
        Herd when(selects_a_herd) [Char('c')] "change the herd" menu "More cows" "herd" under Here
            => |mode, stage| mode.shape(stage, Shaping::Herd);
        Velocity(Option<Vector>) when(selects_a_release) [Char('v') => None] "change the velocity"
            menu(None) "Throw it from a rope" "speed velocity" => Self::set_velocity;
        Insert(NewInput) [Char('i') => NewInput::Space, Char('I') => NewInput::Release] "insert one at this frame"
            menu(NewInput::Space) "Insert a Space here" "add" menu(NewInput::Release) "Insert a release here" "add" under Here
            => Self::insert;
        Delete [Char('d'), Delete, Backspace] "delete" menu "Delete this one" "remove" => Self::delete;
        Close [Esc] "close the list" => go_back;
    }
    TryList "In the list of tries" {
        Switch [Enter] "switch to it" => |viewer| tries::show(viewer, None);
        Ghost needs(other_tries) [Char('x')] "play it as a ghost, or stop" => tries::ghost_selected;
        Rename [Char('c')] "name it" => |viewer| tries::rename(viewer, None);
        Main [Char('!')] "make the file open on it" => tries::make_main;
        Delete [Char('d'), Delete, Backspace] "delete" => |viewer| tries::drop(viewer, None);
        Close [Esc] "close the list" => |_| Ok(Step::Back);
    }
    ClassList "In the visitors' results" for ClassPanel {
        Together [Enter] "play their latest tries together" => Self::play_together;
        Close [Esc] "close the list" => go_back;
    }
    Worms "While placing worms, mines and drums" for Placing {
        Move(Direction) click(Repeats) [Arrow(Left) => Left, Arrow(Right) => Right] "move it"
            => |mode, stage, way| mode.step(stage, way, coarse_px(stage));
        Nudge(Direction) [Shift(Left) => Left, Shift(Right) => Right, Shift(Up) => Up, Shift(Down) => Down] "one pixel, or to other ground"
            => |mode, stage, way| mode.step(stage, way, 1);
        Add [Char('a')] "add one" => Self::add_nearby;
        Kind(PieceKind) [Char('4') => PieceKind::Worm, Char('5') => PieceKind::MINE, Char('6') => PieceKind::DRUM] "add worms, mines or drums"
            => Self::choose_kind;
        Swap [Char('x')] "swap sides" => Self::swap_sides;
        Side(Side) [Char('1') => Side::Enemy, Char('2') => Side::Friend, Char('3') => Side::Me] "its side" => Self::set_side;
        Name(Option<String>) [Char('c') => None] "name it" => Self::set_name;
        Hp(Option<usize>) [Char('v') => None] "its hp" => Self::set_hp;
        Delete [Char('d'), Delete, Backspace] "remove it" => Self::remove;
        Close [Esc, Enter] "go back" => go_back;
    }
    Sheet "In the scheme" for SchemeSheet {
        Turn((Option<usize>, Way)) click(Repeats) [Arrow(Left) => (None, Way::Back), Arrow(Right) => (None, Way::On)] "change it" => Self::turn;
        Close [Esc, Enter] "go back" => go_back;
    }
    Plan "While finding the best shot" for Planning {
        Choose [Enter] "aim from there" => Self::aim_from_there;
        Animal(Kind)
            [Char('1') => Sheep, Char('2') => Skunk, Char('3') => Mole, Char('4') => OldWoman, Char('5') => SallyArmy, Char('6') => Cow] "only this animal; again for all"
            => Self::single_out;
        Toggle(Kind) => Self::tick;
        Near [Char('a')] "only near the aim, or anywhere" => Self::toggle_near;
        Close [Esc] "go back" => go_back;
    }
    Survey "In the survey" for Surveying {
        Move(Direction) [Arrow(Left) => Left, Arrow(Right) => Right, Arrow(Up) => Up, Arrow(Down) => Down] "point at other ground" => Self::stride;
        Nudge(Direction) [Shift(Left) => Left, Shift(Right) => Right] "one pixel" => |mode, stage, way| mode.move_by(stage, way, 1);
        Animal(Kind)
            [Char('1') => Sheep, Char('2') => Skunk, Char('3') => Mole, Char('4') => OldWoman, Char('5') => SallyArmy, Char('6') => Cow] "choose the animal"
            => |mode, stage, kind| mode.shape(stage, Shaping::Choose(kind));
        Flip [Char('x')] "face the other way" menu "Face the other way" "turn left right direction" under Here
            => |mode, stage| mode.shape(stage, Shaping::Flip);
        Aim [Enter] "aim from there" => Self::aim_here;
        Close [Esc] "go back" => go_back;
    }
    Luck "While trying with new luck" for LuckRun {
        Space click(Timed) [Char(' ')] "its Space; then new luck again" => Self::press_space;
        TryAgain [Backspace] "try again, with the same luck" => Self::with_the_same_luck;
        Animal(Kind)
            [Char('1') => Sheep, Char('2') => Skunk, Char('3') => Mole, Char('4') => OldWoman, Char('5') => SallyArmy, Char('6') => Cow] "record on, with that animal"
            => |_, _, kind| Ok(Step::run(Edit::Record).then(Step::run(Record::Animal(kind))));
        Another [Char('a')] "record on, with another animal" => |_, _| Ok(Step::run(Edit::Record).then(Step::run(Record::Another)));
        Leave [Esc] "leave" => Self::leave;
    }
    Puzzle "In a puzzle" for PuzzleRun {
        Space click(Timed) [Char(' ')] "release it, set it off, or continue" => Self::press_space;
        Animal(Kind)
            [Char('1') => Sheep, Char('2') => Skunk, Char('3') => Mole, Char('4') => OldWoman, Char('5') => SallyArmy, Char('6') => Cow] "choose the animal, if there is a choice"
            => Self::choose;
        TryAgain [Backspace] "try again" menu "Try this puzzle again" "retry" under Here => Self::try_again;
        Afresh => Self::forget_tries;
        Hint [Char('H')] "a hint" menu "Give me a hint" "stuck" under Here => Self::show_hint;
        ShowMe [Char('S')] "give up, and see the answer" menu "Show me the answer" "give up solution" under Here => Self::offer_the_answer;
        Answer => Self::show_the_answer;
        GoOn click(Timed) [Enter] "as Space; once it is over, the next puzzle" => Self::go_on;
        Next [Char('N')] "the next puzzle" menu "Next puzzle" "skip" under Here => Self::next;
        Leave [Esc] "leave" => Self::leave;
    }
    Walk "In a puzzle that lets you walk" for PuzzleRun {
        Move(Direction) [Arrow(Left) => Left, Arrow(Right) => Right, Arrow(Up) => Up, Arrow(Down) => Down] "walk or jump"
            => |mode, stage, way| mode.walk(stage, way, coarse_px(stage));
        Nudge(Direction) [Shift(Left) => Left, Shift(Right) => Right] "walk one pixel" => |mode, stage, way| mode.walk(stage, way, 1);
        Flip [Char('x')] "face the other way" menu "Face the other way" "turn" under Here => Self::flip;
    }
    Course "In the course's list" for CourseList {
        Play [Enter] "play that puzzle" => Self::play_selected;
        NewShot [Char('1')] "a shot of your own" => Self::new_shot;
        Drill [Char('2')] "a drill" => |_, _| Ok(Step::run(Always::Drill(None)));
        StartAgain [Char('3')] "start the course again" => Self::start_again;
        Close [Esc] "close" => |_, _| Ok(Step::close());
    }
    Drill "In a drill" for Drills {
        Space [Char(' ')] "the animal's Space; the next round" => Self::press_space;
        Answer(usize)
            [Char('1') => 1, Char('2') => 2, Char('3') => 3, Char('4') => 4, Char('5') => 5, Char('6') => 6, Char('7') => 7] "give that answer"
            => Self::answer;
        Next [Enter] "the next round" => Self::next_round;
        Again [Char('a')] "show the answer again" => Self::show_again;
        TryAgain [Backspace, Char('r')] "try this round again, unscored" => |mode, _| Ok(mode.under_way()?.try_again());
        Slow click(Repeats) [Char('-')] "half speed, a quarter, full speed" => |mode, stage| Ok(mode.under_way()?.slow_down(stage));
        Open [Char('e')] "open this round as a replay" => Self::open_round;
        Leave [Esc] "leave, with a summary" => Self::leave;
    }
    Summary "In a drill's summary" for DrillSummary {
        GoOn [Enter, Char(' ')] "go on with the drill" => |_, _| Ok(Step::close());
        Leave [Esc] "leave the drill" => Self::leave;
    }
    List "In the list of replays" for ReplayList {
        Move(RowMove) [Char('k') => RowMove::By(-1), Char('j') => RowMove::By(1)] "select"
            [Home => RowMove::By(isize::MIN), End => RowMove::By(isize::MAX)] "the first or the last"
            => |_, _, row| Ok(Step::run(Rows::Select(row)));
        Choose [Enter, Arrow(Right), Char(' ')] "open" => Self::choose;
        Parent click(Repeats) [Arrow(Left), Backspace] "the folder above" => Self::go_up;
        Filter(Option<String>) "filter [TEXT]" [Char('/') => None] "only the names with this in them" => Self::filter;
        Close [Esc] "clear the filter; close" => Self::clear_or_close;
    }
    Help "In the help" {
        Search [Char('/')] "search the menu" => menu::open;
        Close [Esc, Char('?')] "close" => |_| Ok(Step::close());
    }
    Menu "In the menu" for layers::menu::Menu {
        Move(Way) [Arrow(Up) => Way::Back, Arrow(Down) => Way::On] "select; above the top, earlier commands" => Self::move_or_recall;
        Across(Way) [Arrow(Left) => Way::Back, Arrow(Right) => Way::On] "the other column" => Self::move_across;
    }
    Typing "In the menu and in a prompt" {
        Accept [Enter] "accept" => typing::accept;
        Cancel [Esc, Ctrl('c')] "cancel" => |_| Ok(Step::close());
        Complete(Way) click(Repeats) [Tab => Way::On, BackTab => Way::Back] "complete a command, a try or a path" => typing::complete;
        Edit(Editing)
            [Arrow(Left) => Editing::GoToPrevChar, Ctrl('b') => Editing::GoToPrevChar] "a letter back"
            [Arrow(Right) => Editing::GoToNextChar, Ctrl('f') => Editing::GoToNextChar] "a letter on"
            [WordArrow(Left) => Editing::GoToPrevWord, Alt('b') => Editing::GoToPrevWord] "a word back"
            [WordArrow(Right) => Editing::GoToNextWord, Alt('f') => Editing::GoToNextWord] "a word on"
            [Home => Editing::GoToStart, Ctrl('a') => Editing::GoToStart] "to the start"
            [End => Editing::GoToEnd, Ctrl('e') => Editing::GoToEnd] "to the end"
            [Backspace => Editing::DeletePrevChar] "erase a letter"
            [Delete => Editing::DeleteNextChar, Ctrl('d') => Editing::DeleteNextChar] "erase the next letter"
            [Ctrl('w') => Editing::DeletePrevWord, AltBackspace => Editing::DeletePrevWord] "cut a word"
            [Alt('d') => Editing::DeleteNextWord] "cut the next word"
            [Ctrl('u') => Editing::DeleteFromStart] "cut to the start"
            [Ctrl('k') => Editing::DeleteTillEnd] "cut to the end"
            [Ctrl('y') => Editing::Yank] "put back what was cut"
            => typing::edit;
    }
    Answer "In a question" for QuestionBox {
        Yes [Char('y'), Char('Y')] "yes" => |question, _| question.answer(Answer::Yes);
        No [Char('n'), Char('N')] "no" => |question, _| question.answer(Answer::No);
        Accept [Enter] "yes, where that loses nothing" => |question, _| question.answer(Answer::Accept);
        Save [Char('s'), Char('S')] "save" => |question, _| question.answer(Answer::Save);
        Delete [Char('d'), Char('D')] "discard it" => |question, _| question.answer(Answer::Delete);
        Quit [Char('q'), Char('Q'), Ctrl('c')] "quit anyway; a draft is kept" => |question, _| question.answer(Answer::Quit);
        Cancel [Esc] "go back" => |question, _| question.answer(Answer::Cancel);
    }
}
