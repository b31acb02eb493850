use std::fs;
use std::time::{Duration, SystemTime};

use crate::puzzle::{Achievement, ProgressFile, Record, course};

const HOUR: Duration = Duration::from_secs(3600);

fn noon() -> SystemTime {
    SystemTime::UNIX_EPOCH + HOUR * 12
}

#[test]
fn a_missed_rule_comes_back_until_it_is_right_on_another_day() {
    let mut record = Record::default();
    record.note_round("steps", false, noon());
    record.note_round("steps", true, noon() + HOUR);
    assert!(record.was_missed("steps") && !record.was_missed("drops"));
    record.note_round("steps", true, noon() + HOUR * 20);
    assert!(!record.was_missed("steps"));
}

#[test]
fn the_course_goes_on_with_what_is_unsolved_and_then_goes_back_for_what_was_skipped() {
    let course = course();
    let mut record = Record::default();
    assert_eq!(record.next_in_course(None), Some(course[0]));
    record.note_solved(course[2], 1, noon());
    assert_eq!(record.next_in_course(Some(course[1])), Some(course[3]));
    assert_eq!(record.next_in_course(course.last().copied()), Some(course[0]));
    for name in &course[1..] {
        record.note_solved(name, 1, noon());
    }
    assert_eq!(record.next_in_course(Some(course[0])), None);
}

#[test]
fn viewers_that_share_the_file_lose_none_of_each_others_news() {
    let folder = tempfile::tempdir().unwrap();
    let file = ProgressFile::in_folder(&folder.path().join("state"));
    let keys = ["a", "b", "c", "d", "e", "f"];
    std::thread::scope(|scope| {
        for key in keys {
            scope.spawn(|| file.update(|record| record.note_solved(key, 2, noon())).unwrap());
        }
    });
    let record = file.read().unwrap().record;
    assert!(keys.iter().all(|key| record.has_solved(key)));
}

#[test]
fn the_first_version_reads_however_an_editor_saved_it() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{FEFF}Progress(\r\n version: 1,\r\n solved: {\"a\": (tries: 2, at: 5)},\r\n \
        rules: {\"steps\": (right: 1, asked: 2, missed_at: Some(5))})";
    fs::write(folder.path().join("progress.ron"), text).unwrap();
    let record = ProgressFile::in_folder(folder.path()).read().unwrap().record;
    assert!(record.has_solved("a") && record.was_missed("steps"));
}

#[test]
fn each_damaged_file_is_set_aside_and_a_later_releases_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.ron");
    let file = ProgressFile::in_folder(folder.path());
    let damaged: [&[u8]; 3] = [b"Progress(version: 1, solved: {", b"\xFF\0\x01", b""];
    let set_aside = damaged.map(|bytes| {
        fs::write(&path, bytes).unwrap();
        file.read().unwrap().set_aside.unwrap()
    });
    assert_eq!(set_aside.map(|path| fs::read(path).unwrap()), damaged);

    let later = "Progress(version: 2, medals: [])";
    fs::write(&path, later).unwrap();
    assert!(file.update(|record| record.note_solved("a", 1, noon())).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), later);
}

#[test]
fn a_file_of_the_first_version_gives_stars_and_starting_again_forgets_only_the_course() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = include_str!("../../../tests/fixtures/progress-v1.ron");
    fs::write(folder.path().join("progress.ron"), fixture).unwrap();
    let file = ProgressFile::in_folder(folder.path());
    let record = file.read().unwrap().record;
    assert!(course()[..4].iter().map(|name| record.stars(name)).eq([3, 2, 1, 0]));

    file.update(|record| record.note(&Achievement::CourseRestarted, noon())).unwrap();
    let record = file.read().unwrap().record;
    assert_eq!(record.next_in_course(None), Some(course()[0]));
    assert!(record.has_solved("0123456789abcdef") && record.was_missed("steps"));
}

#[test]
fn a_look_at_the_answer_leaves_one_star_and_the_best_result_stays() {
    let mut record = Record::default();
    let mut solve = |tries, saw_the_answer| {
        record.note(&Achievement::Solved { key: "a".into(), tries, saw_the_answer }, noon());
        record.stars("a")
    };
    assert_eq!([solve(1, true), solve(2, false), solve(7, false)], [1, 2, 2]);
}
