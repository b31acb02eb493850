use std::time::{Duration, Instant};

use proptest::prelude::*;
use ratatui::layout::Position;

use super::decode::{Decoder, LONGEST_PASTE_BYTES};
use super::tokens::Message;
use crate::sim::tests::seeded;
use crate::tui::keys::input::{Arrow, Gesture, Key, UserInput};

/// The chunks come `gap` milliseconds apart.
fn decoded_slowly(chunks: &[&[u8]], gap: u64, expects_reply: bool) -> Vec<Message> {
    let mut decoder = Decoder::default();
    let mut now = Instant::now();
    for chunk in chunks {
        while decoder.deadline(expects_reply).is_some_and(|deadline| deadline <= now) {
            decoder.time_out();
        }
        decoder.feed(chunk, now);
        now += Duration::from_millis(gap);
    }
    while decoder.deadline(false).is_some() {
        decoder.time_out();
    }
    std::iter::from_fn(|| decoder.pop()).map(|(message, _)| message).collect()
}

fn decoded(chunks: &[&[u8]]) -> Vec<Message> {
    decoded_slowly(chunks, 0, false)
}

fn key(key: Key) -> Message {
    Message::User(UserInput::Key(key))
}

fn paste(text: &str) -> Message {
    Message::User(UserInput::Paste(text.into()))
}

const CURSOR: Message = Message::Cursor(Position::new(74, 20));

fn samples() -> Vec<(&'static [u8], Message)> {
    let click = UserInput::Mouse(Gesture::Press { secondary: false }, Position::new(1, 2));
    vec![
        (b"q", key(Key::Char('q'))),
        ("й".as_bytes(), key(Key::Char('й'))),
        (b"\x1b[C", key(Key::Arrow(Arrow::Right))),
        (b"\x1bOD", key(Key::Arrow(Arrow::Left))),
        (b"\x1b[1;2D", key(Key::Shift(Arrow::Left))),
        (b"\x1b[1;5D", key(Key::WordArrow(Arrow::Left))),
        (b"\x1b[1;3C", key(Key::WordArrow(Arrow::Right))),
        (b"\x1b\x1b[C", key(Key::WordArrow(Arrow::Right))),
        (b"\x1bb", key(Key::Alt('b'))),
        (b"\x1bP", key(Key::Alt('P'))),
        ("\x1bé".as_bytes(), key(Key::Alt('é'))),
        (b"\x1b\x7f", key(Key::AltBackspace)),
        (b"\x1b\x08", key(Key::AltBackspace)),
        (b"\x1b\r", key(Key::Unknown)),
        (b"\x1b[Z", key(Key::BackTab)),
        (b"\x1b[15~", key(Key::Function(5))),
        (b"\x1b[[A", key(Key::Function(1))),
        (b"\x1b[1;2R", key(Key::Function(3))),
        (b"\x1b[1;5R", key(Key::Function(3))),
        (b"\x1b[2~", key(Key::Unknown)),
        (b"\x1b[7$", key(Key::Unknown)),
        (b"\x1b[7^", key(Key::Unknown)),
        (b"\x1b[7~", key(Key::Home)),
        (b"\x1b[c", key(Key::Shift(Arrow::Right))),
        (b"\x1bOd", key(Key::WordArrow(Arrow::Left))),
        (b"\xff", key(Key::Unknown)),
        (b"\x1b[<0;2;3M", Message::User(click.clone())),
        (b"\x1b[M \"#", Message::User(click)),
        (b"\x1b[21;75R", CURSOR),
        (b"\x1b[?62;4c", Message::Identity),
        (b"\x1b]11;rgb:ffff/ffff/0000\x1b\\", Message::Background([255, 255, 0])),
        (b"\x1b]11;rgb:00/00/ff\x07", Message::Background([0, 0, 255])),
        (b"\x1b[200~a\rq\x1b[A\x1b\x03\x1b[201~", paste("a\rq\x1b[A\x1b\x03")),
    ]
}

