//! Files into a book and out of it.

use serde_json::json;

use crate::{Desk, move_at};

/// Two lines transpose and have comments of their own. Another goes on after a foul, and one passes early.
const TREE: &str = "(;GM[4]SZ[15]RU[renju];B[hh]C[花月 is a direct opening, 黑棋必胜]LB[aa:Q]
    (;W[hi](;B[jj];W[ii];B[gg]C[One way]HO[1];W[ff])(;B[gg];W[ii];B[jj]C[Another])
        (;B[ig];W[ii];B[hj];W[if];B[ik];W[il];B[gi]C[A foul];W[aa]C[After it]))
    (;W[gh]LB[gg:W9][ih:v-35](;B[gg])(;B[ih]))(;W[];B[ii]))";

#[test]
fn a_library_leaves_a_book_as_it_came() {
    let desk = Desk::new().with_sample("records/study.lib", "study.lib");
    desk.write("tree.sgf", TREE);
    desk.run("convert tree.sgf -o tree.lib");
    desk.run("convert study.lib -o tidy.lib");
    for name in ["tree", "tidy"] {
        desk.run(&format!("book import {name}.lib --book {name}.book"));
        desk.run(&format!("book export --book {name}.book -o again.lib"));
        assert_eq!(desk.run("convert again.lib --to sgf"), desk.run(&format!("convert {name}.lib --to sgf")));
    }
    let page = desk.json("book show --book tree.book h8 g8");
    assert_eq!([&move_at(&page, "g9")["result"], &move_at(&page, "g7")["basis"]], ["win", "claim"]);
    assert_eq!(desk.json("book show --book tree.book h8 h9 g7 i9 j10")["comment"], "One way\nAnother");
}

#[test]
fn a_database_is_claims_and_comes_out_as_it_went_in() {
    let desk = Desk::new().with_sample("yixin.db", "in.db");
    desk.run("book import in.db --book a");
    let page = desk.json("book show --book a h8");
    let (lost, indirect) = (move_at(&page, "j9"), move_at(&page, "i7"));
    assert_eq!(
        [&lost["result"], &lost["basis"], &lost["plies"], &lost["label"]],
        [&json!("loss"), &json!("claim"), &json!(10), &json!("A")]
    );
    assert_eq!(
        [&indirect["win_rate"], &indirect["label"], &page["comment"]],
        [&json!(0.25), &json!("斜"), &json!("天元\nthe centre")]
    );
    desk.run("book export --book a --lz4 -o packed.db");
    desk.run("book import packed.db --book b");
    desk.run("book export --book b -o out.db");
    assert_eq!(desk.json("book show --book b h8"), page);
    assert!(desk.read("out.db").ends_with(b"\x02\x0f\x0f\x07\x07\x06\x07\x05\x00!\0\0\0\0"));
}

#[test]
fn games_are_counted_once_however_often_they_are_imported_or_merged() {
    let desk = Desk::new();
    desk.write("games.txt", "h8 h9 j10 1-0\nh8 h9 j10 1-0\nh8 g8 i9 0-1\nh8 i9 1/2-1/2\nh8 h7");
    desk.write("more.txt", "h8 i8 a1 1/2-1/2");
    desk.run("book import games.txt --book a --rule renju");
    desk.run("book import games.txt more.txt --book b --rule renju");
    for added in [1, 0] {
        assert_eq!(desk.json("book import b games.txt --book a --rule renju")["added"], added);
        let direct = move_at(&desk.json("book show --book a h8"), "h7");
        assert_eq!(["games", "wins", "draws", "losses"].map(|name| direct[name].as_u64().unwrap()), [5, 1, 1, 2]);
    }
    let [_, warnings] = desk.output("book export --book a -o games.lib", true);
    assert!(warnings.contains("left out counts of games: 6"), "{warnings}");
}

#[test]
fn a_damaged_file_changes_nothing() {
    let desk = Desk::new().with_sample("yixin.db", "good.db");
    desk.write("line.txt", "h8 a1");
    desk.run("book import line.txt --book a");
    desk.run("book import good.db --book b");
    desk.run("book export --book b --lz4 -o packed.db");
    let (plain, mut packed) = (desk.read("good.db"), desk.read("packed.db"));
    *packed.last_mut().unwrap() ^= 1;
    for (name, bytes, cause) in [
        ("cut.db", &plain[..plain.len() - 3], "cut.db: the database is damaged at entry 6: it is cut off"),
        ("long.db", &[&plain[..], b"more"].concat(), "there is more after the last entry"),
        ("sum.db", &packed, "cannot be unpacked"),
        ("huge.db", &[0xff; 64], "too large"),
        ("games.txt", b"h8 i9\nh8 h8", "--skip-bad"),
    ] {
        desk.write(name, bytes);
        desk.fails(&format!("book import good.db {name} --book a"), cause);
        desk.fails(&format!("book import {name} --book new"), "nothing was imported");
    }
    assert_eq!((desk.positions("a"), desk.path("new").exists()), (3, false));
    assert_eq!(desk.json("book import games.txt --skip-bad --book a")["added"], 1);
}

#[test]
fn only_a_book_is_opened_as_one_and_none_is_overwritten() {
    let desk = Desk::new().with_sample("yixin.db", "rapfi.db").with_sample("book-v1.book", "old.db");
    desk.write("notes.txt", "h8 i9 is the indirect opening, and this line is long enough to fill a header".repeat(9));
    desk.fails("analyse --nodes 10 --book notes.txt", "notes.txt: not a Filotto book");
    desk.fails("book show --book rapfi.db", "filotto book import rapfi.db");
    desk.fails("book stats --book missing", "missing: ");
    desk.run("book import rapfi.db --book new");
    desk.fails("book export --book new -o old.db", "old.db is a book");
    desk.fails("book export --book new -o both.sgf", "freestyle 20x20, renju 15x15");
    let mut later = desk.read("old.db");
    later[63] = 2;
    desk.write("later", later);
    desk.fails("book stats --book later", "version 2");
}

#[test]
fn a_book_of_version_1_still_opens() {
    let desk = Desk::new().with_sample("book-v1.book", "old");
    let centre = desk.json("book show --book old h8");
    assert_eq!((&centre["comment"], &move_at(&centre, "h9")["games"]), (&json!("天元\nthe centre"), &json!(1)));
    assert_eq!(desk.json("analyse --book old --nodes 1000 --lines 1 h8 h9 j10")["nodes"], 5000);
    assert!(desk.run("book export --book old --rule renju -o - --to sgf").contains(";W[hi]"));
}
