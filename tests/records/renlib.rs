//! RenLib's libraries.

use filotto::{Format, Record, Records, RenLibWriter};

use crate::{main_line, outcomes, read_all, read_one, sample_path};

fn file(minor_version: u8, records: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03"[..], &[minor_version], &[0xff; 10], records].concat()
}

fn tree_of(bytes: &[u8]) -> String {
    let sgf = read_all(bytes)[0].to_text(Format::Sgf).unwrap();
    sgf.split_once("SZ[15]").unwrap().1.replace("\n(", "(").replace("\n;", ";").trim_end().to_owned()
}

fn library_of(records: &[Record]) -> RenLibWriter {
    let mut writer = RenLibWriter::new();
    records.iter().try_for_each(|record| writer.add(record)).unwrap();
    writer
}

#[test]
fn the_sample_reads_and_is_written_byte_for_byte() {
    let bytes = std::fs::read(sample_path("study.lib")).unwrap();
    assert_eq!(
        tree_of(&bytes),
        "C[A study];B[hh]LB[jj:W7][hi:Q](;W[jj]HO[1]C[hi\nthere];B[ao];W[])(;W[oa]START[1]C[黑棋先行，白棋必须防守]))"
    );
    let through_sgf = read_all(read_all(&bytes)[0].to_text(Format::Sgf).unwrap());
    assert_eq!(library_of(&through_sgf).to_bytes(), bytes);
}

#[test]
fn old_and_careless_files_are_read() {
    assert_eq!(tree_of(b"\x78\x00\x68\x40"), ";B[hh];W[hi])");
    assert_eq!(tree_of(&file(0, b"\x78\x00\x68\x00\n")), ";B[hh];W[hi])");
    assert_eq!(tree_of(&file(0, b"\x78\x60\x5br\x08bra\xa1\x00")), ";B[hh]C[Är\nbra!])");
    assert_eq!(tree_of(&file(0, b"\x78\x80\x68\x40\x78\x00\x69\x40")), ";B[hh](;W[hi])(;W[ii]))");
    assert_eq!(tree_of(&file(0, b"")), ")");
}

#[test]
fn a_damaged_library_is_refused() {
    for (bytes, wanted) in [
        (file(5, b"\x78\x40"), "version 3.5 is too new"),
        (file(0, b"\x78\x00\x68"), "byte 22: it is cut off"),
        (file(0, b"\x78\x48text"), "a text has no end"),
        (file(0, b"\x78\x00\x70\x40"), "off the board"),
        (file(0, b"\x78\x40\x68\x40"), "more after the end"),
    ] {
        let [error] = outcomes(&bytes[..]).try_into().unwrap();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_library_that_lacks_a_variation_is_read_with_a_warning() {
    for bytes in [file(0, b"\x78\x00\x68\xc0"), file(0, b"\x78\x80\x68\x00")] {
        let mut read = Records::new(&bytes[..]);
        assert_eq!(main_line(&read.next().unwrap().unwrap()), "7,7 7,8");
        assert!(read.warnings()[0].cause.ends_with("may have been cut off"));
    }
}

#[test]
fn a_first_line_that_is_no_game_gives_way_to_one_that_is() {
    for (records, wanted, nodes) in [(&b"\x78\x00\x78\xc0\x68\x40"[..], "7,7 7,8", 4), (b"\x78\x00\x78\x40", "7,7", 2)]
    {
        let bytes = file(0, records);
        let mut read = Records::new(&bytes[..]);
        let record = read.next().unwrap().unwrap();
        assert_eq!((main_line(&record).as_str(), record.nodes().count(), read.warnings().len()), (wanted, nodes, 1));
    }
}

#[test]
fn games_are_joined_and_losses_are_counted() {
    let games = read_all("(;PB[x];B[hh]C[a]TR[aa](;W[ii])(;AB[aa]))(;B[hh]C[a];W[hi])");
    let writer = library_of(&games);
    assert_eq!(writer.to_bytes(), file(0, b"\x78\x08a\x00\x69\xc0\x68\x40"));
    assert!(writer.warnings().len() == 3 && writer.warnings().iter().all(|warning| warning.ends_with(": 1")));
    for text in ["(;SZ[20];B[hh])", "(;AB[aa];W[hh])", "(;W[hh])"] {
        assert!(RenLibWriter::new().add(&read_one(text)).unwrap_err().to_string().starts_with("the lib format cannot"));
    }
}

#[test]
fn text_in_any_language_reads_back() {
    for text in ["直", "Soosõrv", "Чёрные выигрывают", "黒が先に打ちます", "花月 и Soosõrv 🙂"]
    {
        let record = read_one(&format!("(;B[hh]LB[aa:{text}]C[{text}])"));
        assert_eq!(read_all(library_of(std::slice::from_ref(&record)).to_bytes()), [record]);
    }
}

#[cfg(feature = "cli")]
#[test]
fn convert_writes_one_library_of_all_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.LIB");
    let (succeeded, _, errors) = crate::filotto(&["convert", "-", "-o", path.to_str().unwrap()], "h8 i9 1-0\nh8 h9\n");
    assert!(succeeded && errors.contains("result"), "{errors}");
    assert_eq!(tree_of(&std::fs::read(path).unwrap()), ";B[hh](;W[ii])(;W[hi]))");
}