#[test]
fn esc_is_a_key_alone_before_a_late_key_and_before_a_reply() {
    let esc = || key(Key::Esc);
    assert_eq!(decoded(&[b"\x1b\x1b\x1b"]), [esc(), esc(), esc()]);
    assert_eq!(decoded(&[b"\x1b\x1b[21;75R"]), [esc(), CURSOR]);
    assert_eq!(decoded(&[b"\x1b\x1b[200~q\x1b[201~"]), [esc(), paste("q")]);
    for expects_reply in [false, true] {
        assert_eq!(
            decoded_slowly(
                &[b"\x1b", b"q", b"\x1b", b"\x1b[C", b"\x1b[", b"q"],
                200,
                expects_reply
            ),
            [
                Key::Esc,
                Key::Char('q'),
                Key::Esc,
                Key::Arrow(Arrow::Right),
                Key::Alt('['),
                Key::Char('q')
            ]
            .map(key)
        );
    }
}

#[test]
fn a_reply_that_trickles_in_is_no_key() {
    let bytes: Vec<_> = b"\x1b[21;75R\x1b]11;rgb:00/00/00\x1b\\".chunks(1).collect();
    assert_eq!(decoded_slowly(&bytes, 300, true), [CURSOR, Message::Background([0; 3])]);
}

#[test]
fn a_reply_that_ends_with_a_bare_esc_or_cannot_be_read_is_no_key() {
    let reply = b"\x1b]11;rgb:ffff/ffff/ffff\x1b";
    let white = || Message::Background([255; 3]);
    for gap in [0, 2000] {
        let followed_by = |next: &[u8]| decoded_slowly(&[reply, next], gap, false);
        assert_eq!(followed_by(b"\x1b[21;75R"), [white(), CURSOR]);
        assert_eq!(followed_by(b"q"), [white(), key(Key::Char('q'))]);
        assert_eq!(followed_by(b"\x1b"), [white(), key(Key::Esc)]);
    }
    assert_eq!(decoded(&[b"\x1b]11;rgba:0/0/0/x\x1b\x1b[0;0R\x1b[;R"]), []);
}

#[test]
fn a_paste_is_never_keys_wherever_it_stalls() {
    let whole = b"\x1b[200~quit\rsave\x1b[201~";
    for cut in 1..whole.len() {
        let messages = decoded_slowly(&[&whole[..cut], &whole[cut..], b"."], 5000, false);
        let (last, before) = messages.split_last().unwrap();
        let mut text = String::new();
        for message in before {
            match message {
                Message::User(UserInput::Paste(part)) => text += part,
                other => assert!(cut <= 2 && text.is_empty(), "{other:?} at {cut}"),
            }
        }
        assert_eq!((&text[..], last), ("quit\rsave", &key(Key::Char('.'))), "at {cut}");
    }
}

#[test]
fn a_paste_without_an_end_gives_way_to_a_key_on_its_own() {
    assert_eq!(
        decoded_slowly(&[b"\x1b[200~one", b"\x1b[21;75R", b"two", b"q", b"gq"], 2000, false),
        [
            paste("one"),
            CURSOR,
            paste("two"),
            key(Key::Char('q')),
            key(Key::Char('g')),
            key(Key::Char('q'))
        ]
    );
}

#[test]
fn a_paste_may_hold_replies_brackets_and_any_amount() {
    assert_eq!(
        decoded(&[b"\x1b[200~a\x1b[21;75Rb\x1b[201~q\x1b[200~\x1b[201~"]),
        [CURSOR, paste("ab"), key(Key::Char('q'))]
    );
    assert_eq!(decoded(&[b"\x1b[200~a\x1b[201~q\x1b[201~"]), [paste("aq")]);
    let chunks = [&[&b"\x1b[200~"[..]][..], &[&[b'q'; 4096][..]; 100], &[b"\x1b[201~"]].concat();
    assert_eq!(decoded(&chunks), [paste(&"q".repeat(LONGEST_PASTE_BYTES))]);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn each_token_costs_only_itself_however_the_stream_is_cut(
        stream in prop::collection::vec(prop::sample::select(samples()), 1..6),
        chunk_bytes in 1..20_usize,
    ) {
        let (bytes, expected): (Vec<_>, Vec<_>) = stream.into_iter().unzip();
        prop_assert_eq!(decoded(&bytes.concat().chunks(chunk_bytes).collect::<Vec<_>>()), expected);
    }

    #[test]
    fn no_noise_panics_or_hides_later_keys(
        noise in prop::collection::vec(prop::sample::select(&b"\x1b\x1b[[]O<>?;;:00112MmR~uc$ \xff\xc3"[..]), 0..12),
    ) {
        let mut messages = decoded(&[b"\x1b[", &noise, b"\x1b[H\x1b[H"]);
        prop_assert_eq!(messages.pop(), Some(key(Key::Home)));
    }
}
