//! Seeded property tests of the codec, the lexer and the grammars.

use bytes::BytesMut;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tokio_util::codec::Decoder;

use super::bytes::Peer;
use crate::command::{self, COMMANDS, GameWords, Lexer};
use crate::games::GameKind;
use crate::tests::harness::Tavern;
use crate::text::{Charset, width, wrap};
use crate::wire::{Dialect, Frame, LineCodec};

fn bytes() -> impl Strategy<Value = Vec<u8>> {
    let telling =
        b"\xff\xff\xff\xfa\xfa\xf0\xf0\xfb\xfd\xf4\xf7\x1f\x18\x2a\xc9\r\n\0\x1b\x08".to_vec();
    vec(prop_oneof![any::<u8>(), select(telling)], 0..200)
}

fn line() -> impl Strategy<Value = String> {
    let games =
        GameKind::all().iter().flat_map(|game| game.move_words().iter().chain([game.name_words()]));
    let words =
        COMMANDS.iter().map(|spec| &spec.words).chain(games).flat_map(|words| words.spellings());
    let words: Vec<String> = words.map(|(word, _)| word.to_owned()).collect();
    vec(prop_oneof![select(words), "[ 0-9=@,#*+十万个“”{}-]{1,12}", ".{1,3}"], 1..5)
        .prop_map(|parts| parts.concat())
}

fn frames<'a>(reads: impl Iterator<Item = &'a [u8]>) -> Vec<Frame> {
    let (mut codec, mut input, mut frames) = (LineCodec::default(), BytesMut::new(), Vec::new());
    for read in reads {
        input.extend_from_slice(read);
        frames.extend(std::iter::from_fn(|| codec.decode(&mut input).unwrap()));
    }
    frames.extend(codec.decode_eof(&mut input).unwrap());
    frames
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_frames_are_the_same_however_the_bytes_are_split(bytes in bytes(), size in 1..9usize) {
        prop_assert_eq!(frames(bytes.chunks(size)), frames([&bytes[..]].into_iter()));
    }

    #[test]
    fn no_line_panics_a_grammar(line in line()) {
        let _ = command::parse::<GameKind>(&line);
        GameKind::all().iter().for_each(|game| drop(game.parse(Lexer::new(&line))));
    }

    #[test]
    fn whatever_is_written_reaches_others_as_plain_text(bytes in bytes(), line in line()) {
        let mut tavern = Tavern::new();
        let (listener, line) = (tavern.person(), line.replace('\r', ""));
        let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Mud);
        for command in [&b"\nname "[..], b"\nsay "] {
            peer.write(&mut tavern, &[command, line.as_bytes(), command, &bytes, b"\xff\xf0\xff\xf0\n"].concat());
        }
        let is_plain = |c: char| !c.is_control() && !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        for line in tavern.screen(listener).lines() {
            prop_assert!(line.starts_with('<') && line.chars().all(is_plain), "{line:?}");
        }
    }

    #[test]
    fn wrapping_fits_and_loses_nothing(line in "[a-c 你好，]{0,80}", columns in 8..40usize) {
        let rows = wrap(&line, columns, "  ", Charset::Utf8);
        prop_assert!(rows.iter().all(|row| width(row) <= columns));
        prop_assert_eq!(rows.concat().replace(' ', ""), line.replace(' ', ""));
    }
}
