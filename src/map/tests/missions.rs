//! Missions, and replays whose land is in the game's folder.

use std::path::PathBuf;

use proptest::prelude::*;

use super::samples::{self, ImgLayout};
use crate::file::{Access, Result};
use crate::map::wam::Script;
use crate::map::{Map, MapFormat, Mission};
use crate::sim::tests::{damage, seeded};
use crate::sim::{Border, Kind, MineFuse, Point, Rect, Scheme, Side, Terrain, Worm};

const SCRIPT: &str = "; Pumpkins
[Mission]
[Description]
\tName=7 ; the picture
\tName=8
[Enviroment]
IndestructableBorder = 1
IndestructableLandscape=1
Friction=40
[Options]
FallDamage=25
LandRetreatTime=5
TurnTime=45
MineFuse=4
[HumanTeam]
NumberOfWorms=3
Worm1_PlaceWorm=1
Worm1_XPosition=100
Worm1_YPosition=20
Worm1_Energy=90
Worm2_PlaceWorm=1
Worm2_XPosition=150
Worm2_YPosition=64
Worm3_PlaceWorm=0
Ammo_Sheep=2
Ammo_Skunk=0
Ammo_MadCows=-1
[cputeam1
NUMBEROFWORMS=2
Worm1_PlaceWorm=1
Worm1_XPosition=300
Worm1_YPosition=-500
Worm1_Energy=0
Worm2_PlaceWorm=1
Worm2_XPosition=700
Worm2_YPosition=20
Worm3_PlaceWorm=1
Worm3_XPosition=350
Worm3_YPosition=20
[CPUTeam2]
AlliedGroup=0
NumberOfWorms=1
Worm1_PlaceWorm=1
Worm1_XPosition=400
Worm1_YPosition=20
[Event0001]
TypeOfEvent=13
Turn=0
PlaceMine_XPosition=220
PlaceMine_YPosition=30
[Event0002]
TypeOfEvent=14
PlaceDrum_XPosition=500
PlaceDrum_YPosition=40
[Event0002]
TypeOfEvent=13
[Event0003]
TypeOfEvent=13
Turn=3
PlaceMine_XPosition=240
PlaceMine_YPosition=30
";

/// Level from `row` down, with open water on the right.
fn ground(row: i32) -> Terrain {
    let mut terrain = Terrain::new(640, 96).unwrap();
    terrain.fill(Rect { top: row, right: 599, ..terrain.bounds() }, true);
    terrain
}

fn picture(row: i32) -> Vec<u8> {
    samples::img(&ground(row), ImgLayout { is_compressed: true, ..ImgLayout::RAW })
}

fn replay_of(map_type: i32, name: &[u8]) -> Vec<u8> {
    samples::wagame(map_type, &[&[9; 4], name].concat())
}

struct Game(tempfile::TempDir);

impl Game {
    fn new() -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        game.write("Data/MISSION/Mission3.WAM", SCRIPT);
        game.write("Data/MISSION/Mission7.wam", SCRIPT.replace("Name=7", "Name=3"));
        game.write("Data/MISSION/Training0.wam", SCRIPT.replace("Energy=90", "Energy=55"));
        game.write("Data/MISSION/mission3.img", picture(50));
        game.write("Data/MISSION/MISSION7.img", picture(60));
        game.write("Data/MISSION/Training7.img", picture(70));
        game.write("Data/image/Dunes.IMG", picture(80));
        game
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn open(&self, name: &str) -> Result<Map> {
        Map::open(&self.path(name), None, &Access::Full)
    }

    fn open_replay(&self, bytes: Vec<u8>) -> Result<Map> {
        self.write("User/Games/a.WAgame", bytes);
        self.open("User/Games/a.WAgame")
    }
}

fn ground_row(map: &Map) -> i32 {
    (0..).find(|&y| map.terrain.is_land(Point::new(9, y))).unwrap()
}

fn worms(map: &Map) -> Vec<(Side, i32, i32, u32)> {
    let facts = |worm: &Worm| (worm.side, worm.at().x, worm.at().y, worm.hp);
    map.mission.as_ref().unwrap().worms.iter().map(facts).collect()
}

#[test]
fn a_mission_opens_on_the_picture_that_it_names_with_its_worms_on_the_ground() {
    let map = Game::new().open("Data/MISSION/Mission3.WAM").unwrap();
    assert_eq!(
        (map.format, ground_row(&map), map.terrain.border),
        (Some(MapFormat::Wam), 60, Border::Walls)
    );
    assert!(map.colours.is_some());
    let expected = [
        (Side::Me, 100, 59, 90),
        (Side::Friend, 150, 59, 100),
        (Side::Enemy, 300, 59, 100),
        (Side::Friend, 400, 59, 100),
    ];
    assert_eq!(worms(&map), expected);
    let mission = map.mission.unwrap();
    let unknown: Vec<_> = mission.worms.iter().map(|worm| worm.hp_is_unknown).collect();
    assert_eq!(unknown, [false, true, true, true]);
    assert_eq!(
        (mission.mines, mission.drums),
        (vec![Point::new(220, 59)], vec![Point::new(500, 59)])
    );
    let scheme = Scheme {
        water: None,
        border: Some(Border::Walls),
        hard_land: true,
        friction: 40,
        fall_damage: 25,
        mine_fuse: MineFuse::Random,
        retreat_seconds: 5,
        turn_seconds: 45,
        animals: [Kind::Sheep, Kind::Cow].into_iter().collect(),
    };
    assert_eq!(mission.scheme, scheme);
    let notes = mission.notes.join("\n");
    for words in ["1 worm that the game places", "1 worm with no ground", "1 mine for later turns"]
    {
        assert!(notes.contains(words), "{notes}");
    }
}

fn mission_of(script: &str) -> Result<Mission> {
    Script::parse(script)?.on(&ground(60))
}

/// A team of one worm, let go at `x`.
fn team(header: &str, x: i32, more: &str) -> String {
    format!(
        "[{header}]\nNumberOfWorms=1\nWorm1_PlaceWorm=1\nWorm1_XPosition={x}\nWorm1_YPosition=9\n{more}\n"
    )
}

#[test]
fn every_declared_team_plays_and_no_other() {
    let teams = [team("CPUTeam3", 400, ""), team("CPUTeam2", 300, ""), team("HumanTeam1", 200, "")]
        .concat();
    let cast = |start: &str| {
        let worms = mission_of(&format!("{start}{teams}")).unwrap().worms;
        worms.iter().map(|worm| (worm.side, worm.at().x)).collect::<Vec<_>>()
    };
    let declared = format!("[Teams]\nTeamsInMission=3\n{}", team("HumanTeam", 100, ""));
    assert_eq!(cast(&declared), [(Side::Me, 100), (Side::Friend, 200), (Side::Enemy, 300)]);
    assert_eq!(cast(""), [(Side::Me, 200), (Side::Enemy, 300), (Side::Enemy, 400)]);
}

#[test]
fn a_worm_has_its_name_its_hp_and_its_poison_with_or_without_quotes() {
    for (name, hp, expected) in [
        ("Old Turnip ; a comment", "40", "Old Turnip"),
        ("\"Tur;nip\" ; \"a comment\"", "\"40\"", "Tur;nip"),
        ("'Turnip'", " ' 40 ' ", "Turnip"),
    ] {
        let more = format!("Worm1_NameValue={name}\nWorm1_Energy={hp}\nWorm1_DeseasePoints=5");
        let worm = mission_of(&team("HumanTeam", 100, &more)).unwrap().worms.remove(0);
        assert_eq!((worm.name.as_deref(), worm.hp, worm.poisoned), (Some(expected), 40, true));
    }
    let coded = team("HumanTeam", 100, "Worm1_NameValue=a\x1B[2J name that goes on and on and on");
    let worm = mission_of(&coded).unwrap().worms.remove(0);
    crate::replay::check_worm_name(&worm.name.unwrap()).unwrap();
}

#[test]
fn a_mistake_among_the_worms_refuses_a_new_shot_and_not_a_replays_land() {
    let game = Game::new();
    game.write("Data/MISSION/Mission3.WAM", SCRIPT.replace("Ammo_Sheep=2", "Ammo_Sheep=lots"));
    assert!(game.open("Data/MISSION/Mission3.WAM").is_err());
    let land = Map::open_land(&game.path("Data/MISSION/Mission3.WAM"), &Access::Full).unwrap();
    assert_eq!((ground_row(&land), land.terrain.border), (60, Border::Walls));
}

#[test]
fn a_script_is_read_however_it_was_saved() {
    let game = Game::new();
    let clean = worms(&game.open("Data/MISSION/Mission3.WAM").unwrap());
    let utf16 = format!("\u{FEFF}{SCRIPT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        ("a.wam", SCRIPT.replace('\n', "\r\n").into_bytes()),
        ("b.wam", SCRIPT.replace('\n', "\r").into_bytes()),
        ("c.wam", [b"; caf\xE9\n", SCRIPT.as_bytes(), b"\x1A"].concat()),
        ("d.wam", utf16),
        ("e.txt", SCRIPT.into()),
    ];
    for (name, bytes) in files {
        // Away from its picture, which is then found in the game's folder.
        game.write(&format!("User/{name}"), bytes);
        assert_eq!(worms(&game.open(&format!("User/{name}")).unwrap()), clean, "{name}");
    }
}

#[test]
fn a_custom_mission_pairs_by_its_own_name_and_one_of_the_games_never_does() {
    let game = Game::new();
    game.write("User/Missions/Fort.wam", SCRIPT);
    game.write("User/Missions/fort.PNG", samples::png(&ground(40)));
    assert_eq!(ground_row(&game.open("User/Missions/Fort.wam").unwrap()), 40);
    let offered = game.open("User/Missions/fort.PNG").unwrap().script_beside;
    assert!(offered.unwrap().ends_with("Fort.wam"));
    assert_eq!(game.open("Data/MISSION/mission3.img").unwrap().script_beside, None);

    std::fs::remove_file(game.path("Data/MISSION/MISSION7.img")).unwrap();
    let error = game.open("Data/MISSION/Mission3.WAM").unwrap_err().to_string();
    assert!(error.contains("Mission3.WAM") && error.contains("`mission7.img`"), "{error}");
}

#[test]
fn a_replay_finds_its_land_in_the_games_folder_above_it() {
    let game = Game::new();
    let built_in = game.open_replay(replay_of(-2, b"DUNES\0")).unwrap();
    assert_eq!((ground_row(&built_in), built_in.format), (80, Some(MapFormat::WaGame)));
    assert!(built_in.land_file.unwrap().ends_with("Dunes.IMG"));

    let mission = game.open_replay(replay_of(-3, &7_i32.to_le_bytes())).unwrap();
    assert_eq!(worms(&mission)[0], (Side::Me, 100, 59, 90));
    assert!(mission.land_file.unwrap().ends_with("Mission3.WAM"));

    let training = game.open_replay(replay_of(-4, &7_i32.to_le_bytes())).unwrap();
    assert_eq!(worms(&training)[0], (Side::Me, 100, 69, 55));
}

#[test]
fn a_replay_with_no_land_names_the_real_path_of_land_dat() {
    let game = Game::new();
    game.write("Data/LAND.DAT", samples::land_dat(&ground(9), false));
    let real = crate::file::shown(game.path("Data/LAND.DAT").canonicalize().unwrap());
    for bytes in [samples::wagame(-1, &[]), replay_of(-3, &99_i32.to_le_bytes()), vec![0; 40]] {
        let error = game.open_replay(bytes).unwrap_err().to_string();
        assert!(error.contains(&real), "{error}");
    }
}

#[test]
fn a_name_in_a_replay_never_leads_out_of_its_folder() {
    let game = Game::new();
    game.write("Data/outside.img", picture(9));
    game.write("Data/image/inner/deep.img", picture(9));
    let absolute = game.path("Data/outside").to_string_lossy().into_owned();
    for name in ["../outside", r"..\outside", "inner/deep", "../MISSION/mission3", &absolute] {
        let error = game.open_replay(replay_of(-2, name.as_bytes())).unwrap_err();
        assert!(error.summary().contains("holds no pixels"), "{error}");
    }
}

#[test]
fn a_guest_reads_the_games_folder_only_if_it_is_served() {
    let game = Game::new();
    game.write("User/Games/a.WAgame", replay_of(-3, &7_i32.to_le_bytes()));
    let open_as_guest = |served: &str| {
        let access = Access::read_only_in(&game.path(served)).unwrap();
        Map::open(&game.path("User/Games/a.WAgame"), None, &access)
    };
    assert_eq!(worms(&open_as_guest("").unwrap()).len(), 4);
    let error = open_as_guest("User").unwrap_err().to_string();
    assert!(error.contains("a replay of a mission") && !error.contains("Data"), "{error}");
}

#[test]
fn a_bad_number_in_a_script_is_refused_at_its_place() {
    let cases = [
        ("XPosition=100", "XPosition=1O0", "f:18:17: `Worm1_XPosition` takes a whole number"),
        ("Energy=90", "Energy=-1", "f:20:14: `Worm1_Energy` takes"),
        ("Friction=40", "Friction=low", "f:9:10: `Friction` takes a whole number"),
        ("Worms=3", "Worms=99999", "f:16:15: `NumberOfWorms` takes a whole number from 0 to 32"),
    ];
    for (good, bad, expected) in cases {
        let error = mission_of(&SCRIPT.replace(good, bad)).unwrap_err().in_file("f");
        assert!(error.summary().starts_with(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_script_is_a_mission_or_an_error(bytes in damage(SCRIPT.into())) {
        match Script::read(bytes.as_slice()).and_then(|script| script.on(&ground(60))) {
            Ok(Mission { worms, .. }) => {
                prop_assert!(worms.iter().filter(|worm| worm.side == Side::Me).count() <= 1);
                prop_assert!(worms.iter().all(|worm| worm.is_alive() && worm.at().y < 96));
            }
            Err(error) => prop_assert!(!error.summary().contains(crate::file::is_terminal_control)),
        }
    }

    #[test]
    fn a_damaged_name_is_an_error(bytes in damage(replay_of(-2, b"DUNES"))) {
        let format = Map::from_bytes(&bytes).ok().and_then(|map| map.format);
        prop_assert_ne!(format, Some(MapFormat::WaGame));
    }
}
