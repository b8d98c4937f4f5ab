use super::bytes::{Peer, shown};
use crate::command::{COMMANDS, GameWords};
use crate::games::{GameKind, is_understood};
use crate::tests::harness::Tavern;
use crate::text::Charset::{self, Big5, Gbk, Utf8};
use crate::text::Lang;
use crate::wire::Dialect;

fn says(tavern: &mut Tavern, peer: &mut Peer, charset: Charset, line: &str) -> String {
    shown(&peer.write(tavern, &charset.encode(&format!("{line}\n"))), charset)
}

#[test]
fn no_command_word_reads_as_a_command_in_another_charset() {
    let games =
        GameKind::all().iter().flat_map(|game| game.move_words().iter().chain([game.name_words()]));
    let words =
        COMMANDS.iter().map(|spec| &spec.words).chain(games).flat_map(|words| words.spellings());
    let mut checked = 0;
    for (word, lang) in words.filter(|(word, _)| !word.is_ascii()) {
        for written in
            Charset::GUESSABLE.into_iter().filter(|&charset| charset != Big5 || lang == Lang::Tw)
        {
            let bytes = written.encode(word);
            assert_eq!(written.decode(&bytes), word, "{written:?} lacks it");
            for read in Charset::GUESSABLE.into_iter().filter(|&read| read != written) {
                assert!(
                    !is_understood(&read.decode(&bytes)),
                    "{word} in {written:?}, read as {read:?}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 1000);
}

#[test]
fn every_word_that_a_big5_reader_is_shown_exists_in_big5() {
    let mut tavern = Tavern::new();
    let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Main);
    let mut screen = says(&mut tavern, &mut peer, Big5, "幫助 全部");
    for game in GameKind::all() {
        screen += &says(
            &mut tavern,
            &mut peer,
            Big5,
            &format!("rules {0}\nsolo {0} pace=0 pause=0\nauto", game.name()),
        );
        for _ in 0..100 {
            tavern.wait(5.0);
            screen += &says(&mut tavern, &mut peer, Big5, "look");
        }
        screen += &says(&mut tavern, &mut peer, Big5, "resign\nleave");
    }
    assert_eq!(screen.lines().find(|line| line.contains('?')), None);
}

#[test]
fn three_charsets_and_three_languages_share_a_table() {
    let mut tavern = Tavern::new();
    let mut peers = [(Gbk, "骰子\n名字 小龙"), (Big5, "加入\n名字 許功蓋"), (Utf8, "join")].map(
        |(charset, lines)| {
            let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Main);
            says(&mut tavern, &mut peer, charset, lines);
            (peer, charset)
        },
    );
    says(&mut tavern, &mut peers[1].0, Big5, "說 你好");
    let started = says(&mut tavern, &mut peers[0].0, Gbk, "开始");
    assert!(started.contains("<許功蓋> 你好") && started.contains("你摇出了"), "{started}");
    let [big5, utf8] = [1, 2].map(|at| says(&mut tavern, &mut peers[at].0, peers[at].1, ""));
    assert!(big5.contains("@小?") && big5.contains("你搖出了"), "{big5}");
    assert!(utf8.contains("@小龙, @許功蓋") && utf8.contains("You rolled"), "{utf8}");
}

#[test]
fn the_command_beats_negotiation_which_beats_a_guess() {
    let mut tavern = Tavern::new();
    let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Main);
    assert!(says(&mut tavern, &mut peer, Gbk, "说 你好").contains("<guest1> 你好"));
    peer.write(&mut tavern, b"\xff\xfa\x2a\x02UTF-8\xff\xf0");
    assert!(
        shown(&peer.write(&mut tavern, &Gbk.encode("在线\n")), Utf8).contains("不是有效的 UTF-8")
    );
    assert!(says(&mut tavern, &mut peer, Big5, "charset big5").contains("編碼已設為 Big5"));
    peer.write(&mut tavern, b"\xff\xfa\x2a\x02GBK\xff\xf0");
    assert!(says(&mut tavern, &mut peer, Big5, "在線").contains("在線上"));
    assert!(says(&mut tavern, &mut peer, Utf8, "json\n名字 小龙").contains(r#""name":"小龙""#));
}

#[test]
fn an_english_command_with_stray_bytes_does_not_switch_the_charset() {
    let mut tavern = Tavern::new();
    let (mut peer, _) = Peer::connect(&mut tavern, Dialect::Main);
    assert!(shown(&peer.write(&mut tavern, b"say \x81\x81\n"), Utf8).contains("不是有效的 UTF-8"));
}
